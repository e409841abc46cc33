"""Compare `korqa serve` with the in-process rate, then check every reply under load.

The clients share the server's cores, so use an idle machine.
"""

import argparse
import http.client
import itertools
import json
import random
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Any, NamedTuple

import psutil
from spacy.language import Language
from spacy.vocab import Vocab

from spacy_korqa.corpora.convert import read_corpus
from spacy_korqa.inputs.gold import gold_questions
from spacy_korqa.plain.loading import load_pipeline
from spacy_korqa.plain.results import Json, plain_answer, plain_entities
from spacy_korqa.qa.component import find_answerer

RATE_CLIENTS, SOAK_CLIENTS = 8, 32


class Server(NamedTuple):
    process: psutil.Process
    port: int

    def connect(self) -> closing[http.client.HTTPConnection]:
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120))

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> int:
        return round(self.process.memory_info().rss / 1e6)


class Case(NamedTuple):
    path: str
    body: bytes
    expected: Json


@contextmanager
def serving(model: str, python: str = sys.executable) -> Iterator[Server]:
    command = [python, "-m", "spacy_korqa", "serve", "--port", "0", "--model", model]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert process.stderr
            for line in process.stderr:
                if found := re.search(r"http://\S+:(\d+)", line):
                    ThreadPoolExecutor(1).submit(sys.stderr.writelines, process.stderr)
                    yield Server(psutil.Process(process.pid), int(found[1]))
                    return
                sys.stderr.write(line)
            sys.exit("The server did not start.")
        finally:
            process.terminate()


def entities_in_process(nlp: Language, asked: list[Json]) -> list[Json]:
    return [{"entities": plain_entities(doc)} for doc in nlp.pipe(each["text"] for each in asked)]


def answers_in_process(nlp: Language, asked: list[Json]) -> list[Json]:
    """At its best: with no recognizer, unless the answers need one."""
    answerer = find_answerer(nlp)
    unused = [] if answerer.reads_entities else ["korqa_ner"]
    docs = nlp.pipe((each["text"] for each in asked), disable=unused)
    answers = answerer.answer_many(zip(docs, (each["question"] for each in asked), strict=True))
    return [{"answer": plain_answer(answer)} for answer in answers]


