"""BIO tags over characters: the best legal path, and the probability of each of its entities."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.util import minibatch

from ..inputs.pieces import Ints
from ..models.arrays import Floats, log_softmax

OUTSIDE = 0
FORBIDDEN = -1e4  # finite, so that sums stay ordered
_SEQUENCES_AT_A_TIME = 128
_PAIRS_AT_A_TIME = 2**18  # of tags, so that a step of Viterbi stays in the cache
Doubles = NDArray[np.float64]


class Entity(NamedTuple):
    start: int
    end: int
    label: int
    score: float


def count_tags(labels: int) -> int:
    return 1 + 2 * labels


def begin_tag(label: int) -> int:
    """The label's inside tag is the next one."""
    return 1 + 2 * label


BEGIN_TAGS, INSIDE_TAGS = slice(1, None, 2), slice(2, None, 2)


def constrain(transitions: Floats) -> Doubles:
    """Let an inside tag follow only the two tags of its own label."""
    legal = transitions.astype(np.float64)
    for inside in range(len(legal))[INSIDE_TAGS]:
        legal[: inside - 1, inside] = legal[inside + 1 :, inside] = FORBIDDEN
    return legal


def decode(emissions: list[Floats], transitions: Floats | None) -> list[list[Entity]]:
    """By Viterbi, the entities of each non-empty sequence of (characters, tags) scores."""
    if not emissions:
        return []
    tags = emissions[0].shape[1]
    legal = constrain(np.zeros((tags, tags), np.float32) if transitions is None else transitions)
    found: list[list[Entity]] = []
    for batch in minibatch(emissions, min(_SEQUENCES_AT_A_TIME, _PAIRS_AT_A_TIME // tags**2 + 1)):
        found += _entities(_Lattice(batch, legal))
    return found


def decode_greedily(emissions: Floats, *, lenient: bool = False) -> list[Entity]:
    """Take each character's best tag.

    Inside tags that continue nothing are mostly wrong, and make an entity only if `lenient`.
    """
    path = emissions.argmax(axis=1)
    labels = (path - 1) // 2
    is_stray = (path != OUTSIDE) & (labels != np.append(-1, labels[:-1])) & (path % 2 == 0)
    path[is_stray] -= 1
    probabilities = np.exp(log_softmax(emissions.T)).T
    entities = []
    for start, end in _spans(path):
        if is_stray[start] and not lenient:
            continue
        begin, inside = path[start], path[start] + 1
        score = probabilities[start, begin : inside + 1].sum()
        score *= probabilities[start + 1 : end, inside].prod()
        score *= 1 - probabilities[end : end + 1, inside].sum()  # the entity must not go on
        entities.append(Entity(start, end, int(labels[start]), _rounded(score)))
    return entities


def _rounded(score: float) -> float:
    """Rounding hides the last bits, which vary with the shape of a matrix product."""
    return min(round(float(score), 6), 1.0)


def _entities(lattice: "_Lattice") -> Iterator[list[Entity]]:
    paths = lattice.best_paths()
    forward, backward, scales = lattice.forward_backward()
    for rows in lattice.rows:
        path = paths[rows]
        # The log probability of each step along the path, relative to the forward pass.
        steps = lattice.scores[rows, path] - np.log(scales[rows])
        steps[1:] += lattice.transitions[path[:-1], path[1:]]
        entities = []
        for start, end in _spans(path):
            score = forward[rows[start], path[start]] * np.exp(steps[start + 1 : end].sum())
            if end < len(rows):
                following = lattice.weights[path[end - 1]] * np.exp(lattice.scores[rows[end]])
                following[path[start] + 1] = 0  # the entity must not go on
                score *= following @ backward[rows[end]] / scales[rows[end]]
            entities.append(Entity(start, end, int(path[start]) // 2, _rounded(score)))
        yield entities


def _spans(path: Ints) -> list[tuple[int, int]]:
    is_begin = path % 2 == 1
    edges = np.append(np.flatnonzero(is_begin | (path == OUTSIDE)), len(path))
    opens = is_begin[edges[:-1]]
    return list(zip(edges[:-1][opens].tolist(), edges[1:][opens].tolist(), strict=True))


class _Lattice:
    """Sequences packed by position, longest first: one NumPy call advances all, with no padding."""

    def __init__(self, emissions: list[Floats], transitions: Doubles) -> None:
        lengths = np.array([len(sequence) for sequence in emissions])
        ranks = np.argsort(np.argsort(-lengths, kind="stable"))
        active = len(lengths) - np.cumsum(np.bincount(lengths))[:-1]
        offsets = np.cumsum(active) - active
        self.rows = [offsets[:length] + rank for length, rank in zip(lengths, ranks, strict=True)]
        self.first = slice(0, len(lengths))
        # For each position after the first: its rows, and the rows that they continue.
        self.steps = [
            (slice(before, before + count), slice(here, here + count))
            for before, here, count in np.stack([offsets[:-1], offsets[1:], active[1:]], 1).tolist()
        ]
        self.scores = np.empty((lengths.sum(), len(transitions)))
        self.scores[np.concatenate(self.rows)] = np.concatenate(emissions)
        self.scores[self.first, INSIDE_TAGS] = FORBIDDEN
        self.scores -= self.scores.max(axis=1, keepdims=True)
        self.transitions, self.weights = transitions, np.exp(transitions)

    def best_paths(self) -> Ints:
        best = self.scores.copy()
        for before, here in self.steps:
            best[here] += (best[before, :, None] + self.transitions).max(axis=1)
        paths = best.argmax(axis=1)  # final for each sequence's last row
        arriving = self.transitions.T
        for before, here in reversed(self.steps):
            paths[before] = (best[before] + arriving[paths[here]]).argmax(axis=1)
        return paths

    def forward_backward(self) -> tuple[Doubles, Doubles, Doubles]:
        """Forward and backward probabilities, and the scale that each row was divided by."""
        likelihoods = np.exp(self.scores)
        forward, scales = likelihoods.copy(), np.empty((len(likelihoods), 1))
        scales[self.first] = forward[self.first].sum(axis=1, keepdims=True)
        forward[self.first] /= scales[self.first]
        for before, here in self.steps:
            reached = forward[before] @ self.weights * likelihoods[here]
            scales[here] = total = reached.sum(axis=1, keepdims=True)
            forward[here] = reached / total
        likelihoods /= scales
        backward, leaving = np.ones_like(forward), self.weights.T
        for before, here in reversed(self.steps):
            backward[before] = (backward[here] * likelihoods[here]) @ leaving
        return forward, backward, scales[:, 0]
