"""A question before it is worded, ranked and tied to the `Doc`."""

from dataclasses import dataclass

from .words import Word

TYPES = ("who", "when", "where", "what", "how_many", "why", "yes_no")
YES, NO = "예", "아니요"


@dataclass(frozen=True)
class Draft:
    """`words` still end as a statement does. `merit` is how far the rule can be trusted."""

    type: str
    words: list[Word]
    answer: list[Word]
    merit: float = 0.0
    verdict: str = ""  # of a yes/no question, which has no `answer`


@dataclass(frozen=True)
class Proposal:
    """`start` and `end` give the answer, or a verdict's evidence, in the normalised text."""

    type: str
    text: str
    answer: str
    start: int
    end: int
    merit: float
