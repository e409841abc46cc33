"""Score the rows of one table, each in its run's `evaluation.json`, and print the table."""

import argparse
from pathlib import Path

import spacy

from spacy_korqa.cli.results import compare
from spacy_korqa.evaluation.evaluate import evaluate
from spacy_korqa.reports.output import write_output
from spacy_korqa.training.export import export
from spacy_korqa.training.vector_cache import caching_vectors


def score(table: Path, row: str, corpus: Path, *, int8: bool) -> Path:
    """The last step is scored, so that nothing is chosen on the corpus.

    A row such as `lan:viterbi` scores the row before it again, with that decoding.
    """
    name, _, decoding = row.partition(":")
    model = table / name / ("int8" if int8 else "model-last")
    if int8 and not decoding:
        export([table / name / "model-last"], model)
    nlp = spacy.load(model, config={"components.korqa_ner.decoding": decoding} if decoding else {})
    with caching_vectors(nlp, None if int8 else table / "vectors.sqlite"):
        evaluation = evaluate(nlp, corpus, warm_up=True)
    output = table / f"{name}-{decoding}.json" if decoding else table / name / "evaluation.json"
    write_output(evaluation, {"model": str(model), "corpus": str(corpus), "limit": 0}, output)
    return output if decoding else table / name


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="the folder of the runs")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("rows", nargs="+")
    parser.add_argument("--int8", action="store_true", help="score and time exports, not the cache")
    args = parser.parse_args()
    scored = [score(args.table, row, args.corpus, int8=args.int8) for row in args.rows]
    compare(scored, markdown=True)
