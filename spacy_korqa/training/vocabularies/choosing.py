"""Choose the pieces that shorten a text most and keep its morphemes apart."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations

from spacy.util import minibatch

from ...models.vocabulary import KOREAN_PIECE
from .growing import Grower
from .words import Word, spelling

_LEAST_COUNT = 2
_LONGEST = 10
# What a piece loses, in pieces saved, each time that it covers a boundary such as 작가|는.
_CROSSING_COST = 2
# Pieces compete for the same words, so they are tried together, in a shrinking field.
_FIELDS = (4.0, 2.2, 1.5, 1.15)


def choose_pieces(grower: Grower, words: Counter[Word], count: int) -> list[str]:
    """Only Korean pieces are proposed, which every later cut of the vocabulary keeps."""
    gains = _propose(grower, words)
    for field in _FIELDS:
        pieces = _best(gains, int(field * count))
        uses, crossings = _try_out(grower, pieces, words)
        known = {*grower.ids, *pieces}
        gains = {
            piece: uses[piece] * (_count_without(piece, known, grower.continues) - 1)
            - _CROSSING_COST * crossings[piece]
            for piece in pieces
        }
    return _best({piece: gain for piece, gain in gains.items() if gain}, count)


def _count_without(piece: str, known: set[str], continues: str) -> int:
    """The fewest other pieces that spell it."""
    mark = continues if piece.startswith(continues) else ""
    text = piece.removeprefix(mark)
    fewest = [0] + [len(text)] * len(text)
    for start, end in combinations(range(len(text) + 1), 2):
        part = (continues if start else mark) + text[start:end]
        if part != piece and part in known:
            fewest[end] = min(fewest[end], fewest[start] + 1)
    return fewest[-1]


def _best(gains: dict[str, int], count: int) -> list[str]:
    # One that is hidden by a longer piece gains nothing now, but may once that has gone.
    harmless = [piece for piece, gain in gains.items() if gain >= 0]
    return sorted(harmless, key=lambda piece: (-gains[piece], len(piece), piece))[:count]


def _propose(grower: Grower, words: Counter[Word]) -> dict[str, int]:
    joins_words = cache(grower.joins_words)
    counts: Counter[str] = Counter()
    for word, n in words.items():
        spelled = spelling(word)
        for start, end in set(_spans(word)):
            if 1 < end - start <= _LONGEST and KOREAN_PIECE.fullmatch(spelled, start, end):
                starts_word = not start or not joins_words(spelled[start - 1])
                counts[grower.name(spelled[start:end], starts_word=starts_word)] += n
    return {
        piece: n
        for piece, n in counts.items()
        if n >= _LEAST_COUNT and piece not in grower.ids and grower.can_spell(piece)
    }


def _spans(word: Word) -> Iterator[tuple[int, int]]:
    """Runs of morphemes inside a group, and pairs of syllables inside a morpheme, as in 스키."""
    start = 0
    for group in word:
        cuts = list(accumulate(map(len, group), initial=start))
        yield from combinations(cuts, 2)
        yield from ((i, i + 2) for i in range(start, cuts[-1] - 1) if i + 1 not in cuts)
        start = cuts[-1]


def _try_out(
    grower: Grower, pieces: list[str], words: Counter[Word]
) -> tuple[Counter[str], Counter[str]]:
    """How often the tokenizer, knowing no morphemes, uses each inside a group and across two."""
    tokenizer, first = grower.grown(pieces), len(grower.ids)
    uses: Counter[str] = Counter()
    crossings: Counter[str] = Counter()
    for batch in minibatch(words, 4096):
        encodings = tokenizer.encode_batch(list(map(spelling, batch)))
        for word, encoding in zip(batch, encodings, strict=True):
            cuts = list(accumulate(sum(map(len, group)) for group in word))
            for i, (start, end) in zip(encoding.ids, encoding.offsets, strict=True):
                if i >= first:
                    crosses = any(start < cut < end for cut in cuts)
                    (crossings if crosses else uses)[pieces[i - first]] += words[word]
    return uses, crossings
