"""Analyse many texts on several cores."""

from collections.abc import Iterable, Iterator

from .analysis import Analysis
from .batching import sized_batches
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
    for batch in sized_batches(texts, len, total=_BATCH_CHARS):
        unwrapped = [unwrap(kiwi, text) for text in batch]
        started = None
        if sum(map(len, batch)) >= _BATCH_CHARS and threads != 1:
            blocks = [block for each, _ in unwrapped for block in first_blocks(each.text)]
            started = iter(shared_kiwi(user_words, workers=threads or -1).tokenize(blocks))
        for normalized, dropped in unwrapped:
            morphemes = find_morphemes(kiwi, normalized.text, started)
            yield Analysis.from_morphemes(normalized, dropped, morphemes)
