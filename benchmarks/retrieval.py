"""Time questions to a long text, and the indexing and searching of a large collection."""

import argparse
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import spacy
from footprint import report
from spacy.language import Language

from spacy_korqa import Collection
from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.inputs.gold import gold_questions
from spacy_korqa.text.files import read_text_fields

QUESTIONS = 40
Asked = list[tuple[str, str]]  # a passage and a question


def time_long_text(nlp: Language, asked: Asked, articles: list[str], chars: int) -> None:
    filler = "\n\n".join(articles)[: chars - sum(len(passage) for passage, _ in asked)]
    long = nlp("\n\n".join([*(passage for passage, _ in asked), filler]))
    started = time.perf_counter()
    long._.answer(asked[0][1])
    report(f"the first question to {len(long.text)} characters", started)
    for name, docs in {"its passage": [nlp(p) for p, _ in asked], "the long text": [long]}.items():
        started = time.perf_counter()
        for doc, (_, question) in zip(cycle(docs), asked):
            doc._.answer(question)
        report(f"{len(asked)} questions, each to {name}", started)


def time_collection(nlp: Language, asked: Asked, articles: list[str], size: int) -> None:
    cut = (text[at : at + 400] for text in cycle(articles) for at in range(0, len(text) - 399, 400))
    started = time.perf_counter()
    shelf = Collection(nlp, islice(cut, size))
    shelf.add(passage for passage, _ in asked)
    shelf.answer(asked[0][1])
    started = report(f"indexing {size} passages, to the first answer", started)
    for _, question in asked:
        shelf._search(question)
    started = report(f"retrieval for {len(asked)} questions", started)
    for _, question in asked:
        shelf.answer(question)
    started = report("answering them", started)
    with tempfile.TemporaryDirectory() as folder:
        shelf.to_disk(folder)
        started = report("saving", started)
        del shelf
        Collection.from_disk(nlp, folder).answer(asked[0][1])
        report("loading, to the first answer", started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help='JSONL, with a "text" in each row')
    parser.add_argument("questions", type=Path)
    parser.add_argument("--model", default="ko_korqa")
    parser.add_argument("--chars", type=int, default=200_000)
    parser.add_argument("--passages", type=int, default=100_000, help="the texts repeat if too few")
    args = parser.parse_args()
    nlp = spacy.load(args.model, exclude=["korqa_ner"])
    references = read_references(args.questions, nlp.vocab)
    spread = references[:: max(len(references) // QUESTIONS, 1)][:QUESTIONS]
    asked = [(doc.text, gold_questions(doc)[0].text) for doc in spread]
    articles = list(read_text_fields(args.texts))
    nlp(asked[0][0])._.answer(asked[0][1])  # starts Kiwi and the reader
    time_long_text(nlp, asked, articles, args.chars)
    if args.passages:
        time_collection(nlp, asked, articles, args.passages)


if __name__ == "__main__":
    main()
