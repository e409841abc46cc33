"""`korqa annotate` against `nlp.pipe`, its memory, and its rate on Ray. Use an idle machine."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spacy_korqa.text.files import read_text_fields

PIPE = """
import json, sys, spacy
with open(sys.argv[2], encoding="utf-8") as lines:
    for doc in spacy.load(sys.argv[1]).pipe(json.loads(line)["text"] for line in lines):
        pass
"""
SENTENCE_END = re.compile(r"(?<=다\.)\s+|\n")
FEWEST_CHARS = 10
START_ROWS_PER_CORE = 4


class Run(NamedTuple):
    rows: int
    seconds: float
    peak_mb: int

    def rate_after(self, start: "Run") -> float:
        """Rows a second, without the time that it takes to start."""
        return (self.rows - start.rows) / (self.seconds - start.seconds)


def write_rows(corpus: Path, count: int, path: Path, longest: int | None) -> int:
    """Returns their characters. No sentence comes twice in an article, where it would be free."""
    articles = (dict.fromkeys(SENTENCE_END.split(text)) for text in read_text_fields(corpus))
    sentences = (each[:longest] for one in articles for each in one if len(each) >= FEWEST_CHARS)
    rows = chars = 0
    with path.open("w", encoding="utf-8") as file:
        for rows, text in enumerate(islice(sentences, count), start=1):
            print(json.dumps({"id": rows, "text": text}, ensure_ascii=False), file=file)
            chars += len(text)
    if rows < count:
        raise ValueError(f"{corpus} has only {rows} sentences.")
    return chars


def measure(rows: int, *args: object) -> Run:
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, args)]) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"This failed: {args}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(rows, time.perf_counter() - started, round(peak / 1e6))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="Wikipedia as JSONL, an article in each `text`")
    parser.add_argument("--model", default="ko_korqa")
    parser.add_argument("--rows", type=int, default=10_000, help="to compare with nlp.pipe")
    parser.add_argument("--chars", type=int, help="cut each row to this, for a quicker run")
    parser.add_argument("--rounds", type=int, default=3, help="in which the two take turns")
    parser.add_argument("--memory-rows", type=int, nargs="*", default=[10_000, 100_000])
    parser.add_argument("--ray-rows", type=int, default=20_000, help="0 leaves Ray out")
    parser.add_argument("--cores", type=int, default=os.cpu_count(), help="Ray's actors")
    args = parser.parse_args()
    few = START_ROWS_PER_CORE * args.cores

    with tempfile.TemporaryDirectory() as folder:
        sizes = {few, args.rows, args.ray_rows, *args.memory_rows}
        files = {size: Path(folder, f"{size}.jsonl") for size in sizes}
        chars = {
            size: write_rows(args.corpus, size, path, args.chars) for size, path in files.items()
        }

        def pipe(rows: int) -> Run:
            return measure(rows, "-c", PIPE, args.model, files[rows])

        def annotate(rows: int, *options: object) -> Run:
            output = Path(tempfile.mkdtemp(dir=folder), "out.jsonl")
            command = ["annotate", files[rows], output, "--model", args.model, *options]
            return measure(rows, "-m", "spacy_korqa", *command)

        for _ in range(args.rounds):
            piped, annotated = (run(args.rows).rate_after(run(few)) for run in (pipe, annotate))
            rates = {"nlp.pipe": round(piped, 1), "annotate": round(annotated, 1)}
            print(json.dumps({"rows a second": rates, "share": round(annotated / piped, 3)}))
        for rows in args.memory_rows:
            print(json.dumps({"rows": rows, "peak MB": annotate(rows).peak_mb}))
        if rows := args.ray_rows:
            on_ray = ("--ray", "--workers", args.cores)
            # In batches of one, so that each actor has to start.
            start = annotate(few, *on_ray, "--batch-size", 1)
            per_core = annotate(rows, *on_ray).rate_after(start) / args.cores
            figures = {
                "rows a second per core": round(per_core, 1),
                "characters a second per core": round(per_core * chars[rows] / rows),
                "seconds to start": round(start.seconds, 1),
            }
            print(json.dumps({"on Ray": figures}))


if __name__ == "__main__":
    main()
