import json
import re

import pytest
import spacy

from spacy_korqa.evaluation.evaluate import evaluate
from spacy_korqa.inputs.gold import GoldQuestion, set_gold_questions
from spacy_korqa.reports.excerpts import worst_entities
from spacy_korqa.reports.page import to_html
from tests.reports.marked import ONE_OF_EACH, marked_doc
from tests.support import BASE_INSTALL, SAMPLES, SENTENCE, SHIPPED, python

ABOUT = {"model": "mine", "corpus": "dev.spacy", "limit": 0}
# Where spacy-transformers is installed, spaCy imports it, and torch with it, as a plugin.
KORQA = f"{BASE_INSTALL}from spacy_korqa.cli import main; main()"


def test_it_writes_scores_and_a_page_without_torch(corpus, tmp_path):
    output = tmp_path / "new" / "scores.json"
    printed = python("-c", KORQA, "evaluate", SHIPPED, corpus, "-o", output, "--limit", 4).stdout
    scores = json.loads(output.read_text("utf-8"))
    assert scores["format"] == "korqa.evaluation.v1"
    assert min(scores["texts_per_second"], scores["questions_per_second"]) > 0
    page = output.with_suffix(".html").read_text("utf-8")
    for name in ("ents_f", "ents_macro_f", "tags_macro_f", "answer_em", "answer_f"):
        low, high = scores["intervals"][name]
        assert low <= scores[name] <= high
        assert f"{100 * scores[name]:.1f} ({100 * low:.1f} to {100 * high:.1f})" in printed
        assert f"<b>{100 * scores[name]:.1f}</b>" in page
    assert not re.search("<script|<link|src=|href=|url\\(|@import", page)


@pytest.mark.parametrize("name", ["scores.json", "scores.html"])
def test_it_replaces_its_own_files_and_no_others(korqa, nlp, tmp_path, monkeypatch, name):
    monkeypatch.setattr(spacy, "load", lambda _: nlp)
    command = [
        "evaluate",
        SHIPPED,
        SAMPLES / "entities.tsv",
        "-o",
        tmp_path / "scores.json",
        "--limit",
    ]
    korqa(*command, 2)
    korqa(*command, 3)
    assert json.loads((tmp_path / "scores.json").read_bytes())["entities"]["texts"] == 3
    (tmp_path / name).write_text("mine")
    with pytest.raises(SystemExit, match=f"{name} exists and is not an evaluation"):
        korqa(*command, 2)
    assert (tmp_path / name).read_text() == "mine"


def test_bad_input_is_named(korqa, nlp, blank, corpus, tmp_path):
    with pytest.raises(SystemExit, match=r"must end in \.json"):
        korqa("evaluate", SHIPPED, corpus, "-o", tmp_path / "scores.html")
    with pytest.raises(ValueError, match="neither a korqa_ner nor a korqa_qa"):
        evaluate(blank, corpus)
    with nlp.select_pipes(enable="korqa_qa"), pytest.raises(ValueError, match="has no labels"):
        evaluate(nlp, corpus / "ner.spacy")


def test_the_page_shows_each_mistake_in_its_text(evaluate_marked):
    page = to_html(
        evaluate_marked([*ONE_OF_EACH, ("[한빛:OG] [오늘:DT] [둘:QT] [세 시:TI]",) * 2]), ABOUT
    )
    sections = dict(re.findall(r"<summary><b>(.*?)</b>(.*?)</details>", page, re.DOTALL))
    assert "윤서아는 <mark>부산<small>OG</small></mark>에" in sections["Wrong label: 1"]
    assert "<mark>서울<small>LC</small></mark>에서 오늘" in sections["Wrong edges: 1"]
    assert "70.0% sure" in sections["Spurious: 1"]
    assert "<mark>대구<small>LC</small></mark>로" in sections["Missed: 1"]


def test_repeated_mistakes_come_first_then_confident_ones(evaluate_marked):
    predicted = ["[가:PS:0.6]1", "[나:PS:0.9]2", "[다:PS:0.4]3", "[다:PS:0.5]4", "[라:PS]5"]
    gold = ["가1", "나2", "다3", "다4", "[라:PS]5"]
    worst = worst_entities(evaluate_marked(list(zip(gold, predicted, strict=True))).mistakes)
    assert [(each.confidence, each.times) for each in worst] == [(0.5, 2), (0.9, 1), (0.6, 1)]


def test_the_page_escapes_texts_and_labels_and_names_unknown_labels(evaluate_marked):
    evaluation = evaluate_marked([('<u>[부산:"><u>]</u>', "<u>부산</u>")])
    page = to_html(evaluation, ABOUT | {"model": "<u>"})
    assert "<u>" not in page
    assert "not trained on these labels: &#34;&gt;&lt;u&gt;." in page


def test_the_page_shows_wrong_answers_only(nlp, tmp_path):
    doc = marked_doc(nlp.vocab, SENTENCE)
    right = GoldQuestion("누가 서점을 열었나?", ((0, 3),))
    set_gold_questions(doc, [right, GoldQuestion("서점은 어디에서 열렸나요?", ())])
    spacy.tokens.DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "qa.spacy")
    evaluation = evaluate(nlp, tmp_path / "qa.spacy")
    scores, page = evaluation.answers.scores(), to_html(evaluation, ABOUT)
    assert (scores["answer_em"], scores["declined"]) == (1, 0)
    assert "5월 <mark>부산</mark>에서" in page
    assert right.text not in page


def test_a_label_that_the_corpus_never_uses_is_named_and_not_scored(evaluate_marked):
    evaluation = evaluate_marked([("가와 [나:SHOP]", "[가:PS]와 [나:SHOP]")])
    assert (evaluation.unscored_labels, evaluation.mistakes) == (["PS"], [])
    assert evaluation.entities.scores()["ents_f"] == 1
