"""Print the entities of a text, and the answers to questions about it."""

import argparse
import sys
from pathlib import Path

import spacy

from spacy_korqa.text.files import read_text

ARTICLE = Path(__file__).parent.parent / "assets" / "samples" / "article.txt"
QUESTIONS = [
    "누가 서점을 열었나요?",
    "서점의 이름은 무엇인가요?",
    "독서 모임의 회원은 몇 명인가요?",
    "화성의 위성은 몇 개인가요?",
]


def show(text: str, questions: list[str]) -> None:
    nlp = spacy.load("ko_korqa")
    doc = nlp(text)
    print("Entities" if doc.ents else "No entities.")
    for ent in doc.ents:
        offsets = f"{ent.start_char}:{ent.end_char}"
        print(f"  {ent.label_}  {ent._.score:.2f}  {offsets:<9}  {' '.join(ent.text.split())}")
    for question in questions:
        print(f"\n{question}")
        if answer := doc._.answer(question):
            print(f"  {answer.text}  ({answer.score:.2f}, {answer.start_char}:{answer.end_char})")
        else:
            print("  The text does not say.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", default="", help="a text file; by default, a bundled one")
    parser.add_argument("--question", default="")
    args = parser.parse_args()
    try:
        text = read_text(Path(args.file or ARTICLE).expanduser())
        if not args.file:
            print(text)
        show(text, [args.question] if args.question else [] if args.file else QUESTIONS)
    except (OSError, ValueError) as error:
        sys.exit(f"demo: {error}")


if __name__ == "__main__":
    main()
