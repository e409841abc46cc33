"""The content words of a sentence, each with its role, and whether it is denied or supposed."""

from dataclasses import dataclass, field
from typing import Literal

from .quantities import Quantity

Kind = Literal["name", "noun", "number", "verb", "adverb"]


@dataclass(eq=False)
class Term:
    """`key` is the dictionary form, less -하다. A noun is a predicate in 증가했다 and 의사다."""

    key: str
    kind: Kind
    start: int
    end: int
    quantity: Quantity | None = None
    role: str = ""  # of its whole phrase
    is_head: bool = False  # the last word of its phrase
    is_topic: bool = False  # marked by 은 or 는
    is_listed: bool = False  # 부산과 서울, 부산 등, 부산에서도
    is_only: bool = False  # 부산에서만
    is_predicate: bool = False
    is_copular: bool = False
    is_adjective: bool = False
    is_past: bool = False
    is_passive: bool = False
    is_negated: bool = False
    is_modifier: bool = False  # 작은 서점
    mood: str = ""  # empty for what is stated as a fact
    governor: "Term | None" = field(default=None, repr=False)  # the term that it depends on

    @property
    def is_nominal(self) -> bool:
        return self.kind in ("name", "noun", "number")

    @property
    def predicate(self) -> "Term":
        """The nearest predicate that it depends on, or is."""
        term = self
        while not term.is_predicate and term.governor:
            term = term.governor
        return term


def root(lemma: str) -> str:
    """증가하다 and 증가되다 are both 증가."""
    stem = lemma.removesuffix("하다").removesuffix("되다")
    return stem if len(stem) > 1 else lemma
