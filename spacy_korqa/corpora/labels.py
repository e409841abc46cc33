"""Rename, select and check entity labels, in that order."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Self

from .log import Fault, Log
from .records import Mark


@dataclass(frozen=True)
class LabelRules:
    """`renames` are pairs of a wildcard pattern and a label, and the first that fits applies."""

    renames: tuple[tuple[str, str], ...] = ()
    only: tuple[str, ...] = ()
    allowed: tuple[str, ...] = ()

    @classmethod
    def parse(
        cls, *, rename: Iterable[str] = (), only: Iterable[str] = (), allowed: Iterable[str] = ()
    ) -> Self:
        """Each string may hold several items, with commas between."""
        renames = []
        for rule in _items(rename):
            old, _, new = (part.strip() for part in rule.partition("="))
            if not old or not new:
                raise ValueError(f"--rename expects OLD=NEW, such as 'OG*=OG', got {rule!r}.")
            renames.append((old, new))
        return cls(tuple(renames), _items(only), _items(allowed))

    def apply(self, marks: Iterable[Mark], log: Log) -> list[Mark]:
        kept = []
        for mark in marks:
            fitting = (new for old, new in self.renames if fnmatchcase(mark.label, old))
            label = next(fitting, mark.label)
            log.counts["entities renamed"] += label != mark.label
            if self.only and label not in self.only:
                log.counts["entities of other labels left out"] += 1
            elif self.allowed and label not in self.allowed:
                known = ", ".join(self.allowed)
                raise Fault(f"the label {label!r} is not one of {known}.", mark.line)
            else:
                kept.append(mark._replace(label=label))
        return kept


def _items(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(item.strip() for value in values for item in value.split(",") if item.strip())
