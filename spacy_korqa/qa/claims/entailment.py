"""What follows from an alignment: that the claim holds, that it fails, or nothing."""

from ..syntax.matching import differ_in_voice
from .alignment import Alignment
from .doubts import is_about_something_else, is_unproven

_DIRECTED_ROLES = {"subject", "object", "goal", "place", "than"}
_OWNER_SWAPS = ({"owner", "subject"}, {"owner", "than"})
_UNIVERSAL = frozenset(["모든", "모두", "항상", "언제나", "반드시", "전부", "무조건"])
_PARTIAL = frozenset(["대부분", "일부", "주로", "대개", "보통", "가끔", "종종", "대체로", "몇몇"])


def conclude(alignment: Alignment) -> bool | None:
    """One difference makes a claim false. With two, it may be about something else."""
    if is_about_something_else(alignment):
        return None
    differences = _differences(alignment)
    stated = alignment.stated
    # That it is not 크다 does not make it 작다, nor does 부산에서 안 열었다 say where it opened.
    if differences is None or differences > 1 or (differences and stated.is_negated):
        return None
    # In 서점을 안 연 사람은 윤서아다, two words of the claim bear on the one predicate.
    denials = sum(
        link.term.is_negated
        for link in alignment.links
        if link is alignment.main or link.found is stated
    )
    agrees = (differences + denials + stated.is_negated) % 2 == 0
    return None if agrees and is_unproven(alignment) else agrees


def _differences(alignment: Alignment) -> int | None:
    """How many things differ, the predicate's own negation aside."""
    links = alignment.links
    # A year, a month and a day are one date, and the words of a phrase one name.
    changes = {
        "number" if link.conflict == "number" else link.term.role for link in links if link.conflict
    }
    opposites = sum(link.is_opposite for link in links)
    inner_denials = sum(
        link.term.is_negated != link.found.is_negated
        for link in links[:-1]
        if link.found and link.found is not alignment.stated
    )
    if _is_reversed(alignment):
        if not any(link.term.role == "than" for link in links):
            return None  # 만나다 holds both ways and 때리다 does not
        opposites = abs(opposites - 1)  # A가 B보다 크다 is B가 A보다 작다
    return len(changes) + opposites + inner_denials + _is_overstated(alignment)


def _is_reversed(alignment: Alignment) -> bool:
    """Whether two terms have changed places."""
    main = alignment.main
    if main.found and differ_in_voice(main.term, main.found):
        return False
    roles = {
        (link.term.role, link.found.role)
        for link in alignment.links
        if link.found and link.is_local
    }
    return any(
        a != b and (b, a) in roles and ({a, b} <= _DIRECTED_ROLES or {a, b} in _OWNER_SWAPS)
        for a, b in roles
    )


def _is_overstated(alignment: Alignment) -> bool:
    """부산에서만 against 부산과 서울에서, or 모든 against 대부분."""
    is_partial = any(term.key in _PARTIAL for term in alignment.others)
    for link in alignment.links:
        if link.found is None and link.term.key in _UNIVERSAL and is_partial:
            return True
        if link.found and link.term.is_only and not link.found.is_only:
            return is_partial or (link.found.is_listed and not link.term.is_listed)
    return False
