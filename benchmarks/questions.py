"""Print generated questions to judge, as TSV: text, type, question, answer, score, sentence."""

import argparse
import random
import re
from pathlib import Path

import spacy

from spacy_korqa.text.files import read_text_fields

_WHOLE_SENTENCES = re.compile(r".*[다요]\.", re.DOTALL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help='JSONL, with a "text" in each row')
    parser.add_argument("--model", default="ko_korqa")
    parser.add_argument("--limit", type=int, default=100, help="questions, up to five of a text")
    parser.add_argument("--chars", type=int, default=1000, help="how much of a text to use")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    nlp = spacy.load(args.model)
    texts = [row for row in enumerate(read_text_fields(args.texts)) if len(row[1]) >= args.chars]
    random.Random(args.seed).shuffle(texts)
    left = args.limit
    for number, text in texts:
        opening = _WHOLE_SENTENCES.match(text[: args.chars])
        by_type = nlp(opening[0] if opening else text[: args.chars])._.questions(5)
        asked = [(type, each) for type, questions in by_type.items() for each in questions][:left]
        for type, question in asked:
            answer = question.answer
            row = [number, type, question.text, answer.text, f"{answer.score:.2f}", answer.sent]
            print("\t".join(" ".join(str(cell).split()) for cell in row))
        left -= len(asked)
        if not left:
            break


if __name__ == "__main__":
    main()
