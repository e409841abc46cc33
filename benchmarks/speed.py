"""Time the pipeline and its peers side by side, in one run. Use an idle machine."""

import argparse
import random
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from statistics import mean, median

import spacy
from interfaces import Command, post, post_together, start_and_read, start_and_serve
from peers import PUBLISHED_F1, bert_readers
from plot import Panel, Point, draw
from server import serving
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.inputs.gold import gold_questions
from spacy_korqa.ner.scorer import score_entities
from spacy_korqa.qa.scorer import character_f1

ROUNDS = 3
# Of each round, at --scale 1.
SINGLES, BATCH, DOCUMENT_CHARS, QUESTIONS = 150, 1000, 40_000, 30
PEER, PEER_NER = "ko_core_news_lg", "its ner alone"

Contenders = Mapping[str, Callable[[list], object]]


def seconds_each(contenders: Contenders, rounds: list[list]) -> dict[str, float]:
    """The median of rounds in which the contenders take turns. The first only warms them up."""
    measured: dict[str, list[float]] = {name: [] for name in contenders}
    for items in rounds:
        for name, run in contenders.items():
            started = time.perf_counter()
            run(items)
            measured[name].append((time.perf_counter() - started) / len(items))
    return {name: median(values[1:]) for name, values in measured.items()}


def in_rounds(items: Iterator, count: int) -> list[list]:
    """No item comes twice, so no cache helps."""
    return [[next(items) for _ in range(size)] for size in [min(count, 2)] + [count] * ROUNDS]


def report(work: str, figures: dict[str, float]) -> dict[str, float]:
    for name, figure in figures.items():
        print(f"| {work} | {name} | {float(f'{figure:.3g}'):g} |", flush=True)
    return figures


def per_second(seconds: dict[str, float]) -> dict[str, float]:
    return {name: 1 / each for name, each in seconds.items()}


def documents(passages: list[Doc], chars: int) -> Iterator[str]:
    text = "\n".join(doc.text for doc in passages)
    return (text[i : i + chars] for i in range(0, len(text) - chars, chars))


def macro_f1(nlp: Language, references: list[Doc]) -> float:
    docs = nlp.pipe(reference.text for reference in references)
    examples = [Example(*pair) for pair in zip(docs, references, strict=True)]
    return 100 * score_entities(examples)["ents_macro_f"]


def answer_f1(nlp: Language, passages: list[Doc]) -> float:
    scores = []
    for passage in passages:
        doc, text = nlp(passage.text), passage.text
        for question in gold_questions(passage):
            best = "".join(answer.text for answer in doc._.answers(question.text, k=1))
            scores.append(max(character_f1(best, text[a:b]) for a, b in question.answers))
    return 100 * mean(scores)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entities", type=Path, help="KLUE-NER's dev set")
    parser.add_argument("questions", type=Path, help="KorQuAD's dev set")
    parser.add_argument("--model", default="ko_korqa")
    parser.add_argument("--peer", default=PEER)
    parser.add_argument("--python", default=sys.executable, help="for new processes")
    parser.add_argument("--scale", type=float, default=1, help="up to 1; less for a quick look")
    parser.add_argument("--plot", type=Path, help="score them too, and write this SVG file")
    return parser.parse_args()


def main() -> None:
    args, rng = read_arguments(), random.Random(0)
    nlp, peer = spacy.load(args.model), spacy.load(args.peer)
    besides_ner = [name for name in peer.pipe_names if name != "ner"]
    labelled, passages = (read_references(p, Vocab()) for p in (args.entities, args.questions))
    passages = rng.sample(passages, len(passages))
    singles, batch, chars, questions = (
        max(round(args.scale * size), 1) for size in (SINGLES, BATCH, DOCUMENT_CHARS, QUESTIONS)
    )
    sentences = (doc.text for doc in rng.sample(labelled, len(labelled)))
    asked = ((doc.text, rng.choice(gold_questions(doc)).text) for doc in reversed(passages))
    command = Command(args.python, args.model)

    print("| Work | Through | Figure |\n| --- | --- | --- |")
    with serving(args.model, args.python) as server:
        one_by_one: Contenders = {
            "korqa": lambda texts: list(map(nlp, texts)),
            "server": lambda texts: post(server, "/ents", ({"text": text} for text in texts)),
            PEER: lambda texts: list(map(peer, texts)),
            PEER_NER: lambda texts: [peer(text, disable=besides_ner) for text in texts],
        }
        seconds = seconds_each(one_by_one, in_rounds(sentences, singles))
        report("Sentences a second, one at a time", per_second(seconds))

        together: Contenders = {
            "korqa": lambda texts: list(nlp.pipe(texts)),
            "server": lambda texts: post_together(server, "/ents", [{"text": t} for t in texts]),
            "command": command.annotate,
            PEER: lambda texts: list(peer.pipe(texts)),
            PEER_NER: lambda texts: list(peer.pipe(texts, disable=besides_ner)),
        }
        seconds = seconds_each(together, in_rounds(sentences, batch))
        sentence_rates = report(f"Sentences a second, in a batch of {batch}", per_second(seconds))

        whole = {**one_by_one, "command": command.ents}
        seconds = seconds_each(whole, in_rounds(documents(passages, chars), 1))
        report(f"Seconds for a document of {chars} characters", seconds)

        readers: Contenders = {
            "korqa": lambda pairs: [nlp(text)._.answer(question) for text, question in pairs],
            "server": lambda pairs: post(
                server, "/answer", ({"text": text, "question": q} for text, q in pairs)
            ),
            **bert_readers(),
        }
        seconds = seconds_each(readers, in_rounds(asked, questions))
        question_rates = report("Questions a second, each on a fresh text", per_second(seconds))

    cold: Contenders = {
        "korqa": partial(start_and_read, args.python, args.model),
        "server": partial(start_and_serve, args.python, args.model),
        "command": command.ents,
        PEER: partial(start_and_read, args.python, args.peer),
    }
    report("Seconds from a cold start", seconds_each(cold, in_rounds(sentences, 1)))

    if args.plot:
        sample = labelled[: round(args.scale * len(labelled))]
        found = report("Macro F1", {"korqa": macro_f1(nlp, sample), PEER: macro_f1(peer, sample)})
        sample = passages[: round(args.scale * len(passages))]
        answered = report("Answers' F1", {"korqa": answer_f1(nlp, sample)})
        recognizers = [
            Point(name, sentence_rates[name], found.get(name, found[PEER]))
            for name in ("korqa", PEER, PEER_NER)
        ]
        answerers = [
            Point(name, rate, answered.get(name, PUBLISHED_F1), is_measured=name in answered)
            for name, rate in question_rates.items()
            if name != "server"
        ]
        draw(
            [
                Panel("Entities: KLUE-NER dev", "Sentences a second", "Macro F1", recognizers),
                Panel(
                    "Answers: KorQuAD dev",
                    "Questions a second",
                    "F1 (hollow: published)",
                    answerers,
                ),
            ],
            args.plot,
        )


if __name__ == "__main__":
    main()
