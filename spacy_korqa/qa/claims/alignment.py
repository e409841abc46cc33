"""Set the terms of a claim against one clause of a passage."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...text.lexicon import Lexicon
from ..syntax.matching import (
    Matcher,
    Relation,
    are_exclusive,
    is_weak,
    may_abbreviate,
    may_contain,
    weight,
)
from ..syntax.terms import Term
from .clauses import Clause

Reach = Literal["clause", "subject", "sentence", "passage"]
Conflict = Literal["number", "kind", "name", "noun"]

_REACH_SHARES = {"clause": 1.0, "subject": 0.9, "sentence": 0.7, "passage": 0.4}
_RELATION_SHARES = {"same": 1.0, "near": 0.8, "opposite": 0.7}
_OTHER_ROLE = 0.15
_TIE_BREAK = 0.01
_MAIN_BONUS = 0.5


class Mention(NamedTuple):
    term: Term
    relation: Relation
    clause: Clause


@dataclass
class Link:
    """A term of the claim, its best mention, and what the clause has in its place."""

    term: Term
    mention: Mention | None
    reach: Reach | None
    strength: float
    rival: Term | None = None
    conflict: Conflict | None = None  # why the rival excludes the term, if it does

    @property
    def found(self) -> Term | None:
        """The passage's word for the term, unless a rival overrules it."""
        return self.mention.term if self.mention and not self.conflict else None

    @property
    def is_local(self) -> bool:
        return self.reach in ("clause", "subject")

    @property
    def is_opposite(self) -> bool:
        return self.mention is not None and self.mention.relation == "opposite"

    @property
    def is_content(self) -> bool:
        return not is_weak(self.term) and self.term.kind != "adverb"

    @property
    def is_subject(self) -> bool:
        return self.term.role == "subject" and self.term.is_head


@dataclass(frozen=True)
class Alignment:
    clause: Clause
    links: list[Link]
    others: list[Term]  # the clause's terms that the claim lacks

    @property
    def main(self) -> Link:
        return self.links[-1]

    @property
    def stated(self) -> Term:
        """The passage's predicate that answers the claim's."""
        found = [link.found for link in self.links if link.found and link.reach == "clause"]
        if self.main.rival and self.main.conflict and self.main.rival.is_predicate:
            found.append(self.main.rival)
        return (found or self.clause.terms)[-1].predicate

    @property
    def fit(self) -> float:
        """Ranks the clauses of a passage."""
        fit = sum(weight(link.term) * link.strength for link in self.links)
        # A conflict explains a term that is missing, and discredits one found elsewhere.
        fit += sum(-0.4 if link.mention else 0.3 for link in self.links if link.conflict)
        fit += _MAIN_BONUS * weight(self.main.term) * (self.main.reach == "clause")
        return fit - (self.stated.mood != self.main.term.mood)


def align(
    claim: list[Term], passage: str, clauses: list[Clause], lexicon: Lexicon
) -> list[Alignment]:
    """An alignment for each clause that shares a term with the claim, the best first."""
    mentions = [
        [
            Mention(other, relation, clause)
            for clause in clauses
            for other in clause.terms
            if (relation := matcher.relation(other, passage))
        ]
        for matcher in (Matcher(term, lexicon) for term in claim)
    ]
    shared = {m.term for found in mentions for m in found if m.relation != "opposite"}
    touched = {m.clause for found in mentions for m in found}
    alignments = []
    for clause in clauses:
        if clause in touched:
            links = [
                _link(term, found, clause) for term, found in zip(claim, mentions, strict=True)
            ]
            inherited = [term for term in clause.subject if term not in clause.terms]
            others = [term for term in inherited + clause.terms if term not in shared]
            for index in range(len(links)):
                _find_rival(links, index, others)
            alignments.append(Alignment(clause, links, others))
    return sorted(alignments, key=lambda alignment: -alignment.fit)


def _link(term: Term, mentions: list[Mention], clause: Clause) -> Link:
    best = Link(term, None, None, 0.0)
    for mention in mentions:
        reach: Reach = "sentence" if mention.clause.start == clause.start else "passage"
        if mention.clause is clause:
            reach = "clause"
        elif mention.term in clause.subject:
            reach = "subject"
        elif mention.relation == "opposite" or is_weak(term):
            continue
        if mention.relation == "opposite" and term.role == "subject":
            continue  # what holds of 남자 says nothing of 여자
        strength = _REACH_SHARES[reach] * _RELATION_SHARES[mention.relation]
        strength *= 1 - _OTHER_ROLE * (mention.term.role != term.role)
        strength *= 1 - _TIE_BREAK * (mention.term.is_predicate != term.is_predicate)
        is_later = best.mention and mention.term.start >= clause.end
        if strength >= best.strength and not (is_later and best.reach == reach):
            best = Link(term, mention, reach, strength)
    return best


def _find_rival(links: list[Link], index: int, others: list[Term]) -> None:
    link = links[index]
    term = link.term
    if is_weak(term) or link.is_local:
        return
    head = next((each.found for each in links if each.term is term.governor), None)
    for other in others:
        if are_exclusive(term, other):
            link.rival, link.conflict = other, "number" if term.quantity else "kind"
            return
    for other in reversed(others):
        if not link.conflict and _is_in_place(term, other, head):
            link.rival, link.conflict = other, _conflict(link, other)


def _is_in_place(term: Term, other: Term, head: Term | None) -> bool:
    """Whether `other` has the term's role, or modifies `head` as the term would."""
    kinds = {term.kind, other.kind}
    if kinds - {"name", "noun"} or is_weak(other):
        return False
    if not term.is_head or term.role == "owner":
        return head is not None and other.governor is head
    # 수도는 서울이다 and 서울은 수도다 say the same.
    is_inverted = kinds == {"name"} and {term.role, other.role} == {"subject", "copula"}
    return (other.is_head or other.kind == "name") and (
        term.role == other.role != "" or is_inverted
    )


def _conflict(link: Link, rival: Term) -> Conflict | None:
    if may_abbreviate(link.term, rival):
        return None
    if link.term.kind == rival.kind == "name":
        return None if may_contain(link.term, rival) else "name"
    # 가게 may be another word for 서점, unless the passage uses both.
    is_parallel = (
        link.mention
        and link.mention.term.role == rival.role
        and link.mention.term.is_head == rival.is_head
    )
    return "noun" if is_parallel and link.term.kind == rival.kind else None
