"""Corpus files to `.spacy` files."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..inputs.gold import gold_questions
from ..text.replacing import replacing_file
from .reading import read_corpus
from .references import is_held_out

_DEV_SHARE = 0.1


def convert(
    source: Path,
    output: Path,
    *,
    dev: Path | None = None,
    dev_share: float | None = None,
    dev_match: str | None = None,
    exclude: Path | None = None,
    **reading: Any,
) -> dict[Path, Counter[str]]:
    """Write `output`, less some articles for `dev`, and less the texts in `exclude` or `dev`.

    `reading` goes to `read_corpus`. Returns what each file holds.
    """
    paths = [output] if dev is None else [output, dev]
    _check_outputs(paths, [source] if exclude is None else [source, exclude])
    if dev is None and (dev_share is not None or dev_match is not None):
        raise ValueError("--dev-share and --dev-match need --dev FILE.spacy.")
    is_dev = _dev_rule(dev_share, dev_match)
    docs: dict[Path, list[Doc]] = {path: [] for path in paths}
    for doc, article in read_corpus(source, Vocab(), **reading):
        docs[dev if dev and is_dev(article) else output].append(doc)

    counts: dict[Path, Counter[str]] = {path: Counter(texts=0) for path in paths}

    def leave_out(path: Path, others: list[Doc], why: str) -> None:
        texts = set(map(_letters, others))
        kept = [doc for doc in docs[path] if _letters(doc) not in texts]
        counts[path][why], docs[path] = len(docs[path]) - len(kept), kept

    if exclude:
        tests = [doc for doc, _ in read_corpus(exclude, Vocab())]
        for path in paths:
            leave_out(path, tests, "texts excluded")
    if dev:
        leave_out(output, docs[dev], "texts left out that dev has too")
    for path in paths:
        if not docs[path]:
            raise ValueError(
                f"{path} would be empty: no article of {source} is left for it. "
                "Check --dev-share, --dev-match and --exclude."
            )
        for doc in docs[path]:
            counts[path].update(texts=1, entities=len(doc.ents), questions=len(gold_questions(doc)))
    _write(docs)
    return counts


def _check_outputs(outputs: list[Path], inputs: list[Path]) -> None:
    if len({path.resolve() for path in outputs}) < len(outputs) or any(
        path.suffix != ".spacy" or path.is_dir() for path in outputs
    ):
        raise ValueError("Each output needs a file name of its own that ends in .spacy.")
    for output in outputs:
        for path in inputs:
            # In an input folder, the next conversion would read the output as more data.
            if output.resolve().is_relative_to(path.resolve()):
                raise ValueError(f"{output} would overwrite or add to the input {path}.")


def _dev_rule(share: float | None, pattern: str | None) -> Callable[[str], object]:
    if pattern is None:
        return lambda article: is_held_out(article, _DEV_SHARE if share is None else share)
    if share is not None:
        raise ValueError("Give --dev-share or --dev-match, not both.")
    try:
        return re.compile(pattern).search
    except re.error as error:
        raise ValueError(f"--dev-match {pattern!r} is no regular expression: {error}.") from None


def _write(docs: dict[Path, list[Doc]]) -> None:
    """No file is replaced until all are whole."""
    with ExitStack() as drafts:
        for path, held in docs.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            file = drafts.enter_context(replacing_file(path))
            file.write(DocBin(docs=held, store_user_data=True).to_bytes())


def _letters(doc: Doc) -> str:
    return "".join(doc.text.split())
