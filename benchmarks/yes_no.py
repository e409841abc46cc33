"""Score `doc._.answer` on a KoBEST BoolQ file."""

import argparse
from pathlib import Path

import spacy

from spacy_korqa.text.files import read_lines

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boolq", type=Path)
    parser.add_argument("--model", default="ko_korqa")
    args = parser.parse_args()
    nlp = spacy.load(args.model, exclude=["korqa_ner"])
    rows = [line.split("\t") for line in read_lines(args.boolq)[1:] if line]
    right = [
        (answer.text == "예") == (label.strip().lower() == "true")
        for _, text, question, label in rows
        if (answer := nlp(text)._.answer(question)) and answer.kind == "yes_no"
    ]
    print(f"{len(right)} of {len(rows)} items answered, {sum(right)} of them rightly")
