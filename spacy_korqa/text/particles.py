"""Particles and copulas at the end of a phrase."""

from .morphemes import Morpheme

_PARTICLES = ("J", "SF", "SP")
_PREDICATE_ENDINGS = (*_PARTICLES, "VCP", "E")
_NOMINALS = ("N", "XSN", "SL", "SH", "SN", "SW", "SSC", "W_")


def end_without_particles(morphemes: list[Morpheme], start: int, end: int) -> int:
    """Where a span ends once 서울에서 is 서울 and 의사였다 is 의사. A verb keeps its ending."""
    inside = [morpheme for morpheme in morphemes if start <= morpheme.start and morpheme.end <= end]
    if not inside or inside[-1].end < end:
        return end
    head = _last_not_in(inside, _PREDICATE_ENDINGS)
    if head is None or not head.tags[-1].startswith(_NOMINALS):
        head = _last_not_in(inside, _PARTICLES)
    return end if head is None else head.end


def _last_not_in(morphemes: list[Morpheme], tags: tuple[str, ...]) -> Morpheme | None:
    return next((m for m in reversed(morphemes) if not m.tags[0].startswith(tags)), None)