def send(server: Server, cases: Iterator[Case], until: float = float("inf")) -> Counter[str]:
    """One client. Several can share `cases`."""
    outcomes: Counter[str] = Counter()
    with server.connect() as connection:
        while time.perf_counter() < until and (case := next(cases, None)):
            connection.request("POST", case.path, case.body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            reply = response.read()
            if response.status != 200:
                outcomes[f"status {response.status}"] += 1
            else:
                outcomes["right" if json.loads(reply) == case.expected else "wrong"] += 1
    return outcomes


def send_together(server: Server, cases: list[Case]) -> Counter[str]:
    with ThreadPoolExecutor(RATE_CLIENTS) as pool:
        return sum(pool.map(partial(send, server), [iter(cases)] * RATE_CLIENTS), Counter())


def cases_of(path: str, asked: list[Json], replies: list[Json]) -> list[Case]:
    bodies = (json.dumps(each, ensure_ascii=False).encode() for each in asked)
    return [Case(path, body, reply) for body, reply in zip(bodies, replies, strict=True)]


def compare_rates(
    server: Server, path: str, asked: list[Json], work: Callable[[list], list], rounds: int
) -> tuple[Json, list[Case]]:
    """The two take turns. Each round has new texts, so that the server's cache is of no help."""
    warm_up, asked = asked[:RATE_CLIENTS], asked[RATE_CLIENTS:]
    outcomes = send_together(server, cases_of(path, warm_up, work(warm_up)))
    measured, checked = [], []
    for share in (asked[i::rounds] for i in range(rounds)):
        started, cpu = time.perf_counter(), time.process_time()
        replies = work(share)
        own_seconds, own_cpu = time.perf_counter() - started, time.process_time() - cpu
        cases = cases_of(path, share, replies)
        started, cpu = time.perf_counter(), server.cpu_seconds()
        outcomes += send_together(server, cases)
        seconds, cpu = time.perf_counter() - started, server.cpu_seconds() - cpu
        checked += cases
        measured.append(
            {
                "in-process, a second": len(share) / own_seconds,
                "served, a second": len(share) / seconds,
                "ratio": own_seconds / seconds,
                "in-process, CPU ms each": 1000 * own_cpu / len(share),
                "served, CPU ms each": 1000 * cpu / len(share),
            }
        )
    medians = {name: round(median(row[name] for row in measured), 2) for name in measured[0]}
    return medians | {"replies": outcomes}, checked


def soak(server: Server, kinds: list[list[Case]], seconds: float) -> Json:
    """The clients are split evenly among the kinds of request."""
    streams = [itertools.cycle(cases) for cases in kinds]
    until = time.perf_counter() + seconds
    waits, memory = [], []
    with ThreadPoolExecutor(SOAK_CLIENTS) as pool, server.connect() as connection:
        clients = [
            pool.submit(send, server, streams[i % len(streams)], until) for i in range(SOAK_CLIENTS)
        ]
        while (started := time.perf_counter()) < until:
            connection.request("GET", "/health")
            assert json.load(connection.getresponse())["status"] == "ok"
            waits.append(1000 * (time.perf_counter() - started))
            memory.append(server.megabytes())
            time.sleep(0.1)
    slow = quantiles(waits, n=100, method="inclusive")[-1]
    return {
        "replies": sum((client.result() for client in clients), Counter()),
        "/health, ms": {
            "median": round(median(waits)),
            "99%": round(slow),
            "max": round(max(waits)),
        },
        "MB": {"start": memory[0], "middle": memory[len(memory) // 2], "end": memory[-1]},
    }


def read_requests(args: argparse.Namespace) -> tuple[list[Json], list[Json], list[Json]]:
    """Sentences, passages, and questions on other passages."""

    def docs(path: Path, wanted: int) -> Iterator[Any]:
        return (doc for doc, _ in itertools.islice(read_corpus(path, Vocab()), 10 * wanted))

    rng = random.Random(0)
    sentences = sorted({doc.text for doc in docs(args.entities, args.sentences)})
    passages = {
        doc.text: rng.choice(gold_questions(doc)).text
        for doc in docs(args.questions, 2 * args.passages)
        if gold_questions(doc)
    }
    asked = rng.sample(sorted(passages.items()), 2 * (args.passages + RATE_CLIENTS))
    return (
        [{"text": text} for text in rng.sample(sentences, args.sentences + RATE_CLIENTS)],
        [{"text": text} for text, _ in asked[::2]],
        [{"text": text, "question": question} for text, question in asked[1::2]],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entities", type=Path, help="KLUE-NER's dev set")
    parser.add_argument("questions", type=Path, help="KorQuAD's dev set")
    parser.add_argument("--model", default="ko_korqa")
    parser.add_argument("--sentences", type=int, default=3000, help="to send to /ents")
    parser.add_argument(
        "--passages", type=int, default=180, help="to send to /ents, and to /answer"
    )
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--soak", type=float, default=120, help="seconds; 0 leaves it out")
    args = parser.parse_args()
    sentences, passages, questions = read_requests(args)
    nlp = load_pipeline(args.model)
    reports, kinds = [], []
    with serving(args.model) as server:
        for path, kind, asked, work in (
            ("/ents", "sentences", sentences, entities_in_process),
            ("/ents", "passages", passages, entities_in_process),
            ("/answer", "passages", questions, answers_in_process),
        ):
            report, cases = compare_rates(server, path, asked, partial(work, nlp), args.rounds)
            print(json.dumps({f"{path}, {kind}, {RATE_CLIENTS} clients": report}), flush=True)
            reports.append(report)
            kinds.append(cases)
        if args.soak:
            reports.append(soak(server, kinds, args.soak))
            print(json.dumps({f"{SOAK_CLIENTS} clients for {args.soak:g} s": reports[-1]}))
    if any(set(report["replies"]) != {"right"} for report in reports):
        sys.exit("Some replies were wrong or refused.")


if __name__ == "__main__":
    main()
