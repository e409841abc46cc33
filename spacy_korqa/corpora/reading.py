"""From files in any format to checked reference docs."""

from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..inputs.gold import set_gold_questions
from ..text.docs import covering_span
from .answers import without_particles
from .entities import checked_marks
from .finding import find_files
from .formats import READERS, detect_format
from .labels import LabelRules
from .log import Log, describe
from .records import Mark, Record
from .references import Reference, reference_doc
from .sources import Source


def read_corpus(
    path: Path,
    vocab: Vocab,
    *,
    format: str | None = None,
    offsets: str | None = None,
    rules: LabelRules | None = None,
    trim_particles: bool = False,
    translated: bool = False,
    log: Log | None = None,
) -> list[Reference]:
    """Read a file, folder or archive to its end, and then raise its faults, unless `log` skips."""
    if format is not None and format.lower() not in READERS:
        raise ValueError(f"The format {format!r} is not one of {', '.join(READERS)}.")
    if offsets not in (None, "chars", "utf16"):
        raise ValueError(f"Offsets count chars or utf16, not {offsets!r}.")
    rules, log = rules or LabelRules(), log or Log()
    references = []
    given: set[str] = set()
    for file, data in find_files(path, log):
        source = Source(file, data, log, vocab, offsets, translated)
        name = format.lower() if format else detect_format(source)
        if translated and name != "squad":
            raise ValueError(f"--translated is for SQuAD's format, and {file} is {name}.")
        log.formats[name] += 1
        for record in READERS[name](source):
            with source.example(record.line):
                given.update(mark.label for mark in record.marks or ())
                marks = checked_marks(record.text, rules.apply(record.marks or (), log), log)
                if not record.text.strip():
                    source.count("empty texts left out")
                    continue
                if trim_particles and record.questions:
                    questions = without_particles(record.text, record.questions)
                    record = record._replace(questions=questions)
                references.append(
                    Reference(_doc(vocab, record, marks), record.article or record.text)
                )
                log.labels.update(mark.label for mark in marks)
    log.stop_at_faults()
    if not references:
        found = f"{describe(log.counts)}\n{log.list_faults()}".strip()
        raise ValueError(f"{path} holds no examples. {found}".strip())
    if rules.only and not log.labels:
        raise ValueError(
            f"No entity has a label among {', '.join(rules.only)}. "
            f"{path} has: {', '.join(sorted(given))}."
        )
    return references


def _doc(vocab: Vocab, record: Record, marks: list[Mark]) -> Doc:
    cuts = (cut for mark in marks for cut in (mark.start, mark.end))
    doc = record.doc or reference_doc(vocab, record.text, cuts)
    if record.marks is not None:
        # A stored `Doc` may be labelled only in part, and the rest must stay unlabelled.
        missing = [doc[t.i : t.i + 1] for t in record.doc or () if not t.ent_iob]
        ents = [covering_span(doc, mark.start, mark.end, label=mark.label) for mark in marks]
        doc.set_ents(ents, missing=missing, default="missing" if record.is_partial else "outside")
    if record.questions is not None:
        set_gold_questions(doc, record.questions)
    return doc
