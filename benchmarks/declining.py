"""How often `answer` declines a question about another text, and answers one about its own."""

import argparse
import json
import random
from pathlib import Path

import numpy as np
import spacy
from spacy.training import Corpus

from spacy_korqa.inputs.gold import gold_questions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="questions, from `korqa convert`")
    parser.add_argument("--model", default="ko_korqa")
    parser.add_argument("--limit", type=int, default=300, help="passages, one question each")
    args = parser.parse_args()
    nlp = spacy.load(args.model, exclude=["korqa_ner"])
    rng = random.Random(0)
    examples = [each for each in Corpus(args.corpus)(nlp) if gold_questions(each.reference)]
    examples = rng.sample(examples, min(args.limit, len(examples)))
    docs = [nlp(example.predicted) for example in examples]
    questions = [rng.choice(gold_questions(example.reference)).text for example in examples]

    def best_scores(shift: int) -> np.ndarray:
        asked = zip(docs[shift:] + docs[:shift], questions, strict=True)
        return np.array([doc._.answers(question, k=1)[0].score for doc, question in asked])

    own, other = best_scores(0), best_scores(1)
    thresholds = {
        "as shipped": nlp.config["components"]["korqa_qa"]["threshold"],
        "answering 85%": np.quantile(own, 0.15, method="lower"),
    }
    for name, threshold in thresholds.items():
        answered, declined = (own >= threshold).mean(), (other < threshold).mean()
        shares = {"threshold": threshold, "own answered": answered, "other declined": declined}
        print(json.dumps({name: {key: round(float(value), 3) for key, value in shares.items()}}))


if __name__ == "__main__":
    main()
