"""The spans of a sentence that could answer a question of each type."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...text.breaks import BARRIERS
from ...text.morphemes import Morpheme
from ...text.question_types import Asked

_NOMINAL = ("NNG", "NNP", "NR", "SN", "SL", "SH", "SW", "XPN", "XSN", "W_", "UN")
_YEAR_TO_SECOND = r"\d+\s?(?:년대|년도|년|세기|월|일|시(?!간)|분|초(?!반))"
_DATE = re.compile(
    rf"(?:(?:기원전|서기|음력|오전|오후|[월화수목금토일]요일)\s?)*{_YEAR_TO_SECOND}"
    rf"(?:\s?(?:오전\s|오후\s)?{_YEAR_TO_SECOND})*(?:\s(?:초반|중반|후반|초|말))?|[월화수목금토일]요일"
)
_QUOTED = re.compile(
    "[《〈<「『“‘]([^《〈<「『“‘》〉>」』”’]{1,40})[》〉>」』”’]|(?<!\\w)[\"']([^\"']{1,40})[\"']"
)
_REASON = re.compile(
    r"때문|덕분|탓|위해서?|위하여|(?=(?:으로|(?<!으)로)\s(?:인해|인하여))|(?:려고|고자|므로|[아어해와워져려라나가]서)(?=[\s,])"
)
_STATED_REASON = re.compile(r"(?:이유|까닭|원인|목적|계기)[은는]\s")
_CLAUSE_START = re.compile(r"(?:[은는며고만데],?|,)\s")


class Phrase(NamedTuple):
    start: int
    end: int
    form: str  # an entity's label, or else date, amount, quoted, reason, choice, name or noun


def find_phrases(asked: Asked, passage: str, sentence: Sequence[Morpheme]) -> Iterator[Phrase]:
    start, end = sentence[0].start, sentence[-1].end
    for choice in filter(None, asked.choices):
        if (at := passage.find(choice, start, end)) >= 0:
            yield Phrase(at, at + len(choice), "choice")
    dates = [Phrase(*date.span(), "date") for date in _DATE.finditer(passage, start, end)]
    yield from dates
    for quoted in _QUOTED.finditer(passage, start, end):
        yield Phrase(*quoted.span(quoted.lastindex or 0), "quoted")
    if asked.type == "why":
        yield from _reasons(passage, start, end)
    for run in _noun_runs(passage, sentence, {date.end for date in dates}):
        yield from _amounts(run)
        yield from _noun_phrases(asked, passage, run)


def _reasons(passage: str, start: int, end: int) -> Iterator[Phrase]:
    """From the start of its clause to 때문 or 위해."""
    for marker in _REASON.finditer(passage, start, end):
        starts = [
            m.end() for m in _CLAUSE_START.finditer(passage, start, max(marker.start() - 3, 0))
        ]
        yield Phrase(starts[-1] if starts else start, marker.end(), "reason")
    if stated := _STATED_REASON.search(passage, start, end):
        rest = re.sub(r"(?:이었|였|이)?다\W*$|입니다\W*$", "", passage[stated.end() : end])
        yield Phrase(stated.end(), stated.end() + len(rest), "reason")


def _noun_runs(
    passage: str, sentence: Sequence[Morpheme], date_ends: set[int]
) -> Iterator[list[Morpheme]]:
    """Nouns in a row. 2021년 5월 부산 is two runs, since a date takes no particle."""
    run: list[Morpheme] = []
    for morpheme, following in zip(sentence, [*sentence[1:], None], strict=True):
        tag = morpheme.tags[0]
        is_counting = tag == "MM" and following and following.tags[0] == "NNB"
        is_unit = tag == "NNB" and run and run[-1].tags[0] in ("SN", "NR", "MM", "XSN")
        is_joiner = run and run[-1].end == morpheme.start and morpheme.lemma in ("·", "-", "~", "∼")
        is_verb = following and following.tags[0] in ("XSV", "XSA")
        belongs = (tag.startswith(_NOMINAL) or is_counting or is_unit or is_joiner) and not is_verb
        gap = passage[run[-1].end : morpheme.start] if run else ""
        is_after_date = gap and tag != "SN" and run[-1].end in date_ends
        if run and (not belongs or is_after_date or set(gap) & set(BARRIERS)):
            yield run
            run = []
        if belongs:
            run.append(morpheme)
    if run:
        yield run


def _amounts(run: list[Morpheme]) -> Iterator[Phrase]:
    """A number, and the unit after it."""
    index = 0
    for is_number, group in groupby(
        run, key=lambda m: m.tags[0] in ("SN", "NR", "MM") or m.lemma in ("여", "~")
    ):
        number = list(group)
        index += len(number)
        if is_number:
            unit = run[index] if index < len(run) else None
            is_unit = unit and (unit.start == number[-1].end or unit.tags[0] in ("NNB", "SL"))
            yield Phrase(
                number[0].start, unit.end if unit and is_unit else number[-1].end, "amount"
            )


def _noun_phrases(asked: Asked, passage: str, run: list[Morpheme]) -> Iterator[Phrase]:
    """The whole run, and each stretch of its words that the question does not hold."""
    words: list[list[Morpheme]] = []
    for morpheme in run:
        if not words or words[-1][-1].end < morpheme.start:
            words.append([])
        words[-1].append(morpheme)
    parts = [
        [morpheme for word in group for morpheme in word]
        for is_asked, group in groupby(
            words, key=lambda w: passage[w[0].start : w[-1].end] in asked.text
        )
        if not is_asked
    ]
    for part in [run, *parts]:
        is_name = any(morpheme.tags[0] in ("NNP", "SL") for morpheme in part)
        yield Phrase(part[0].start, part[-1].end, "name" if is_name else "noun")
