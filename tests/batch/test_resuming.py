import itertools
import os
import shutil
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import spacy

from spacy_korqa.batch.annotating import annotate_here
from spacy_korqa.batch.job import plan_job
from spacy_korqa.batch.output import open_output
from spacy_korqa.batch.running import run_job
from tests.batch.jobs import annotate, contents, numbered, read, write


class Killed(BaseException):
    pass


def run_until(nlp, action):
    """Annotates in.jsonl, and calls `action` after the first batch."""

    def batches(*args):
        for index, annotated in enumerate(annotate_here(*args)):
            if index == 1:
                action()
            yield annotated

    return run_job(nlp, plan_job(Path("in.jsonl"), Path("out.jsonl"), batch_rows=3), batches)


def kill():
    raise Killed


@pytest.fixture
def begun(light):
    write("in.jsonl", numbered(8, bad=[1]))
    with pytest.raises(Killed):
        run_until(light, kill)


def test_a_kill_at_any_write_changes_nothing(light, monkeypatch, capsys):
    write("in/a.jsonl", numbered(4, bad=[0, 3]))
    write("in/b.jsonl", "")
    pq.write_table(pa.Table.from_pylist(numbered(4, bad=[2])), "in/c.parquet")
    monkeypatch.setattr(os, "fsync", lambda _: None)
    annotate(light, "in", "whole")
    reports = capsys.readouterr().err.splitlines()[:-1]

    for fatal in itertools.count():
        steps, output = itertools.count(), f"out{fatal}"

        def step(result=None, steps=steps, fatal=fatal):
            return kill() if next(steps) == fatal else result

        with monkeypatch.context() as patched:
            patched.setattr(os, "fsync", lambda _: step())
            for name in ("rename", "replace"):
                move = getattr(Path, name)
                patched.setattr(Path, name, lambda *paths, move=move: step(move(*paths)))
            try:
                annotate(light, "in", output)
                break
            except Killed:
                assert not Path(output).exists() or contents(output) == contents("whole")
        capsys.readouterr()
        assert annotate(light, "in", output, batch_rows=2) == 3
        assert contents(output) == contents("whole")
        assert [line for line in capsys.readouterr().err.splitlines() if ": " in line] == reports
    assert fatal > 20


def test_half_a_row_is_dropped_and_done_rows_are_not_done_again(light, begun, monkeypatch):
    with Path("out.jsonl.korqa/unfinished").open("ab") as rows:
        rows.write(b'{"id": 3, "te')
    texts, tokenizer = [], light.tokenizer
    monkeypatch.setattr(light, "make_doc", lambda text: texts.append(text) or tokenizer(text))
    assert annotate(light, "in.jsonl") == 1
    assert [row["id"] for row in read()] == list(range(8))
    assert texts == [f"부산 {i}" for i in range(3, 8)]


def test_a_finished_job_is_left_alone_until_its_output_is_deleted(light, begun):
    annotate(light, "in.jsonl")
    before = contents(".")
    assert annotate(light, "in.jsonl") == 1
    assert contents(".") == before
    write("in.jsonl", numbered(2))
    with pytest.raises(ValueError, match=r"The input changed since out\.jsonl was written"):
        annotate(light, "in.jsonl")
    Path("out.jsonl").unlink()
    assert annotate(light, "in.jsonl") == 0
    assert len(read()) == 2


def test_a_changed_input_is_noticed_even_at_the_same_size_and_time(light, begun):
    status = Path("in.jsonl").stat()
    write("in.jsonl", Path("in.jsonl").read_text("utf-8").replace("부산 7", "대구 7"))
    os.utime("in.jsonl", ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(ValueError, match=r"The input changed.*delete out\.jsonl\.korqa"):
        annotate(light, "in.jsonl")


def test_an_input_that_changes_during_the_run(light):
    write("in.jsonl", numbered(8))
    with pytest.raises(ValueError, match="changed while it was being read"):
        run_until(light, lambda: write("in.jsonl", numbered(9)))


def test_changed_options_and_models_are_noticed_but_a_moved_model_is_not(light, begun):
    with pytest.raises(ValueError, match="The options changed"):
        annotate(light, "in.jsonl", added="other")
    moved = spacy.load(shutil.copytree(light.path, "moved"))
    other = spacy.load(shutil.copytree(light.path, "other"))
    write("other/entity_ruler/patterns.jsonl", [{"label": "LC", "pattern": "대구"}])
    with pytest.raises(ValueError, match="The model changed"):
        annotate(other, "in.jsonl")
    assert annotate(moved, "in.jsonl") == 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("unfinished", "x" * 1000, "not as they were written"),
        ("progress.json", "{", "damaged"),
        ("progress.json", '{"format": 2}', "a later korqa"),
    ],
)
def test_damaged_work_is_not_built_on(light, begun, name, content, message):
    write(f"out.jsonl.korqa/{name}", content)
    with pytest.raises(ValueError, match=message):
        annotate(light, "in.jsonl")


def test_two_runs_at_once(light):
    job = plan_job(write("in.jsonl", numbered(1)), Path("out.jsonl"))
    with open_output(job, light.path), pytest.raises(ValueError, match="Another run"):
        run_job(light, job)


@pytest.mark.parametrize(
    ("prepare", "message"),
    [
        (lambda out: out.symlink_to("in.jsonl"), "is the input itself"),
        (lambda out: out.hardlink_to("in.jsonl"), "is the input itself"),
        (lambda out: out.symlink_to("nowhere"), "exists already"),
        (lambda out: out.write_text("mine"), "exists already"),
        (lambda out: write(f"{out}.korqa/unfinished", "mine"), "is in the way"),
    ],
)
def test_no_file_is_overwritten(light, prepare, message):
    write("in.jsonl", numbered(1))
    prepare(Path("out.jsonl"))
    before = contents(".")
    with pytest.raises(ValueError, match=message):
        annotate(light, "in.jsonl")
    assert contents(".") == before


def test_nor_one_that_appears_meanwhile_or_is_edited_later(light):
    write("in.jsonl", numbered(8))
    with pytest.raises(ValueError, match="exists already"):
        run_until(light, lambda: write("out.jsonl", "mine"))
    Path("out.jsonl").rename("mine")
    annotate(light, "in.jsonl")
    assert len(read()) == 8
    Path("mine").replace("out.jsonl")
    with pytest.raises(ValueError, match="exists already"):
        annotate(light, "in.jsonl")
    assert Path("out.jsonl").read_text() == "mine"


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("in/a.jsonl", "out.csv", r"must end in \.jsonl"),
        ("in/a.jsonl", "out.jsonl.gz", r"must end in \.jsonl"),
        ("in/a.jsonl", "none/out.jsonl", "The folder none does not exist"),
        ("in/b.jsonl", "out.jsonl", "is missing"),
        ("in", "in/out", "must be outside"),
        ("in", "out.jsonl", "is a folder"),
    ],
)
def test_wrong_paths(source, output, message):
    write("in/a.jsonl", numbered(1))
    with pytest.raises(ValueError, match=message):
        plan_job(Path(source), Path(output))
