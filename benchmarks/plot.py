"""Accuracy against speed, as an SVG with a panel per task."""

from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.figure import Figure

_OURS, _OTHERS = "#0b6e4f", "#666666"


class Point(NamedTuple):
    name: str
    rate: float
    score: float
    is_measured: bool = True


class Panel(NamedTuple):
    title: str
    rate_name: str
    score_name: str
    points: list[Point]


def draw(panels: list[Panel], path: Path) -> None:
    figure = Figure(figsize=(4.2 * len(panels), 3.2), layout="constrained")
    for axes, panel in zip(figure.subplots(1, len(panels)), panels, strict=True):
        for i, point in enumerate(sorted(panel.points, key=lambda point: point.rate)):
            colour = _OURS if point.name == "korqa" else _OTHERS
            fill = colour if point.is_measured else "white"
            axes.plot(point.rate, point.score, "o", color=colour, markerfacecolor=fill)
            axes.annotate(
                point.name,
                (point.rate, point.score),
                (0, -15 if i % 2 else 8),  # in turns, so that neighbours' names stay apart
                textcoords="offset points",
                horizontalalignment="center",
                color=colour,
            )
        fastest = max(point.rate for point in panel.points)
        axes.set(title=panel.title, xlabel=panel.rate_name, ylabel=panel.score_name)
        axes.set(xlim=(0, 1.3 * fastest), ylim=(0, 100))
        axes.spines[["top", "right"]].set_visible(False)
    # The same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "korqa", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})
