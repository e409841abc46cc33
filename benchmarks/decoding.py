"""Time each exported recognizer's network and its decoder apart, on one thread."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import spacy

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.ner.windowed import WindowedText
from spacy_korqa.text.analysis import Analysis

ROUNDS = 3


def fastest(work: Callable[[Any], Any], inputs: Any) -> float:
    seconds = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        work(inputs)
        seconds.append(time.perf_counter() - started)
    return min(seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="the folder of the runs, each with an int8 export")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("rows", nargs="+")
    parser.add_argument("--limit", type=int, default=300)
    args = parser.parse_args()
    print("| Run | Labels | Network, ms a sentence | Decoding, ms a sentence |")
    for row in args.rows:
        nlp = spacy.load(args.table / row / "int8", config={"components.korqa_ner.threads": 1})
        pipe: Any = nlp.get_pipe("korqa_ner")
        texts = [doc.text for doc in read_references(args.corpus, nlp.vocab)[: args.limit]]
        sizes = {"size": pipe.window, "overlap": pipe.overlap}
        cut = [WindowedText(Analysis.from_text(text), pipe.piecer, **sizes) for text in texts]
        windows = [window for text in cut for window in text.windows]
        times = (
            fastest(pipe.model.predict, windows),
            fastest(pipe.decode, pipe.model.predict(windows)),
        )
        network, decoding = (1000 * seconds / len(texts) for seconds in times)
        print(f"| {row} | {len(pipe.labels)} | {network:.2f} | {decoding:.2f} |")
