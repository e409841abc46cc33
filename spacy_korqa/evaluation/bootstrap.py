"""Confidence intervals from resampled texts."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from ..ner.decoding import Doubles

RESAMPLES = 1000
_RESAMPLES_AT_A_TIME = 50
_PERCENTILES = (2.5, 97.5)

# For each name, a row per text that has it: the text's index, then its counts.
Tally = dict[str, list[list[float]]]


def tally(texts: Iterable[Mapping[str, Sequence[float]]]) -> Tally:
    rows: Tally = {}
    for index, named in enumerate(texts):
        for name, counts in named.items():
            rows.setdefault(name, []).append([index, *counts])
    return dict(sorted(rows.items()))


def resample(rows: Tally, texts: int) -> Doubles:
    """The totals as (1 + RESAMPLES, names, counts): of the data itself, then of each resample.

    The seed is fixed, so two tallies of the same texts get the same resamples and can be paired.
    """
    tables = [np.array(table, dtype=np.float64) for table in rows.values()]

    def totals(weights: np.ndarray) -> Doubles:
        return np.stack([weights[:, t[:, 0].astype(int)] @ t[:, 1:] for t in tables], axis=1)

    rng, chances = np.random.default_rng(0), np.full(texts, 1 / texts)
    drawn = [
        totals(rng.multinomial(texts, chances, size=_RESAMPLES_AT_A_TIME))
        for _ in range(RESAMPLES // _RESAMPLES_AT_A_TIME)
    ]
    return np.concatenate([totals(np.ones((1, texts))), *drawn])


def centred(values: Doubles) -> Doubles:
    """Move the resampled scores so that their mean is the score on the data itself."""
    return np.concatenate([values[:1], values[1:] - np.nanmean(values[1:]) + values[0]])


def interval(values: Doubles, *, least: float = 0.0) -> list[float]:
    """The 95% interval of a score, laid out as by `resample`, with NaN where it is undefined."""
    # Rounded, so that float error cannot move an end across zero.
    return np.nanpercentile(values[1:], _PERCENTILES).clip(least, 1.0).round(12).tolist()
