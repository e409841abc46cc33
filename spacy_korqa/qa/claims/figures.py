"""Whether a figure in the passage is the one that the claim speaks of."""

from collections import Counter

from ..syntax.matching import are_exclusive, share_unit
from ..syntax.terms import Term
from .alignment import Alignment, Link


def is_another_figure(link: Link, alignment: Alignment) -> bool:
    claimed, stated = link.term, link.rival or link.found
    if claimed.quantity is None or stated is None:
        return False
    alike = [term for term in alignment.clause.terms if share_unit(claimed, term)]
    return (
        (link.conflict == "number" and _fits_a_range(claimed, alignment))
        or _has_another_role(claimed, stated, is_one_of_several=len(alike) > 1)
        or (stated in alike and _is_of_another_item(stated, alike, alignment))
    )


def _fits_a_range(claimed: Term, alignment: Alignment) -> bool:
    """10시 is not 9시, but lies in 9시부터 6시까지."""
    return any(
        term.quantity and term.quantity.is_open and not are_exclusive(claimed, term)
        for term in alignment.clause.sentence
        if share_unit(claimed, term) and not (claimed.quantity and claimed.quantity.edge)
    )


def _has_another_role(claimed: Term, stated: Term, *, is_one_of_several: bool) -> bool:
    """40억 원에서 55억 원으로 늘었다 is neither 55억 원 늘었다 nor 40억 원으로 늘었다."""
    roles = {term.role if term.is_head else "" for term in (claimed, stated)}
    if len(roles) == 1 or claimed.is_predicate or stated.is_predicate:
        return False
    return "goal" in roles or (is_one_of_several and claimed.is_head)


def _is_of_another_item(stated: Term, alike: list[Term], alignment: Alignment) -> bool:
    """In 성인은 1만 원, 어린이는 5천 원, a figure goes with the words just before it."""
    counts = Counter(term.key for term in alignment.clause.terms)
    named = [
        link.found
        for link in alignment.links
        if link.found and link.found not in alike and counts[link.found.key] == 1
    ]
    start = max((term.end for term in alike if term.start < stated.start), default=0)
    own = [term for term in alignment.others if start <= term.start < stated.start]
    return any(stated.start < term.start < alike[-1].start for term in named) or any(
        share_unit(term, other) or (term.role, term.is_head) == (other.role, other.is_head)
        for term in named
        if term.start < start
        for other in own
    )
