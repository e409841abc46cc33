"""Prepare a run's text: what it trains on, what it is scored on, and how frequent each piece is."""

from itertools import zip_longest

import numpy as np
from numpy.random import Generator, default_rng

from .batches import Batch, Collator
from .corpus import Corpus, Section, in_groups
from .masking import Masking
from .pieces import Floats, Vocabulary
from .rows import Row, packed_rows, sentence_pairs, translation_pairs
from .settings import Objective, Settings
from .stream import BatchStream, RowStream, Shard, corpus_shares

_LAYOUTS = {Objective.MLM_NSP: sentence_pairs, Objective.TLM: translation_pairs}
_COUNTED_AT_ONCE = 100_000  # characters
_LEAST_KNOWN = 0.5


class Data:
    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        self._settings, self._vocabulary = settings, vocabulary
        self.corpora = _read_corpora(settings)
        self.shares = corpus_shares([each.chars for each in self.corpora], settings.temperature)
        by_side = np.array([self._frequencies(corpus) for corpus in self.corpora])
        overall = self.shares @ by_side.mean(1)
        weights = overall**-0.5 if settings.mask_rare else np.ones_like(overall)
        # How often each piece is a target: overall, and by corpus and side of a translation.
        self.prior, self.unigrams = _normalized(overall * weights), _normalized(by_side * weights)
        self._collate = Collator(vocabulary, self._masking(weights))
        self.held_out = [self._held_out(number) for number in range(len(self.corpora))]

    def batches(self, shard: Shard) -> BatchStream:
        streams = [RowStream(corpus, self._lay_out, shard) for corpus in self.corpora]
        size = self._settings.recipe.batch_size
        return BatchStream(streams, self.shares, self._collate, size, shard)

    def _lay_out(self, sections: list[Section], rng: Generator) -> list[Row]:
        layout = _LAYOUTS.get(self._settings.objective, packed_rows)
        return list(layout(sections, self._vocabulary, self._settings.length, rng))

    def _masking(self, weights: Floats) -> Masking | None:
        settings = self._settings
        if settings.objective == Objective.CLM:
            return None
        masked, replaced = (0.85, 0.0) if settings.objective == Objective.ELECTRA else (0.8, 0.1)
        return Masking(self._vocabulary, settings.whole_word, weights, masked, replaced)

    def _held_out(self, number: int) -> list[Batch]:
        corpus, size, rng = self.corpora[number], self._settings.recipe.batch_size, default_rng(0)
        rows = self._lay_out(corpus.held_out, rng)
        parts = (rows[start : start + size] for start in range(0, len(rows), size))
        batches = [self._collate(part, [number] * len(part), rng) for part in parts]
        if not any(batch.is_target.any() for batch in batches):
            is_nsp = self._settings.objective == Objective.MLM_NSP
            need = "more documents of two or more sentences" if is_nsp else "more text"
            raise ValueError(f"{corpus.path} is too small to hold any text out. It needs {need}.")
        return batches

    def _frequencies(self, corpus: Corpus) -> Floats:
        """Of each piece in the training text, and in its translation or else in itself again."""
        vocabulary = self._vocabulary
        counts = np.zeros((2, len(vocabulary.is_plain)))
        for group in in_groups(corpus.sample(), _COUNTED_AT_ONCE):
            counts[0] += vocabulary.count([section.text for section in group])
            counts[1] += vocabulary.count([section.translation for section in group])
        if not self._settings.translations:
            counts[1] = counts[0]
        known = counts * vocabulary.is_plain
        if (known.sum(1) <= _LEAST_KNOWN * counts.sum(1)).any():
            raise ValueError(
                f"The vocabulary of {self._settings.source} does not fit {corpus.path}"
                f"{' or its translation' if self._settings.translations else ''}: "
                "half or more of the pieces are unknown."
            )
        # Witten-Bell smoothing. Adding one to each count would swamp a small sample.
        return _normalized(known + (known > 0).mean(1, keepdims=True))


def _read_corpora(settings: Settings) -> list[Corpus]:
    documents = 2 if settings.objective == Objective.MLM_NSP else 1
    corpora = [
        Corpus(text, translation, held_out=settings.recipe.held_out, documents=documents)
        for text, translation in zip_longest(settings.texts, settings.translations)
    ]
    for corpus in corpora:
        corpus.keep_out(section for other in corpora for section in other.held_out)
    return corpora


def _normalized(weights: Floats) -> Floats:
    return weights / weights.sum(-1, keepdims=True)
