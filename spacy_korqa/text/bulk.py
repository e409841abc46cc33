"""Analyse many texts on several cores."""

from collections.abc import Iterable, Iterator

from .analysis import Analysis
from .kiwi import UserWord, shared_kiwi
from .morphemes import find_morphemes, first_blocks
from .wrapping import unwrap

# Less is done before a second Kiwi, with workers, would have started.
_BATCH_CHARS = 500_000


def analyse_many(
    texts: Iterable[str], user_words: tuple[UserWord, ...], *, threads: int
) -> Iterator[Analysis]:
    """Gives what `Analysis.from_text` gives. `threads` is 0 for all cores."""
    kiwi = shared_kiwi(user_words)
    for batch, is_full in _batches(texts):
        unwrapped = [unwrap(kiwi, text) for text in batch]
        started = None
        if is_full and threads != 1:
            blocks = [block for each, _ in unwrapped for block in first_blocks(each.text)]
            started = iter(shared_kiwi(user_words, workers=threads or -1).tokenize(blocks))
        for normalized, dropped in unwrapped:
            morphemes = find_morphemes(kiwi, normalized.text, started)
            yield Analysis.from_morphemes(normalized, dropped, morphemes)


def _batches(texts: Iterable[str]) -> Iterator[tuple[list[str], bool]]:
    batch, chars = [], 0
    for text in texts:
        batch.append(text)
        chars += len(text)
        if chars >= _BATCH_CHARS:
            yield batch, True
            batch, chars = [], 0
    yield batch, False
