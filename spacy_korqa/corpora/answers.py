"""Gold answers, whatever format they came in."""

from collections.abc import Iterable

from ..inputs.gold import GoldQuestion
from ..text.kiwi import shared_kiwi
from ..text.morphemes import find_morphemes
from ..text.normalize import normalize
from ..text.particles import end_without_particles


def without_particles(passage: str, questions: Iterable[GoldQuestion]) -> list[GoldQuestion]:
    normalized = normalize(passage)
    morphemes = find_morphemes(shared_kiwi(), normalized.text)

    def trim(answer: tuple[int, int]) -> tuple[int, int]:
        start, end = normalized.from_original(*answer)
        return normalized.to_original(start, end_without_particles(morphemes, start, end))

    return [GoldQuestion(text, tuple(map(trim, answers))) for text, answers in questions]
