"""Start-up time, then time and peak memory as a text grows. Run it where torch is not installed."""

import argparse
import json
import resource
import sys
import time
from pathlib import Path

QUESTION = "누가 서점을 열었나?"
ANSWERING = " 윤서아는 2021년 5월 부산에서 서점을 열었다."


def report(step: str, started: float) -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    seconds = round(time.perf_counter() - started, 2)
    print(json.dumps({"step": step, "seconds": seconds, "peak MB": round(peak / 1e6)}))
    return time.perf_counter()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="Korean text in UTF-8, repeated if it is short")
    parser.add_argument("--model", default="ko_korqa")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 100_000, 1_000_000])
    args = parser.parse_args()
    text = args.text.read_text("utf-8")

    started = time.perf_counter()
    import spacy

    nlp = spacy.load(args.model)
    doc = nlp(ANSWERING)
    report("start, to the first entities", started)
    doc._.answer(QUESTION)
    started = report("start, to the first answer", started)
    for size in args.sizes:
        doc = nlp((text * (size // len(text) + 1))[: size - len(ANSWERING)] + ANSWERING)
        started = report(f"nlp on {size} characters", started)
        doc._.answer(QUESTION)
        started = report("the first question, which indexes them", started)
        doc._.answer("화성의 위성은 몇 개인가?")
        started = report("a second, which they do not answer", started)


if __name__ == "__main__":
    main()
