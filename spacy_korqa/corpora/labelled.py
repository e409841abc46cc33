"""Labelled docs and training examples, straight from files in any format."""

from collections.abc import Callable, Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import logger, registry
from spacy.vocab import Vocab

from .log import Log, describe
from .reading import read_corpus


def read_references(path: Path, vocab: Vocab) -> list[Doc]:
    """The labelled docs of a file, folder or archive. A fault raises `ValueError`."""
    try:
        return _read(path, vocab, Log())
    except ValueError as error:
        if " --" not in str(error):
            raise
        raise ValueError(f"{error}\nFor that option, run `korqa convert` on it first.") from None


@registry.readers("korqa.LabelledCorpus.v1")
def create_labelled_corpus(
    path: Path | None,
    limit: int = 0,
    format: str | None = None,
    offsets: str | None = None,
    skip_bad: bool = False,
) -> Callable[[Language], Iterator[Example]]:
    """Read what `korqa convert` reads, with its options. `limit` keeps the first examples."""
    if path is None:
        raise ValueError("korqa.LabelledCorpus.v1 needs a path: pass --paths.train FILE")
    # Training asks again at each epoch and evaluation.
    references: dict[Vocab, list[Doc]] = {}

    def examples(nlp: Language) -> Iterator[Example]:
        if nlp.vocab not in references:
            docs = _read(Path(path), nlp.vocab, Log(skip_bad=skip_bad), format, offsets)
            references[nlp.vocab] = docs[: limit or None]
        for reference in references[nlp.vocab]:
            yield Example(nlp.make_doc(reference.text), reference)

    return examples


def _read(
    path: Path, vocab: Vocab, log: Log, format: str | None = None, offsets: str | None = None
) -> list[Doc]:
    docs = [doc for doc, _ in read_corpus(path, vocab, format=format, offsets=offsets, log=log)]
    if counts := describe(log.counts):
        logger.warning(f"{path}: {counts}\n{log.list_faults()}".strip())
    return docs
