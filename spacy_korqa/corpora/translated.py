"""Find a translated answer again in its translated passage."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz

from .answers import likeliest_start

# A translator gives a lone answer its own quotes or full stop.
_DECORATION = " \t\r\n.。,，!?\"'“”‘’「」『』《》〈〉"
_LEAST_SIMILARITY = 80
_NUMBER = re.compile(r"\d+")
# A number goes on over its decimal point and its commas: 3.5, 1,500.
_INSIDE_WORD = re.compile(
    r"(?<=[A-Za-z])[A-Za-z]|(?<=\d)(\d|\.\d|,\d{3})|(?<=\d\.)\d|(?<=\d,)\d{3}"
)


class Found(NamedTuple):
    start: int
    end: int
    is_exact: bool


def find_again(passage: str, question: str, answer: str) -> Found | None:
    """Letter case and spacing may differ, and else a fifth of the letters, but no number."""
    core = answer.strip(_DECORATION)
    if not core:
        return None
    for form in (answer.strip(), core):
        if ends := _places(passage, form):
            start = likeliest_start(passage, question, list(ends))
            return Found(start, ends[start], True)
    return _find_similar(passage, core)


def _places(passage: str, answer: str) -> dict[int, int]:
    letters = r"\s*".join(map(re.escape, "".join(answer.split())))
    matches = re.finditer(f"(?=({letters}))", passage, re.IGNORECASE)
    return dict(match.span(1) for match in matches if not _cuts_word(passage, *match.span(1)))


def _find_similar(passage: str, answer: str) -> Found | None:
    near = fuzz.partial_ratio_alignment(answer, passage, score_cutoff=_LEAST_SIMILARITY)
    if near is None or len(answer) > len(passage):
        return None
    start, end = near.dest_start, near.dest_end
    while _is_inside_word(passage, start):
        start -= 1
    while _is_inside_word(passage, end):
        end += 1
    text = passage[start:end].strip(_DECORATION)
    if _NUMBER.findall(text) != _NUMBER.findall(answer):
        return None
    if fuzz.ratio(text, answer) < _LEAST_SIMILARITY:
        return None
    start = passage.index(text, start)
    return Found(start, start + len(text), False)


def _cuts_word(passage: str, start: int, end: int) -> bool:
    return _is_inside_word(passage, start) or _is_inside_word(passage, end)


def _is_inside_word(passage: str, at: int) -> bool:
    """Of a number or a Latin word. Other scripts' answers do end inside words."""
    return bool(_INSIDE_WORD.match(passage, at))
