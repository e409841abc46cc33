"""Run `korqa ents` and `korqa ask` on a text, in one process so that they start only once."""

import argparse
import os
import sys
from pathlib import Path

from spacy_korqa.cli import app
from spacy_korqa.cli.status import TROUBLE

ARTICLE = Path(__file__).parent.parent / "assets" / "samples" / "article.txt"
QUESTIONS = [
    "누가 서점을 열었나요?",
    "서점의 이름은 무엇인가요?",
    "독서 모임의 회원은 몇 명인가요?",
    "화성의 위성은 몇 개인가요?",
]


def korqa(command: str, *arguments: str) -> None:
    if app([command, "--", *arguments], standalone_mode=False) >= TROUBLE:
        sys.exit(TROUBLE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", default="", help="by default, a bundled text")
    parser.add_argument("--question", default="")
    args = parser.parse_args()
    file = str(Path(args.file).expanduser()) if args.file else os.path.relpath(ARTICLE)
    if not args.file:
        print(ARTICLE.read_text("utf-8"))
    korqa("ents", file)
    for question in [args.question] if args.question else [] if args.file else QUESTIONS:
        print(f"\n{question}", flush=True)
        korqa("ask", question, file)


if __name__ == "__main__":
    main()
