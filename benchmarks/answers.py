"""How well `answer` declines, how true its scores are, and what a collection costs in F1."""

import argparse
import json
import random
import time
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
import spacy
from spacy.language import Language

from spacy_korqa import Answer, Collection
from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.inputs.gold import gold_questions
from spacy_korqa.qa.scorer import character_f1, exact_match, is_right
from spacy_korqa.text.question_types import read_question

BINS = 10


class Item(NamedTuple):
    passage: str
    question: str
    spans: tuple[tuple[int, int], ...]

    @property
    def accepted(self) -> list[str]:
        return [self.passage[start:end] for start, end in self.spans]


def report(**figures: float) -> None:
    print(json.dumps({name: round(float(value), 3) for name, value in figures.items()}), flush=True)


def f1(answers: list[Answer | None], items: list[Item]) -> float:
    pairs = zip(answers, items, strict=True)
    return 100 * fmean(
        max(character_f1(a.text if a else "", g) for g in i.accepted) for a, i in pairs
    )


def calibration_error(scores: np.ndarray, right: np.ndarray) -> float:
    bins = np.minimum(scores * BINS, BINS - 1).astype(int)
    return np.abs(np.bincount(bins, scores - right)).sum() / len(scores)


def auroc(scores: np.ndarray, right: np.ndarray) -> float:
    return (np.sign(scores[right, None] - scores[~right]).mean() + 1) / 2


def best_spans(nlp: Language, asked: list[tuple[str, str]]) -> list[Any]:
    docs = nlp.pipe(text for text, _ in asked)
    pairs = zip(docs, (question for _, question in asked), strict=True)
    pipe: Any = nlp.get_pipe("korqa_qa")
    return [next(iter(ranked), None) for ranked in pipe.answers_many(pairs, k=1)]


def less_the_answer(nlp: Language, item: Item) -> str:
    """Less each sentence that holds the answer's words."""
    sentences = (sentence.text_with_ws for sentence in nlp.make_doc(item.passage).sents)
    return "".join(text for text in sentences if not any(gold in text for gold in item.accepted))


def measure_own(nlp: Language, items: list[Item]) -> list[Any]:
    pipe: Any = nlp.get_pipe("korqa_qa")
    started = time.perf_counter()
    best = best_spans(nlp, [(item.passage, item.question) for item in items])
    per_second = len(items) / (time.perf_counter() - started)
    pairs = [(a.text if a else "", item.accepted) for a, item in zip(best, items, strict=True)]
    exact = np.array(
        [any(exact_match(text, gold) for gold in accepted) for text, accepted in pairs]
    )
    report(questions=len(items), em=100 * exact.mean(), f1=f1(best, items), per_second=per_second)
    given = [
        nlp(item.passage)._.answer(item.question)
        if read_question(item.question, pipe.kiwi).type == "yes_no"
        else pipe.accept([span] if span else [])
        for span, item in zip(best, items, strict=True)
    ]
    report(answered=fmean(map(bool, given)), f1_lost=f1(best, items) - f1(given, items))
    scores = np.array([span.score if span else 0 for span in best])
    right = np.array([is_right(*pair) for pair in pairs])
    report(right=right.mean(), ece=calibration_error(scores, right), auroc=auroc(scores, right))
    report(exact_ece=calibration_error(scores, exact), exact_auroc=auroc(scores, exact))
    return best


def measure_declining(nlp: Language, items: list[Item], own: list[Any]) -> None:
    pipe: Any = nlp.get_pipe("korqa_qa")
    strict = np.quantile([span.score if span else 0 for span in own], 0.15, method="lower")
    others = zip(items[1:] + items[:1], items, strict=True)
    kinds = {
        "other": [(a.passage, b.question) for a, b in others if a.passage != b.passage],
        "less": [(less_the_answer(nlp, item), item.question) for item in items],
    }
    for kind, asked in kinds.items():
        scores = np.array([span.score for span in best_spans(nlp, asked) if span])
        declined = {"default": (scores < pipe.threshold).mean(), "at_85": (scores < strict).mean()}
        report(
            questions=len(scores), **{f"{kind}_{name}": share for name, share in declined.items()}
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="answerable questions, in any format")
    parser.add_argument("--model", default="ko_korqa")
    parser.add_argument("--method", default="reader", choices=["reader", "rules"])
    parser.add_argument("--limit", type=int, default=0, help="questions to score; 0 for all")
    parser.add_argument("--sample", type=int, default=300, help="of those, for the other tests")
    args = parser.parse_args()
    unused = ["korqa_ner"] if args.method == "reader" else []
    nlp = spacy.load(args.model, exclude=unused, config={"components.korqa_qa.method": args.method})
    references = read_references(args.corpus, nlp.vocab)
    items = [Item(doc.text, *question) for doc in references for question in gold_questions(doc)]
    random.Random(0).shuffle(items)
    own = measure_own(nlp, items[: args.limit or None])
    if items := items[: min(args.sample, len(own))]:
        measure_declining(nlp, items, own)
        shelf = Collection(nlp, [doc.text for doc in references])
        found = [next(iter(shelf.answers(item.question, k=1)), None) for item in items]
        report(f1_given_the_passage=f1(own[: len(items)], items), f1_collection=f1(found, items))


if __name__ == "__main__":
    main()
