"""Join the questions of assets/written to their passages, which they name by a checksum."""

import argparse
import csv
import hashlib
from collections import defaultdict
from pathlib import Path

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.inputs.gold import GoldQuestion, set_gold_questions
from spacy_korqa.text.replacing import replace_file


def checksum(passage: str) -> str:
    return hashlib.sha256(passage.encode()).hexdigest()[:10]


def join(questions: Path, passages: Path, output: Path) -> None:
    asked = defaultdict(list)
    with questions.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            answers = ((int(row["start"]), int(row["end"])),) if row["start"] else ()
            asked[row["passage"]].append(GoldQuestion(row["question"], answers))
    total, joined, docs = sum(map(len, asked.values())), 0, DocBin(store_user_data=True)
    for doc in read_references(passages, Vocab()):
        if own := asked.pop(checksum(doc.text), []):
            set_gold_questions(doc, own)
            docs.add(doc)
            joined += len(own)
    if not joined:
        raise SystemExit(f"{passages} has none of the passages of {questions}.")
    output.parent.mkdir(parents=True, exist_ok=True)
    replace_file(output, docs.to_bytes())
    print(f"{output}: {len(docs)} texts, {joined} of {total} questions")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("questions", "passages", "output"):
        parser.add_argument(name, type=Path)
    join(**vars(parser.parse_args()))
