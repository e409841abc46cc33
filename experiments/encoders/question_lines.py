"""Write the questions of a SQuAD file, one a line. XQuAD's are then parallel text."""

import argparse
from pathlib import Path

from spacy.vocab import Vocab

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.inputs.gold import gold_questions

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("squad", type=Path)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    asked = (each for doc in read_references(args.squad, Vocab()) for each in gold_questions(doc))
    args.output.parent.mkdir(parents=True, exist_ok=True)
    args.output.write_text("".join(f"{' '.join(each.text.split())}\n" for each in asked), "utf-8")
