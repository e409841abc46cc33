"""A noun phrase that a question word can replace."""

from kiwipiepy import Kiwi

from .drafts import Draft
from .nouns import label_of
from .phrases import (
    PLANS,
    count_clause_ends,
    embeds,
    find_subject,
    is_modified,
    is_topic,
    phrase_start,
    without_modal,
)
from .words import Morph, Word


class Gap:
    """The noun phrase that ends with `words[head]`."""

    def __init__(self, kiwi: Kiwi, words: list[Word], head: int) -> None:
        self.kiwi, self.words, self.head = kiwi, words, head
        self.word, self.start = words[head], phrase_start(words, head)
        self.phrase = words[self.start : head + 1]
        self.label = label_of(self.phrase)
        self.following = words[head + 1] if head + 1 < len(words) else Word("")
        self.is_predicate = head == len(words) - 1 and self.word.has("VCP")
        self.is_whole = not is_modified(words, self.start)
        self.subject = find_subject(words)
        self.is_in_definition = words[-1].has("VCP") and words[-1].stem not in PLANS

    @property
    def is_clear(self) -> bool:
        """Whether a gap here belongs to the main verb, or to the noun that defines the subject."""
        if self.head == self.subject:
            return not any(
                w.is_predicate or w.tail in ("와", "과") for w in self.words[: self.start]
            )
        if any(word.is_predicate for word in self.words[self.head : self.subject or 0]):
            return False
        after = self.words[self.head + 1 :]
        if any(word.comma for word in after[:-1]):
            return False
        is_defining = self.is_in_definition and (self.subject or 0) < self.head
        relatives = sum(embeds(word) and word.has("VV", "XSV") for word in without_modal(after))
        is_reported = len(after) > 1 and after[-2].last.form.endswith("다고")
        links = count_clause_ends(self.words, self.head + 1)
        return relatives <= is_defining and links <= is_reported

    def ask(self, type: str, asking: str, start: int, tail: str | None = None) -> Draft:
        """Replace the words from `start`. A question word reads best after the topic."""
        before, after = self.words[:start], self.words[self.head + 1 :]
        filler = self._filler(asking, self.word.tail if tail is None else tail)
        subject = self.subject or 0
        is_fronted = subject > self.head and is_topic(self.words[subject])
        if is_fronted and type in ("when", "where"):
            cut = subject - self.head
            if not any(word.is_predicate for word in after[:cut]):
                before, after = before + after[:cut], after[cut:]
        answer = self.words[start : self.head + 1]
        return Draft(type, [*before, filler, *after], answer, -0.1 * len(answer))

    def _filler(self, asking: str, tail: str) -> Word:
        if self.is_predicate:
            return Word(asking, "이", _copula(self.word, len(asking)))
        if tail and asking[-1] >= "가":
            particle = (tail, "JKB" if tail.startswith(("으로", "로")) else self.word.last.tag)
            return Word(asking, self.kiwi.join([(asking, "NNG"), particle])[len(asking) :])
        return Word(asking, tail)


def _copula(word: Word, at: int) -> tuple[Morph, ...]:
    return tuple(morph._replace(at=at) for morph in word.morphs if morph.at >= len(word.stem))
