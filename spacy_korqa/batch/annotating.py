"""Annotate one batch of rows. One process and Ray's actors both run this."""

from collections.abc import Generator
from typing import NamedTuple

from spacy.language import Language

from ..plain.results import Json, plain_answer, plain_entities
from ..qa.component import find_answerer
from ..text.normalize import normalize
from .fields import Fields
from .job import Batch, Job, Position
from .rows import parse, text_and_question, with_field

Asked = tuple[str, str]  # a text, and its question or else ""
_HARMLESS_TEXT = "서울에 갔다."


class Annotated(NamedTuple):
    shard: int
    rows: int
    data: bytes  # a line of JSON for each row
    faults: list[tuple[int, str]]  # by line


def annotate_here(nlp: Language, job: Job, start: Position) -> Generator[Annotated, None, None]:
    return (annotate_batch(nlp, batch, job.fields) for batch in job.batches(start))


def annotate_batch(nlp: Language, batch: Batch, fields: Fields) -> Annotated:
    sources, added, asked = dict[int, str](), dict[int, Json](), dict[int, Asked]()
    for i, row in enumerate(batch.rows):
        try:
            values = parse(row, fields)
            sources[i] = row.source
            asked[i] = _checked(nlp, *text_and_question(row, values, fields))
        except ValueError as error:
            added[i] = {"error": str(error)}
    added |= zip(asked, _results(nlp, list(asked.values())), strict=True)

    lines, faults = [], []
    for i, row in enumerate(batch.rows):
        if "error" in added[i]:
            faults.append((row.line, added[i]["error"]))
            added[i] |= {"line": row.line} | ({} if i in sources else {"raw": row.source})
        lines.append(with_field(sources.get(i, "{}"), fields.added, added[i]))
    return Annotated(batch.shard, len(lines), b"".join(lines), faults)


def _checked(nlp: Language, text: str, question: str) -> Asked:
    """Finds the usual faults early, since one in the pipeline costs a second pass."""
    if len(text) > nlp.max_length:
        raise ValueError(f"the text has {len(text):,} characters, of {nlp.max_length:,} at most.")
    for name, value in (("text", text), ("question", question)):
        try:
            value.encode()
        except UnicodeEncodeError as error:
            raise ValueError(
                f"the {name} has half of an emoji (a lone surrogate) at character {error.start}."
            ) from None
    return text, question if normalize(question).text else ""


def _results(nlp: Language, asked: list[Asked]) -> list[Json]:
    """A row that the pipeline fails on gets an error. A pipeline that fails on any row raises."""
    if any(question for _, question in asked):
        find_answerer(nlp)
    try:
        return _analyse(nlp, asked)
    except MemoryError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split()) or type(error).__name__
    if len(asked) > 1:
        return [result for each in asked for result in _results(nlp, [each])]
    _analyse(nlp, [(_HARMLESS_TEXT, "")])
    return [{"error": cause}]


def _analyse(nlp: Language, asked: list[Asked]) -> list[Json]:
    # The zone frees the words that these texts add to the vocabulary. No Doc may outlive it, so
    # `pipe` must end inside it.
    with nlp.memory_zone():
        texts = dict.fromkeys(text for text, _ in asked)
        docs, entities = {}, {}
        for text, doc in zip(texts, nlp.pipe(texts), strict=True):
            docs[text], entities[text] = doc, plain_entities(doc)
        results: list[Json] = [{"entities": entities[text]} for text, _ in asked]
        if pairs := {i: (docs[text], q) for i, (text, q) in enumerate(asked) if q}:
            for i, answer in zip(
                pairs, find_answerer(nlp).answer_many(pairs.values()), strict=True
            ):
                results[i]["answer"] = plain_answer(answer)
        return results
