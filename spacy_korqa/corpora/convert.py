"""Corpus files to `.spacy` files."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..inputs.gold import gold_questions
from .klue import read_klue
from .references import Reference, is_held_out
from .squad import read_squad


def read_corpus(path: Path, vocab: Vocab, *, trim_particles: bool = False) -> list[Reference]:
    """Read KLUE-NER's `.tsv` or SQuAD's `.json`, either of which may be gzipped."""
    name = path.name.lower().removesuffix(".gz")
    references: Iterable[Reference]
    if name.endswith(".tsv"):
        references = read_klue(path, vocab)
    elif name.endswith(".json"):
        references = read_squad(path, vocab, trim_particles=trim_particles)
    else:
        raise ValueError(f"{path}: expected KLUE-NER's .tsv or SQuAD's .json, plain or gzipped.")
    if not (references := list(references)):
        raise ValueError(f"{path} holds no examples.")
    return references


def convert(
    source: Path,
    output: Path,
    *,
    dev: Path | None = None,
    dev_share: float = 0.0,
    trim_particles: bool = False,
    exclude: Path | None = None,
) -> dict[Path, Counter[str]]:
    """Write `output`, less a share of the articles for `dev`, and less the texts in `exclude`.

    Returns what each file holds.
    """
    paths = [output] if dev is None else [output, dev]
    if any(path.suffix != ".spacy" for path in paths) or output == dev:
        raise ValueError("Each output needs a name of its own that ends in .spacy.")
    bins = {path: DocBin(["ORTH", "ENT_IOB", "ENT_TYPE"], store_user_data=True) for path in paths}
    counts: dict[Path, Counter[str]] = {path: Counter() for path in paths}
    excluded = {_letters(doc) for doc, _ in read_corpus(exclude, Vocab())} if exclude else set()
    for doc, article in read_corpus(source, Vocab(), trim_particles=trim_particles):
        if excluded and _letters(doc) in excluded:
            counts[output]["texts excluded"] += 1
            continue
        path = dev if dev and is_held_out(article, dev_share) else output
        bins[path].add(doc)
        counts[path].update(texts=1, entities=len(doc.ents), questions=len(gold_questions(doc)))
    for path, docs in bins.items():
        if not len(docs):
            raise ValueError(
                f"{path} would be empty: {source} has too few articles for this share."
            )
    for path, docs in bins.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        docs.to_disk(path)
    return counts


def _letters(doc: Doc) -> str:
    return "".join(doc.text.split())
