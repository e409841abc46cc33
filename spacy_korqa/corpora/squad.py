"""SQuAD's JSON, which KorQuAD and KLUE-MRC use too."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..inputs.gold import GoldQuestion
from .json_values import JsonObject, json_objects
from .log import Fault
from .offsets import composed, whole_number
from .records import Record
from .sources import Source
from .translated import find_again


def read_squad(source: Source) -> Iterator[Record]:
    for content in json_objects(source):
        with source.example(content.line):
            for article in content.objects("data"):
                with source.example(article.line):
                    yield from _article(source, article)


def _article(source: Source, article: JsonObject) -> Iterator[Record]:
    title = str(article.get("title") or "")
    for paragraph in article.objects("paragraphs"):
        with source.example(paragraph.line):
            passage, entries = paragraph.field("context", str), paragraph.objects("qas")
            if composed(passage) != passage and (
                source.is_translated or not all(_fits(passage, e) for e in entries)
            ):
                passage = composed(passage)
            questions = []
            for entry in entries:
                with source.example(entry.line):
                    if not source.is_translated:
                        questions.append(_question(passage, entry))
                    elif question := _translated_question(source, passage, entry):
                        questions.append(question)
            yield Record(passage, paragraph.line, questions=questions, article=title)


def _fits(passage: str, entry: JsonObject) -> bool:
    try:
        _question(passage, entry)
    except Fault:
        return False
    return True


def _question(passage: str, entry: JsonObject) -> GoldQuestion:
    with _naming(entry):
        question, answers = _fields(entry)
        return GoldQuestion(question, tuple(_answer(passage, answer) for answer in answers))


def _translated_question(source: Source, passage: str, entry: JsonObject) -> GoldQuestion | None:
    """One whose answer is lost is left out, since it would teach that there is none."""
    with _naming(entry):
        question, answers = _fields(entry)
        texts = [composed(answer.field("text", str)) for answer in answers]
    found = [each for text in texts if (each := find_again(passage, question, text))]
    found.sort(key=lambda each: not each.is_exact)
    if found:
        source.count(f"answers found again{'' if found[0].is_exact else ', in other words'}")
    elif texts:
        source.count("questions left out, as their answer was not found")
        return None
    return GoldQuestion(question, tuple(dict.fromkeys((each.start, each.end) for each in found)))


def _fields(entry: JsonObject) -> tuple[str, list[JsonObject]]:
    question = entry.field("question", str)
    if not question.strip():
        raise Fault("the question is empty.")
    is_impossible = str(entry.get("is_impossible")).lower() in ("true", "1")
    return question, [] if is_impossible else entry.objects("answers")


@contextmanager
def _naming(entry: JsonObject) -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        # These files are often one long line, so the line alone would not find the question.
        name = entry.get("id") or entry.get("guid") or entry.get("question")
        raise Fault(f"question {name!r}: {fault}", fault.line) from None


def _answer(passage: str, answer: JsonObject) -> tuple[int, int]:
    text = answer.field("text", str)
    start = whole_number(answer.get("answer_start"), "answer_start")
    for form in (text, composed(text)):
        if form.strip() and passage.startswith(form, start):
            return start, start + len(form)
    raise Fault(
        f"expected the answer {text!r} at character {start}, "
        f"where the passage has {passage[start : start + len(text)]!r}.",
        answer.line,
    )
