"""Entity F1 when each sentence is cut into lines, as in text that is copied from a PDF."""

import argparse
import re
import textwrap
from collections.abc import Callable
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_korqa.corpora.labelled import read_references

WIDTH = 20
WRAPPINGS: dict[str, Callable[[str], str]] = {
    "none": str,
    "at spaces": lambda text: textwrap.fill(
        text, WIDTH, break_long_words=False, break_on_hyphens=False
    ),
    "anywhere": lambda text: re.sub(f"(.{{{WIDTH}}}) ?", "\\1\n", text),
}


def entities(doc: Doc) -> set[tuple[int, int, str]]:
    """Offsets count visible characters, which wrapping does not move."""
    text = doc.text
    return {
        (*(len("".join(text[:edge].split())) for edge in (e.start_char, e.end_char)), e.label_)  # type: ignore[misc]
        for e in doc.ents
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model", default="ko_korqa")
    args = parser.parse_args()
    nlp = spacy.load(args.model, exclude=["korqa_qa"])
    references = read_references(args.corpus, nlp.vocab)
    for name, wrap in WRAPPINGS.items():
        docs = nlp.pipe(wrap(doc.text) for doc in references)
        pairs = [(entities(a), entities(b)) for a, b in zip(docs, references, strict=True)]
        f1 = 200 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)
        print(f"{name}: micro F1 {f1:.1f}")
