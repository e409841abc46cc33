import json

import pytest
import srsly
from spacy.util import load_config

from spacy_korqa.reports.compare import compare
from spacy_korqa.reports.output import write_output
from tests.support import ROOT

ABOUT = {"model": "mine", "corpus": "dev.spacy", "limit": 0}


@pytest.fixture
def write_scores(evaluate_marked, tmp_path):
    def write(name, *, missed, texts=100):
        pairs = [(f"[가:PS]{i}", f"가{i}" if i in missed else f"[가:PS]{i}") for i in range(texts)]
        write_output(evaluate_marked(pairs), ABOUT, tmp_path / name)
        return tmp_path / name

    return write


@pytest.fixture
def write_run(tmp_path):
    def write(name, scores, *, dev_hash="d", **overrides):
        overrides["paths.dev"] = "dev.spacy"
        config = load_config(ROOT / "configs" / "ner.cfg", overrides=overrides).to_str()
        (folder := tmp_path / name).mkdir()
        srsly.write_json(folder / "run.json", {"config": config, "data": {"dev.spacy": dev_hash}})
        curve = [
            {"step": 500 * n, "seconds": 90 * n, "score": f, "other_scores": {"ents_f": f}}
            for n, f in enumerate(scores, start=1)
        ]
        if curve:
            srsly.write_jsonl(folder / "curve.jsonl", curve)
        return folder

    return write


def test_runs_show_their_best_scores_and_what_differs(korqa, write_run):
    wide = {"components.korqa_ner.window": 128, "system.seed": 7}
    printed = korqa(
        "compare", write_run("a", [0.8, 0.7]), write_run("b|c", [0.5], **wide), "--markdown"
    )
    assert printed.err == ""
    assert printed.out.splitlines() == [
        "**Entities**",
        "",
        "| Run | Seed | Steps | Minutes | Entity F1 |",
        "| --- | ---: | ---: | ---: | ---: |",
        "| a | 0 | 1,000 | 3.0 | 80.0 |",
        r"| b\|c | 7 | 500 | 1.5 | 50.0 |",
        "",
        "**What differs**",
        "",
        "| Run | Settings under components.korqa_ner |",
        "| --- | --- |",
        "| a | window = 96 |",
        r"| b\|c | window = 128 |",
    ]


def test_pairing_finds_a_gap_that_the_intervals_hide(korqa, write_scores):
    best = write_scores("best.json", missed=range(40))
    worse = write_scores("worse.json", missed=range(46))
    other = write_scores("other.json", missed=range(54, 100))
    printed = korqa("compare", worse, best, other, "--json")
    worse, best, other = json.loads(printed.out)["entities"]["rows"]
    assert worse["best"] == other["best"] == "best"
    assert worse["intervals"]["ents_f"][1] > best["scores"]["ents_f"]
    gaps = [row["differences"]["ents_f"] for row in (worse, other)]
    assert [gap["value"] for gap in gaps] == pytest.approx([108 / 154 - 120 / 160] * 2)
    assert [gap["within_noise"] for gap in gaps] == [False, True]


def test_a_runs_evaluation_is_preferred_to_its_curve(korqa, write_run, write_scores):
    runs = [write_run("[a]", [0.1]), write_run("b", [0.2])]
    for run in runs:
        write_scores(f"{run.name}/evaluation.json", missed=())
    lines = [" ".join(line.split()) for line in korqa("compare", *runs).out.splitlines()]
    first, second = (line for line in lines if " 500 1.5 100.0 (100.0 to 100.0)" in line)
    assert first.startswith("[a] 0") and first.endswith("best")
    assert second.endswith("+0.0 (+0.0 to +0.0) yes")


def test_different_data_is_warned_of_and_not_paired(korqa, write_run, write_scores):
    files = [write_scores("x.json", missed=()), write_scores("y.json", missed=(), texts=50)]
    assert not any("differences" in row for row in compare(files)["entities"]["rows"])
    assert "were scored on different data" in korqa("compare", *files).err
    runs = [write_run("a", [0.8]), write_run("b", [0.8], dev_hash="e"), write_run("new", [])]
    warnings = korqa("compare", *runs).err
    assert "were scored on different data" in warnings
    assert "new has no scores yet" in warnings


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-20],
        lambda text: text.replace(".v1", ".v2"),
        lambda text: text.replace('"texts": 100', '"texts": 5'),
        lambda text: "[]",
    ],
)
def test_a_damaged_file_is_named(korqa, write_scores, damage):
    path = write_scores("x.json", missed=())
    path.write_text(damage(path.read_text("utf-8")), "utf-8")
    with pytest.raises(SystemExit, match=r"x\.json is not a whole korqa\.evaluation\.v1 file"):
        korqa("compare", path)


def test_bad_runs_and_options_are_named(korqa, write_run, tmp_path):
    run = write_run("a", [0.8])
    with pytest.raises(SystemExit, match=r"has no run\.json"):
        korqa("compare", tmp_path)
    with pytest.raises(SystemExit, match="Cannot rank by 'f1'"):
        korqa("compare", run, "--by", "f1")
    (run / "curve.jsonl").write_text("{}")
    with pytest.raises(SystemExit, match="has a damaged"):
        korqa("compare", run)
