"""Questions about a `Doc`, each with its answer."""

from dataclasses import dataclass, replace

from kiwipiepy import Kiwi
from spacy.tokens import Doc

from ...text.lexicon import Lexicon
from ..answer import Answer
from ..retrieval.excerpts import whole_doc
from .drafts import TYPES, Proposal
from .proposals import propose
from .selection import Check, select
from .sentences import sentence_runs

# Reading stops once there is this much to choose from.
_PROPOSALS_PER_QUESTION, _MIN_PROPOSALS = 10, 100


@dataclass(frozen=True)
class Question:
    """`answer.score` is the reader's, if it was asked and found the same answer, and else 0."""

    text: str
    answer: Answer


def make_questions(
    doc: Doc, n: int, *, kiwi: Kiwi, lexicon: Lexicon, check: Check | None = None
) -> dict[str, list[Question]]:
    """At most `n` questions by type: one of each type in turn, and the rarest type first.

    `check` answers a batch of questions about `doc`. It is asked at most `3 * n`, and within a
    type those that it answers as expected come first.
    """
    if n < 0:
        raise ValueError(f"n must be at least 0, got {n}.")
    excerpt = whole_doc(doc)
    analysis = excerpt.analysis
    proposals: list[Proposal] = []
    for sentences in sentence_runs(doc, analysis):
        proposals += propose(analysis.text, sentences, kiwi, lexicon)
        if len(proposals) >= max(_PROPOSALS_PER_QUESTION * n, _MIN_PROPOSALS):
            break
    questions: dict[str, list[Question]] = {type: [] for type in TYPES}
    for proposal, score in select(proposals, n, check):
        answer = excerpt.answer(proposal.start, proposal.end, score)
        if proposal.type == "yes_no":
            answer = replace(answer, text=proposal.answer, kind="yes_no")
        questions[proposal.type].append(Question(proposal.text, answer))
    return questions
