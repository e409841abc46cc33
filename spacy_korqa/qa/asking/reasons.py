"""Why-questions, from a clause that gives a cause or a purpose."""

from collections.abc import Iterator
from dataclasses import replace

from .clauses import is_conditional, without_connectives
from .drafts import Draft
from .phrases import (
    count_clause_ends,
    embeds,
    find_subject,
    has_inner_subject,
    has_other_topic,
    is_modified,
    is_topic,
    phrase_start,
    without_modal,
)
from .words import Word

_WHY = Word("왜")
_FEELINGS = ("좋아하", "싫어하", "모르", "놀라", "지치", "다치")
_MAX_REASON_WORDS = 10


def why_questions(words: list[Word]) -> Iterator[Draft]:
    if is_conditional(words):
        return
    for end in range(len(words) - 1):
        if (start := _reason_start(words, end)) is None or end - start >= _MAX_REASON_WORDS:
            continue
        before, effect = words[:start], without_connectives(words[end + 1 :])
        # The reason may belong to a relative clause, and not to the main verb.
        if any(embeds(word) and word.has("VV", "XSV") for word in without_modal(effect)):
            continue
        if (
            count_clause_ends(effect)
            or count_clause_ends(words, 0, start)
            or effect[0].first.form == "안"
        ):
            continue
        subject = find_subject(effect)
        if subject is not None and is_topic(effect[subject]):
            if before:
                continue
            before, effect = effect[: subject + 1], effect[subject + 1 :]
        elif subject is None and find_subject([*before, words[-1]]) is None:
            continue
        if before and has_other_topic(effect):
            continue
        reason = words[start : end + 1]
        if before and has_inner_subject([*reason, words[-1]]) and subject is not None:
            continue
        merit = -0.5 * (reason[-1].last.form == "어서")
        yield Draft("why", [*before, _WHY, *effect], _without_case(reason), merit)


def _reason_start(words: list[Word], end: int) -> int | None:
    word, previous = words[end], words[end - 1] if end else Word("")
    is_cause = word.text in ("때문에", "덕분에", "탓에") or (
        word.text in ("인해", "인하여") and previous.tail in ("로", "으로")
    )
    if is_cause and previous.is_nominal and not previous.is_predicate:
        start = phrase_start(words, end - 1)
        return None if is_modified(words, start) else start
    is_purpose = word.text in ("위해", "위하여", "위해서") and previous.last.tag == "ETN"
    # After an action, -어서 more often means "and then".
    is_state = (
        word.has("VA", "XSA", "VC") or word.first.form in _FEELINGS or previous.last.tag == "JKS"
    )
    is_because = word.last.form in ("므로", "으므로") or (word.last.form == "어서" and is_state)
    if not (end and (is_cause or is_purpose or is_because)):
        return None
    subject = find_subject(words[: end + 1])
    is_shared = subject is not None and (is_purpose or is_topic(words[subject]))
    start = subject + 1 if subject is not None and is_shared else 0
    return None if count_clause_ends(words, start, end) or start >= end else start


def _without_case(reason: list[Word]) -> list[Word]:
    """폭우로 인해 gives 폭우. A verb's ending stays."""
    if reason[-1].text.startswith("인"):
        return reason[:-1]
    last = reason[-1]
    if last.offsets and last.has("VCP"):
        return [
            *reason[:-1],
            replace(last, offsets=(last.offsets[0], last.offsets[1] + len(last.tail))),
        ]
    return reason
