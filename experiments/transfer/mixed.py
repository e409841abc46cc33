"""Score a pipeline on the same texts in Korean, with English mixed in, and romanised.

The texts and their labels were written for this project by a language model. `{한국어|English}`
gives a phrase both ways, and `<이름:PS>` marks an entity.
"""

import argparse
import csv
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any

import srsly

from spacy_korqa.cli.results import evaluate
from spacy_korqa.corpora.inline import labels_in, parse_marks

_BOTH_WAYS = re.compile(r"\{(.*?)\|(.*?)\}")


def korean(text: str) -> str:
    return _BOTH_WAYS.sub(r"\1", text)


def mixed(text: str) -> str:
    return _BOTH_WAYS.sub(r"\2", text)


def romanised(text: str) -> str:
    """Unicode names a syllable by its letters, as in HANGUL SYLLABLE HAN."""
    return re.sub(
        "[가-힣]", lambda char: unicodedata.name(char[0]).split()[-1].lower(), mixed(text)
    )


def write_corpus(rows: list[Any], form: Callable[[str], str], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    marked = [form(row["text"]) for row in rows]
    (folder / "entities.txt").write_text("\n".join(marked), "utf-8")
    with (folder / "questions.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["passage", "question", "answer"])
        for row, line in zip(rows, marked, strict=True):
            passage, _ = parse_marks(line, labels_in(line))
            writer.writerows([passage, *map(form, pair)] for pair in row["answers"].items())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path)
    parser.add_argument("folder", type=Path, help="for the three corpora")
    parser.add_argument("--model", default="ko_korqa")
    args = parser.parse_args()
    for form in (korean, mixed, romanised):
        print(f"\n# {form.__name__}")
        write_corpus(list(srsly.read_jsonl(args.texts)), form, args.folder / form.__name__)
        evaluate(args.model, args.folder / form.__name__)
