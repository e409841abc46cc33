"""Commands that read texts: entities, answers, questions and collections."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..documents import Document
from ..plain.escaping import escaped
from ..plain.meter import Meter
from . import display
from .collecting import check_destination, collect, read_texts
from .options import DEFAULT_MODEL, Encoding, Model
from .sources import STDIN, find_files, is_saved_collection, name_of, read_source
from .startup import start_pipeline
from .status import exit_status

if TYPE_CHECKING:
    from ..qa.collection import Collection

app = typer.Typer()

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, an object a line.")]
_FORMATS = "Text, PDF, DOCX, HWPX or HWP; - is standard input."


@app.command()
def ents(
    files: Annotated[list[str] | None, typer.Argument(help=f"Files or folders. {_FORMATS}")] = None,
    model: Model = DEFAULT_MODEL,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """List the entities in files, or in standard input."""
    with exit_status() as outcome:
        found, meter = find_files(files or [STDIN], outcome), Meter()
        for number, file in enumerate(found, start=1):
            if (document := read_source(file, encoding, outcome)) is None:
                continue
            nlp, name = start_pipeline(model), name_of(file)
            from ..plain.results import plain_entities

            meter.update(f"{number}/{len(found)} {name}")
            with meter:
                doc = nlp(document.text)
            if doc.text.strip() and not doc.has_annotation("ENT_IOB"):
                raise ValueError(f"{model} finds no entities: it has {nlp.pipe_names}.")
            entities = [_with_page(entity, document) for entity in plain_entities(doc)]
            if as_json:
                display.print_json({"file": name, "entities": entities})
            else:
                display.print_entities(name, entities)
            outcome.has_found |= bool(entities)


@app.command()
def ask(
    question: Annotated[str, typer.Argument(help="In Korean.")],
    files: Annotated[
        list[str], typer.Argument(help=f"Files, folders or saved collections. {_FORMATS}")
    ],
    model: Model = DEFAULT_MODEL,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Answer a question, and show the answer in its sentence. Exits with 1 if no text says."""
    with exit_status() as outcome:
        saved = list(filter(is_saved_collection, files))
        texts = read_texts([file for file in files if file not in saved], encoding, outcome)
        if not saved and not texts:
            return
        nlp = start_pipeline(model)
        from ..qa.collection import Collection

        collections = [collect(nlp, texts)] if texts else []
        with Meter("Answering"):
            collections += [Collection.from_disk(nlp, folder) for folder in saved]
            answers = filter(None, (_answer_from(each, question) for each in collections))
            best = max(answers, key=lambda answer: answer["score"], default=None)
        if as_json:
            display.print_json({"question": question, "answer": best})
        elif best:
            display.print_answer(best)
        else:
            display.print_message("The text does not say.")
        outcome.has_found = best is not None


@app.command()
def questions(
    file: Annotated[str, typer.Argument(help=_FORMATS)],
    number: Annotated[int, typer.Option("--number", "-n", min=1, help="The most to write.")] = 5,
    model: Model = DEFAULT_MODEL,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Write questions about a file, each with its answer."""
    with exit_status() as outcome:
        if (document := read_source(file, encoding, outcome)) is None:
            return
        nlp, name = start_pipeline(model), name_of(file)
        from ..plain.results import plain_questions
        from ..qa.component import find_answerer

        with Meter(name):
            written = plain_questions(find_answerer(nlp).questions(nlp(document.text), number))
        for question in written:
            question["answer"] = _with_page(question["answer"], document)
        if as_json:
            display.print_json({"file": name, "questions": written})
        elif written:
            display.print_questions(name, written)
        else:
            display.print_message(f"{name} has no sentence to ask about.")
        outcome.has_found = bool(written)


@app.command()
def index(
    folder: Annotated[str, typer.Argument(help="Every file under it is read.")],
    out: Annotated[Path, typer.Argument(help="A new or empty folder, or an earlier collection.")],
    model: Model = DEFAULT_MODEL,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Save a folder's texts as a collection, which `ask` need not read again."""
    with exit_status() as outcome:
        check_destination(out)
        if not (texts := read_texts([folder], encoding, outcome)):
            return
        collection, name = collect(start_pipeline(model), texts), name_of(str(out))
        with Meter("Saving"):
            collection.to_disk(out)
        if as_json:
            display.print_json({"collection": name, "files": list(texts)})
        else:
            count = f"{len(texts):,} file{'s' * (len(texts) > 1)}"
            print(f"Saved {count} to {escaped(name)}")
        outcome.has_found = True


def _answer_from(collection: "Collection", question: str) -> display.Json | None:
    from ..plain.results import plain_answer

    answer = collection.answer(question)
    if answer is None:
        return None
    plain = plain_answer(answer)
    assert plain is not None and answer.source is not None
    return {"file": str(answer.source)} | _with_page(plain, Document(collection[answer.source]))


def _with_page(span: display.Json, document: Document) -> display.Json:
    return span | {"page": document.page_at(span["start_char"])}
