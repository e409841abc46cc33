"""Score the rows of one table, each in its run's `evaluation.json`, and print the table."""

import argparse
from pathlib import Path

import spacy

from spacy_korqa.cli.results import compare
from spacy_korqa.evaluation.evaluate import evaluate
from spacy_korqa.reports.output import write_output
from spacy_korqa.training.export import export
from spacy_korqa.training.vector_cache import caching_vectors


def score(run: Path, corpus: Path, *, int8: bool) -> None:
    """The last step is scored, so that nothing is chosen on the corpus."""
    model = run / "model-last"
    if int8:
        export([model], model := run / "int8")
    nlp = spacy.load(model)
    with caching_vectors(nlp, None if int8 else run.parent / "vectors.sqlite"):
        evaluation = evaluate(nlp, corpus, warm_up=True)
    about = {"model": str(model), "corpus": str(corpus), "limit": 0}
    write_output(evaluation, about, run / "evaluation.json")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="the folder of the runs")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("rows", nargs="+")
    parser.add_argument("--int8", action="store_true", help="score and time exports, not the cache")
    args = parser.parse_args()
    runs = [args.table / row for row in args.rows]
    for run in runs:
        score(run, args.corpus, int8=args.int8)
    compare(runs, markdown=True)
