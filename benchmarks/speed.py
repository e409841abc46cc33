"""Time the pipeline and its peers side by side, in one run. Use an idle machine."""

import argparse
import json
import random
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from statistics import median

import spacy
import torch
from spacy.vocab import Vocab
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from spacy_korqa.corpora.convert import read_corpus
from spacy_korqa.inputs.gold import gold_questions

PEER_READER = "google-bert/bert-base-multilingual-cased"
ROUNDS = 3


def rates(contenders: Mapping[str, Callable[[list], object]], items: list) -> dict[str, float]:
    """Items a second: the median of rounds in which the contenders take turns, on new items."""
    measured: dict[str, list[float]] = {name: [] for name in contenders}
    for run in contenders.values():
        run(items[:2])
    for i in range(ROUNDS):
        share = items[i::ROUNDS]
        for name, run in contenders.items():
            started = time.perf_counter()
            run(share)
            measured[name].append(len(share) / (time.perf_counter() - started))
    return {name: round(median(values), 2) for name, values in measured.items()}


def peer_reader() -> Callable[[list], object]:
    """Its span head is untrained, which costs the same. Picking the span is left out."""
    tokenizer = AutoTokenizer.from_pretrained(PEER_READER)
    model = AutoModelForQuestionAnswering.from_pretrained(PEER_READER).eval()

    @torch.inference_mode()
    def read(asked: list) -> None:
        for passage, question in asked:
            windows = tokenizer(
                question,
                passage,
                max_length=384,
                stride=128,
                truncation="only_second",
                return_overflowing_tokens=True,
            )
            for ids, types in zip(windows["input_ids"], windows["token_type_ids"], strict=True):
                model(input_ids=torch.tensor([ids]), token_type_ids=torch.tensor([types]))

    return read


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entities", type=Path, help="KLUE-NER's dev set")
    parser.add_argument("questions", type=Path, help="KorQuAD's dev set")
    parser.add_argument("--model", default="ko_korqa")
    parser.add_argument("--peer", default="ko_core_news_lg")
    args = parser.parse_args()
    nlp, peer = spacy.load(args.model), spacy.load(args.peer)
    besides_ner = [name for name in peer.pipe_names if name != "ner"]
    rng = random.Random(0)

    sentences = rng.sample([doc.text for doc, _ in read_corpus(args.entities, Vocab())], 3000)
    in_batches = {
        "korqa": lambda texts: list(nlp.pipe(texts)),
        "peer": lambda texts: list(peer.pipe(texts)),
        "peer, ner alone": lambda texts: list(peer.pipe(texts, disable=besides_ner)),
    }
    print(json.dumps({"sentences a second": rates(in_batches, sentences)}))
    singly = {
        "korqa": lambda texts: list(map(nlp, texts)),
        "peer": lambda texts: list(map(peer, texts)),
    }
    print(json.dumps({"sentences a second, one at a time": rates(singly, sentences[:450])}))

    labelled = [doc for doc, _ in read_corpus(args.questions, Vocab()) if gold_questions(doc)]
    passages = rng.sample(labelled, 90)
    asked = [(doc.text, rng.choice(gold_questions(doc)).text) for doc in passages]
    readers = {
        "korqa": lambda pairs: [nlp(text)._.answer(question) for text, question in pairs],
        "peer": peer_reader(),
    }
    print(json.dumps({"questions a second": rates(readers, asked)}))


if __name__ == "__main__":
    main()
