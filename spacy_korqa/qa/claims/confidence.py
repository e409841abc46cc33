"""How often a conclusion like this one is right: a logistic regression over its alignment."""

import json
import math
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import get_args

from ..logistic import probability
from ..syntax.matching import is_weak
from .alignment import Alignment, Conflict, Link

WEIGHTS = Path(__file__).with_name("confidence.json")


def confidence(alignment: Alignment, agrees: bool) -> float:
    return probability(_weights(), features(alignment, agrees))


def features(alignment: Alignment, agrees: bool) -> dict[str, float]:
    links, stated, clause = alignment.links, alignment.stated, alignment.clause
    found = [(link, link.found) for link in links if link.found and not is_weak(link.term)]
    others = [term for term in alignment.others if term in clause.terms and not is_weak(term)]
    conflicts = {link.conflict for link in links}
    looseness = {
        "unattached": math.log1p(sum(not _is_attached(link, links) for link, _ in found)),
        "other_sentence": math.log1p(sum(link.reach == "passage" for link, _ in found)),
        "other_clause": math.log1p(sum(link.reach == "sentence" for link, _ in found)),
        "reordered": math.log1p(sum(a.start > b.start for (_, a), (_, b) in pairwise(found))),
        "other_name": any(term.kind == "name" for term in others),
    }
    return {
        "bias": 1.0,
        "yes": agrees,
        **looseness,
        # A false claim is often put together from the passage's own words.
        **{f"yes_{name}": value * agrees for name, value in looseness.items()},
        "other_words": math.log1p(len(others)),
        "other_denial": any(term.is_negated and term is not stated for term in clause.sentence),
        "listed": any(term.is_listed for _, term in found),
        "denied": stated.is_negated,
        "opposite": any(link.is_opposite for link in links),
        **{f"changed_{kind}": kind in conflicts for kind in get_args(Conflict)},
    }


def _is_attached(link: Link, links: list[Link]) -> bool:
    """Whether the passage ties a term to the same word as the claim does."""
    head = next((each for each in links if each.term is link.term.governor), None)
    if not (link.found and head and head.found) or is_weak(head.term):
        return True
    term, governor = link.found, link.found.governor
    if link.is_subject and head.mention and term in head.mention.clause.subject:
        return True
    near = (term, governor, governor and governor.governor, term.predicate)
    return head.found in near or head.found.governor is term


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text("utf-8"))
