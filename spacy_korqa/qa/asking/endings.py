"""A predicate's ending: what it says of the clause, and its form in a question."""

from dataclasses import replace

from kiwipiepy import Kiwi

from .words import Morph, Word, word_list

PAST = Morph("었", "EP", 0)
_STATEMENT_ENDINGS = word_list("다 ᆫ다 는다 습니다 ᆸ니다 어요 에요 예요")
_STEMS = ("V", "XSV", "XSA")
_DESCRIPTIVE = ("VA", "XSA", "VC")


def is_statement(word: Word) -> bool:
    return word.is_predicate and word.last.tag[0] == "E" and word.last.form in _STATEMENT_ENDINGS


def is_polite(word: Word) -> bool:
    return word.last.form.endswith(("니다", "요"))


def is_past(word: Word) -> bool:
    return any(morph.tag == "EP" and morph.form[0] in "었았였" for morph in word.morphs)


def in_past(word: Word) -> Word:
    """The verb of a clause that left its tense to the sentence's last one."""
    if is_past(word):
        return word
    return replace(word, morphs=(*word.morphs[:-1], PAST._replace(at=len(word.text)), word.last))


def stem_index(word: Word) -> int:
    return max(i for i, morph in enumerate(word.morphs) if morph.tag.startswith(_STEMS))


def as_question(kiwi: Kiwi, words: list[Word]) -> str:
    """The last word, ending in -나요 or -ㄴ가요."""
    word = words[-1]
    index = stem_index(word)
    stem, *markers = word.morphs[index:-1]
    written = word.text[: word.last.at]
    # A tense that is written keeps its spelling: 하였나요 or 했나요.
    if markers and markers[-1].form != "시" and markers[-1].at < len(written):
        return written + "나요"
    ending = "ᆫ가요" if not markers and _describes(words, stem) else "나요"
    opening = word.text[: stem.at]
    morphs = [(morph.form, morph.tag) for morph in (stem, *markers)]
    if stem.tag == "VCP" and "가" <= opening[-1:] <= "힣":  # 의사였나요, but 학생이었나요
        opening, morphs = opening[:-1], [(opening[-1], "NNG"), *morphs]
    return opening + kiwi.join([*morphs, (ending, "EF")])


def _describes(words: list[Word], stem: Morph) -> bool:
    if stem.form.endswith(("있", "없")):
        return False
    if stem.form == "않" and len(words) > 1:  # takes after the word that it negates
        return words[-2].has(*_DESCRIPTIVE)
    return stem.tag.startswith(_DESCRIPTIVE) or stem.form == "싶"
