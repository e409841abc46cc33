"""Vectors for Korean words, from the language model that comes with Kiwi.

Kiwi gives only the cosine of two morphemes. Their cosines with a few hundred others fix them.
"""

import numpy as np

from ..inputs.words import Words
from ..text.kiwi import shared_kiwi
from ..text.tags import TAG_IDS
from .arrays import Floats

_KIWI_WIDTH = 256
_ANCHORS = 320
_ALL = 1_000_000


def kiwi_word_vectors(*, size: int, width: int) -> tuple[Words, Floats]:
    """Kiwi's first `size` morphemes, which are the commoner ones, and their vectors by row."""
    if not 0 < width <= _KIWI_WIDTH or size < _ANCHORS:
        raise ValueError(
            f"Word vectors need words of at least {_ANCHORS} and a word_width of 1 to "
            f"{_KIWI_WIDTH}, got words={size} and word_width={width}."
        )
    kiwi = shared_kiwi()
    ids: dict[tuple[str, int], int] = {}
    for morpheme in sorted(kiwi.most_similar_morphemes(0, top_n=_ALL), key=lambda each: each.id):
        tag = TAG_IDS.get(morpheme.tag.partition("-")[0])
        if tag and morpheme.form and morpheme.form.isprintable() and len(ids) < size:
            ids.setdefault((morpheme.form, tag), morpheme.id)
    known = list(ids.values())
    anchors = np.linspace(0, len(known) - 1, _ANCHORS).astype(int)
    cosines = np.empty((len(known), _ANCHORS), dtype=np.float32)
    for column, anchor in enumerate(anchors):
        cosines[:, column] = [kiwi.morpheme_similarity(known[anchor], i) for i in known]
    spread, axes = _main_axes(cosines[anchors], _KIWI_WIDTH)
    vectors = _condensed(cosines @ (axes / np.sqrt(spread)), width)
    return Words(ids), np.pad(vectors, ((1, 0), (0, 0))).astype(np.float32)


def _condensed(vectors: np.ndarray, width: int) -> np.ndarray:
    """The principal components, half whitened so that the first few do not drown the rest."""
    vectors = vectors - vectors.mean(axis=0)
    spread, axes = _main_axes(vectors.T @ vectors, width)
    vectors = vectors @ (axes / spread**0.25)
    return vectors / vectors.std()


def _main_axes(products: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    values, axes = np.linalg.eigh(products.astype(np.float64))
    return np.maximum(values[-count:], 1e-6 * values[-1]), axes[:, -count:]
