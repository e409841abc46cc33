from itertools import islice
from pathlib import Path

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_korqa.training.pretraining import stream
from spacy_korqa.training.pretraining.corpus import Corpus
from spacy_korqa.training.pretraining.data import Data
from spacy_korqa.training.pretraining.settings import Settings
from spacy_korqa.training.pretraining.stream import RowStream, Shard

LINES = [
    f"{number:03}번째 줄은 다른 어느 줄과도 같지 않을 만큼 길게 쓴 줄이다." for number in range(100)
]


@pytest.fixture(scope="module")
def numbered(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "a.txt"
    path.write_text("\n\n".join(LINES), "utf-8")
    return Corpus(path, held_out=1000)


@pytest.fixture(scope="module", autouse=True)
def small_buffers():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stream, "_BUFFER_CHARS", 1500)
        patch.setattr(stream, "_GROUP_CHARS", 300)
        yield


def texts_of(sections, rng=None):
    return [section.text for section in sections]


def test_a_pass_is_shuffled_and_has_all_but_the_held_out_text(numbered):
    expected = sorted(set(LINES) - set(texts_of(numbered.held_out)))
    assert len(expected) == 95
    rows = RowStream(numbered, texts_of, Shard(0))
    first, second = ([next(rows) for _ in expected] for _ in range(2))
    assert sorted(first) == sorted(second) == expected
    assert expected != first != second
    assert max(first[:20]) < LINES[50]  # It has not read past the buffer.


def test_processes_share_out_the_text(numbered):
    streams = [RowStream(numbered, texts_of, Shard(0, process, 2)) for process in (0, 1)]
    first, second = ({next(rows) for _ in range(200)} for rows in streams)
    assert not first & second
    assert first | second == set(texts_of(numbered.training()))


@settings(max_examples=25)
@given(taken=st.integers(0, 250))
def test_a_stream_goes_on_from_its_place_without_laying_out_earlier_text(numbered, taken):
    laid_out = []

    def lay_out(sections, rng):
        laid_out.append(sections)
        return texts_of(sections)

    rows, resumed = RowStream(numbered, texts_of, Shard(1)), RowStream(numbered, lay_out, Shard(1))
    for _ in range(taken):
        next(rows)
    resumed.seek(rows.place)
    assert next(resumed) == next(rows)
    assert len(laid_out) <= 2
    assert [next(resumed) for _ in range(100)] == [next(rows) for _ in range(100)]


def test_a_copy_of_a_held_out_line_is_not_trained_on(tmp_path):
    pairs = [f"{line}\n역사\n{LINES[i - 1]}" for i, line in enumerate(LINES)]
    (tmp_path / "a.txt").write_text("\n\n".join(pairs), "utf-8")
    corpus = Corpus(tmp_path / "a.txt", held_out=1000)
    held_out, trained, counted = (
        {line for text in texts_of(part) for line in text.split("\n")}
        for part in (corpus.held_out, corpus.training(), corpus.sample())
    )
    assert held_out & trained == held_out & counted == {"역사"}


def test_one_long_line_is_a_corpus(tmp_path):
    text = " ".join(LINES * 3)
    (tmp_path / "a.txt").write_text(text, "utf-8")
    corpus = Corpus(tmp_path / "a.txt", held_out=1000)
    parts = texts_of([*corpus.held_out, *corpus.training()])
    assert len(corpus.held_out) == 1
    assert sorted(" ".join(parts).split()) == sorted(text.split())


@pytest.mark.parametrize(("temperature", "expected"), [(1, 0.1), (2, 0.25), (1000, 0.5)])
def test_a_temperature_draws_a_small_corpus_more_often(here, vocabulary, temperature, expected):
    text = Path("en.txt").read_text("utf-8")
    Path("en.txt").write_text(text[: len(text) // 9], "utf-8")
    texts = [Path("ko.txt"), Path("en.txt")]
    options = {"temperature": temperature, "length": 8, "batch_size": 500}
    data = Data(Settings(texts=texts, steps=1, start="bert", **options), vocabulary)
    drawn = torch.cat([batch.corpus for batch in islice(data.batches(Shard(0)), 4)])
    assert drawn.float().mean() == pytest.approx(expected, abs=0.03)
