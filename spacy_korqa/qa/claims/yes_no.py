"""Answer a yes/no question, or check a claim, against a passage."""

from dataclasses import dataclass

from kiwipiepy import Kiwi

from ...text.lexicon import Lexicon
from ...text.morphemes import find_morphemes
from ...text.question_types import Asked
from ..syntax.terms import Term
from .alignment import Alignment, align
from .clauses import read_clauses
from .confidence import confidence
from .entailment import conclude

MIN_SCORE = 0.62  # answers just over a quarter of the items that scripts/fit_yes_no.py holds out
_CLOSE_FIT = 0.3  # a clause that fits within this of the best has a say too
_CONFIRMING = ("맞다", "사실")


@dataclass(frozen=True)
class Verdict:
    """`agrees` is with the question as it is put. The offsets give the evidence sentence."""

    agrees: bool
    start: int
    end: int
    score: float


def judge(
    asked: Asked, passage: str, *, kiwi: Kiwi, lexicon: Lexicon, min_score: float = MIN_SCORE
) -> Verdict | None:
    """None where the normalised `passage` does not say, or the score is below `min_score`."""
    found = find_evidence(asked, passage, kiwi=kiwi, lexicon=lexicon)
    if found is None:
        return None
    alignment, agrees = found
    score = confidence(alignment, agrees)
    clause = alignment.clause
    return Verdict(agrees, clause.start, clause.end, score) if score >= min_score else None


def find_evidence(
    asked: Asked, passage: str, *, kiwi: Kiwi, lexicon: Lexicon
) -> tuple[Alignment, bool] | None:
    """The clause that decides the question, and whether it agrees."""
    claim = _claim(asked)
    if not claim:
        return None
    clauses = read_clauses(passage, find_morphemes(kiwi, passage))
    statements = [clause for clause in clauses if passage[clause.end - 1] != "?"]
    alignments = align(claim, passage, statements, lexicon)
    close = [each for each in alignments if each.fit >= alignments[0].fit - _CLOSE_FIT]
    decided = [(each, agrees) for each in close if (agrees := conclude(each)) is not None]
    return decided[0] if len({agrees for _, agrees in decided}) == 1 else None


def _claim(asked: Asked) -> list[Term]:
    """The question's terms, less a closing 맞나요 or 사실인가요."""
    terms = [term for clause in read_clauses(asked.text, asked.morphemes) for term in clause.terms]
    if len(terms) > 2 and terms[-1].key in _CONFIRMING and terms[-2].role != "object":
        closing = terms.pop()
        terms[-1].is_negated ^= closing.is_negated
    return terms
