"""Gold answers, whatever format they came in."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from ..inputs.gold import GoldQuestion
from ..text.kiwi import shared_kiwi
from ..text.morphemes import find_morphemes
from ..text.normalize import normalize
from ..text.particles import end_without_particles


def likeliest_start(passage: str, question: str, starts: Sequence[int]) -> int:
    """The first place that starts a word in the sentence that is most like the question."""
    edges = [0, *(end.end() for end in re.finditer(r"[.?!]\s|\n", passage)), len(passage)]
    asked = _bigrams(question)

    def fit(start: int) -> tuple[bool, int]:
        index = bisect_right(edges, start)
        sentence = passage[edges[index - 1] : edges[index]]
        return not passage[start - 1 : start].isalnum(), len(asked & _bigrams(sentence))

    return max(starts, key=fit)


def _bigrams(text: str) -> set[str]:
    return set(re.findall(r"(?=(\w\w))", text))


def without_particles(passage: str, questions: Iterable[GoldQuestion]) -> list[GoldQuestion]:
    normalized = normalize(passage)
    morphemes = find_morphemes(shared_kiwi(), normalized.text)

    def trim(answer: tuple[int, int]) -> tuple[int, int]:
        start, end = normalized.from_original(*answer)
        return normalized.to_original(start, end_without_particles(morphemes, start, end))

    return [GoldQuestion(text, tuple(map(trim, answers))) for text, answers in questions]
