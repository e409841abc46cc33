"""What reading met on the way: faults, and a count of all that it changed or left out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

_FAULTS_SHOWN = 20


class Fault(ValueError):
    """A defect of one example. `line` is given where it is more exact than the example's own."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Log:
    skip_bad: bool = False
    faults: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    formats: Counter[str] = field(default_factory=Counter)
    labels: Counter[str] = field(default_factory=Counter)

    def list_faults(self) -> str:
        hidden = len(self.faults) - _FAULTS_SHOWN
        return "\n".join(self.faults[:_FAULTS_SHOWN] + [f"... and {hidden} more."] * (hidden > 0))

    def stop_at_faults(self) -> None:
        if self.faults and not self.skip_bad:
            raise ValueError(
                f"{self.list_faults()}\nBad examples: {len(self.faults)}. Fix them, or leave them "
                "out with --skip-bad (skip_bad = true in a config)."
            )


def describe(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count)
