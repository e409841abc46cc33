"""Yes/no questions: a clause as it stands, or with one word changed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from kiwipiepy import Kiwi

from ...text.lexicon import Lexicon
from .atoms import AMOUNT, DATE
from .clauses import is_conditional
from .drafts import NO, YES, Draft
from .endings import is_past, stem_index
from .phrases import count_clause_ends, embeds
from .words import Morph, Word, spell

_YEAR = re.compile(r"(1\d|20)\d\d(?=년(?!대))")
_YEARS_EARLIER = 3
_COUNT = re.compile(r"([1-9][\d,]*)([만억]? ?[명개원곳권척])")
_ROUGHLY = ("약", "최소", "최대", "적어도", "이상", "이하", "넘")


def yes_no_questions(kiwi: Kiwi, lexicon: Lexicon, words: list[Word]) -> Iterator[Draft]:
    def draft(verdict: str, changed: list[Word], merit: float) -> Draft:
        return Draft("yes_no", changed, [], merit, verdict)

    if any(word.last.form == "지" for word in words[-2:-1]) and words[-1].morphs[0].form == "않":
        if words[-2].is_predicate and not _needs_negation(words):
            yield draft(NO, [*words[:-2], _affirmed(words[-2], words[-1])], 0.0)
        return
    # 예 to a negative question confuses people.
    is_negative = any(map(_negates, words))
    if not is_negative:
        yield draft(YES, words, 0.0)
    if is_conditional(words) or count_clause_ends(words) or _needs_negation(words):
        return
    # A reason, a figure or a manner would clash with the antonym, and so give the answer away.
    is_plain = not any(
        _negates(w) or w.label == AMOUNT or w.stem in ("때문", "따라") or w.last.form == "게"
        for w in words[:-1]
    )
    if is_plain and (index := _main_adjective(words)) is not None:
        lemma = _lemma(words[index])
        for verdict, others in ((YES, lexicon.synonyms(lemma)), (NO, lexicon.antonyms(lemma))):
            swaps = (_swapped(kiwi, words[index], other) for other in others)
            swap = next((word for word in swaps if word and not _is_denial(word)), None)
            if swap and not (is_negative and verdict == YES):
                yield draft(verdict, [*words[:index], swap, *words[index + 1 :]], 0.5)
    if not is_negative and (changed := _in_another_year(words) or _with_twice_as_many(words)):
        yield draft(NO, changed, 0.3)


def _negates(word: Word) -> bool:
    return any(
        m.form in ("않", "못하", "없", "아니", "안", "못") and m.tag[0] != "N" for m in word.morphs
    )


def _is_denial(word: Word) -> bool:
    return _negates(word) or word.text.startswith(("불", "부적", "부정", "부당"))


def _needs_negation(words: list[Word]) -> bool:
    """전혀, 아무도 and 밖에 cannot stand in a positive clause."""
    adverbs = ("전혀", "별로", "결코", "아직", "거의", "그다지", "절대", "더", "아무", "아무런")
    return any(word.stem in adverbs or word.tail.endswith(("밖에", "도")) for word in words[:-1])


def _affirmed(verb: Word, negation: Word) -> Word:
    """열지 않았다 as 열었다."""
    ending = (morph._replace(at=len(verb.text)) for morph in negation.morphs[1:])
    return replace(verb, morphs=(*verb.morphs[:-1], *ending))


def _main_adjective(words: list[Word]) -> int | None:
    """The predicate, or the superlative that describes it: only these decide the answer."""
    if words[-1].is_predicate and words[-1].morphs[stem_index(words[-1])].tag.startswith(
        ("VA", "XSA")
    ):
        return len(words) - 1
    index = len(words) - 2
    if index > 0 and words[-1].has("VCP") and words[index - 1].text == "가장":
        return index if words[index].has("VA", "XSA") else None
    return None


def _lemma(word: Word) -> str:
    return "".join(morph.form for morph in word.morphs[: stem_index(word) + 1]) + "다"


def _swapped(kiwi: Kiwi, word: Word, lemma: str) -> Word | None:
    """Another adjective with the same ending. Kiwi's tag says whether it is irregular."""
    tokens = kiwi.tokenize(f"매우 {lemma}.")[1:-2]
    if not tokens or not tokens[-1].tag.startswith(("VA", "XSA")):
        return None
    stem = Morph(lemma[:-1], tokens[-1].tag.replace("XSA", "VA"), 0)
    ending = word.morphs[stem_index(word) + 1 :]
    text = kiwi.join([(morph.form, morph.tag) for morph in (stem, *ending)])
    return Word(text, morphs=(stem, *(morph._replace(at=len(text)) for morph in ending)))


def _in_another_year(words: list[Word]) -> list[Word] | None:
    dates = [i for i, word in enumerate(words) if word.label == DATE]
    if len(dates) != 1 or not is_past(words[-1]) or any(map(embeds, words[dates[0] :])):
        return None
    index = dates[0]
    date, year = words[index], _YEAR.match(words[index].stem)
    if not year or date.tail not in ("", "에") or "이후" in spell(words):
        return None
    stem = f"{int(year[0]) - _YEARS_EARLIER}{date.stem[year.end() :]}"
    return [*words[:index], replace(date, stem=stem), *words[index + 1 :]]


def _with_twice_as_many(words: list[Word]) -> list[Word] | None:
    """More, since whoever hired ten people also hired five."""
    amounts = [i for i, word in enumerate(words) if word.label in (AMOUNT, "QT")]
    if len(amounts) != 1 or any(word.first.form in _ROUGHLY for word in words):
        return None
    index = amounts[0]
    count = _COUNT.fullmatch(words[index].stem)
    if not count or any(map(embeds, words[index:])):
        return None
    number = format(2 * int(count[1].replace(",", "")), "," if "," in count[1] else "")
    word, grown = words[index], len(number) - len(count[1])
    morphs = tuple(morph._replace(at=morph.at and morph.at + grown) for morph in word.morphs)
    twice = replace(word, stem=number + count[2], morphs=morphs)
    return [*words[:index], twice, *words[index + 1 :]]
