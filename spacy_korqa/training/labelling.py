"""Let a large recognizer label plain text, for a small one to learn from."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..corpora.labelled import read_references
from ..corpora.records import Mark
from ..corpora.references import labelled_doc
from ..plain.meter import Meter
from ..text.analysis import Analysis
from ..text.batching import sized_batches
from ..text.files import split_lines
from ..text.replacing import replace_file
from .raw_text import as_model_reads, describe_unread, highest_ranked, read_paragraphs

_FILE_CHARS = 100_000
# A text ends with the sentence that reaches this, so some have one sentence and some several.
_TEXT_CHARS = 60


def label(teacher: Language, source: Path, output: Path, *, chars: int) -> int:
    """Write an even sample of `source` as `.spacy` files, and give the characters in them.

    Files that are already there stay, so a killed run goes on.
    """
    if not any("doc.ents" in teacher.get_pipe_meta(name).assigns for name in teacher.pipe_names):
        raise ValueError(f"The teacher needs a recognizer, and has only {teacher.pipe_names}.")
    if output.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{output} would add to the input {source}. Choose another folder.")
    if unread := describe_unread(source):
        print(f"{source}: {unread}")
    batches = sized_batches(_sample(source, chars), len, total=_FILE_CHARS)
    identity = str(zlib.crc32(teacher.to_bytes(exclude=["vocab"])))
    files = {
        output / f"{i:04}-{_checksum(identity, *batch):08x}.spacy": batch
        for i, batch in enumerate(batches)
    }
    if others := sorted(set(output.glob("[!.]*")) - files.keys()):
        raise ValueError(
            f"{others[0]} is not from this teacher, text and --chars. "
            f"Choose another folder, or delete {output}."
        )
    output.mkdir(parents=True, exist_ok=True)
    with Meter("Labelling", len(files)) as meter:
        for path, batch in files.items():
            if not path.exists():
                replace_file(path, DocBin(docs=_labelled(teacher, batch)).to_bytes())
            meter.update(advance=1)
    return sum(len(paragraph) for batch in files.values() for paragraph in batch)


def _sample(source: Path, chars: int) -> Iterable[str]:
    # Ranked by its text alone, a line that closes every article could fill the sample.
    sample = highest_ranked(
        enumerate(_paragraphs(source)),
        chars,
        rank=lambda each: _checksum(*map(str, each)),
        size=lambda each: len(each[1]),
    )
    return dict.fromkeys(paragraph for _, paragraph in sample)


def _paragraphs(source: Path) -> Iterable[str]:
    if source.suffix != ".spacy":
        return read_paragraphs(source)
    lines = (line for doc in read_references(source, Vocab()) for line in split_lines(doc.text))
    return filter(None, map(as_model_reads, lines))


def _labelled(teacher: Language, paragraphs: list[str]) -> Iterator[Doc]:
    """The teacher reads each sentence alone, as in most labelled corpora."""
    texts = [
        sentences
        for paragraph in paragraphs
        for sentences in sized_batches(_sentences(paragraph), len, total=_TEXT_CHARS)
    ]
    read = teacher.pipe(sentence for sentences in texts for sentence in sentences)
    vocab = Vocab()
    for sentences in texts:
        marks, offset = [], 0
        for sentence, doc in zip(sentences, islice(read, len(sentences)), strict=True):
            marks += [Mark(offset + e.start_char, offset + e.end_char, e.label_) for e in doc.ents]
            offset += len(sentence)
        yield labelled_doc(vocab, "".join(sentences).rstrip(), marks)


def _sentences(paragraph: str) -> list[str]:
    analysis = Analysis.from_text(paragraph)
    edges = sorted({0, *analysis.sentence_starts.tolist(), len(analysis.text)})
    return [analysis.text[start:end] for start, end in pairwise(edges)]


def _checksum(*texts: str) -> int:
    return zlib.crc32("\n".join(texts).encode())
