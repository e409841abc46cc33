import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.evaluation.bootstrap import interval, resample, tally
from spacy_korqa.evaluation.corpus import sample, sample_questions
from spacy_korqa.evaluation.evaluate import evaluate
from spacy_korqa.evaluation.mistakes import MISSED, SPURIOUS, WRONG_EDGES, confusion
from spacy_korqa.ner.scorer import score_entities
from tests.reports.marked import ONE_OF_EACH, marked_doc

VOCAB = Vocab()


def test_scores_worked_out_by_hand(evaluate_marked):
    scores = evaluate_marked(ONE_OF_EACH).entities.scores()
    # Only PS and LC count: the gold data has no DT or OG.
    assert (scores["ents_p"], scores["ents_r"], scores["ents_f"]) == (1 / 2, 1 / 4, 1 / 3)
    assert scores["ents_macro_f"] == 0.5
    # B-PS and I-PS are right. B-LC: 1 of 3 found. I-LC: 1 of 3 found, and 1 too many.
    assert scores["tags_macro_f"] == pytest.approx((1 + 1 + 2 / 4 + 2 / 5) / 4)


def test_each_kind_of_mistake_has_its_cell(evaluate_marked):
    assert evaluate_marked([*ONE_OF_EACH, ("[한빛:OG] [어제:DT]",) * 2]).confusion == {
        ("OG", "OG"): 1,
        ("DT", "DT"): 1,
        ("PS", "PS"): 1,
        ("LC", "OG"): 1,
        ("LC", WRONG_EDGES): 1,
        (WRONG_EDGES, "LC"): 1,
        (SPURIOUS, "DT"): 1,
        ("LC", MISSED): 1,
    }


@st.composite
def marked_texts(draw, length=8):
    text = ""
    while length:
        size, label = draw(st.integers(1, min(length, 3))), draw(st.sampled_from(["", "A", "B"]))
        text += f"[{'가' * size}:{label}]" if label else "가" * size
        length -= size
    return text


@given(marked_texts(), marked_texts())
def test_the_matrix_adds_up_to_the_gold_and_the_predicted_entities(gold, predicted):
    cells = confusion([Example(marked_doc(VOCAB, predicted), marked_doc(VOCAB, gold))])
    for label in "AB":
        assert sum(n for (row, _), n in cells.items() if row == label) == gold.count(label)
        assert sum(n for (_, to), n in cells.items() if to == label) == predicted.count(label)


def test_the_interval_of_a_share_is_the_binomial_one():
    totals = resample(tally({"right": [i < 300]} for i in range(400)), 400)
    margin = 1.96 * np.sqrt(0.75 * 0.25 / 400)
    assert interval(totals[:, 0, 0] / 400) == pytest.approx(
        [0.75 - margin, 0.75 + margin], abs=6e-3
    )


def test_entities_of_one_text_are_resampled_together(evaluate_marked):
    ten = "[가:PS]" * 10
    evaluation = evaluate_marked([(f"{ten}1", f"{ten}1"), (f"{ten}2", f"{'가' * 10}2")])
    assert evaluation.entities.intervals()["ents_r"] == pytest.approx([0, 1], abs=0.05)


def test_with_many_rare_labels_the_macro_interval_holds_the_score(evaluate_marked):
    common = [(f"[가:C{i % 20}]{i}",) * 2 for i in range(200)]
    rare = [(f"[나:R{i}]{i}", f"나{i}") for i in range(114)]
    entities = evaluate_marked(common + rare).entities
    low, high = entities.intervals()["ents_macro_f"]
    assert low < entities.scores()["ents_macro_f"] == pytest.approx(20 / 134)
    assert high > 20 / 134
    assert entities.intervals()["ents_per_type"]["C0"] == [1, 1]


def test_a_sample_is_fixed_and_has_its_own_hash(evaluate_marked):
    whole, part, again = (evaluate_marked(ONE_OF_EACH, limit=n).entities for n in (0, 2, 2))
    assert (whole.texts, part.texts) == (3, 2)
    assert whole.data_hash != part.data_hash == again.data_hash
    assert part.intervals() == again.intervals()


def test_scores_agree_with_the_components_scorers(nlp, corpus):
    evaluation = evaluate(nlp, corpus, limit=8)
    texts = sample(read_references(corpus / "ner.spacy", nlp.vocab), 8)
    passages = sample_questions(read_references(corpus / "qa.spacy", nlp.vocab), 8)
    expected = score_entities(Example(nlp(doc.text), doc) for doc in texts)
    assert expected.items() <= evaluation.entities.scores().items()
    expected = nlp.get_pipe("korqa_qa").score([Example(nlp(doc.text), doc) for doc in passages])
    scores = evaluation.answers.scores()
    assert {name: scores.get(name) for name in expected} == pytest.approx(expected)
    assert len(evaluation.attempts) == 8
    assert scores["answer_f"] > 0.5


@pytest.mark.parametrize("reads_entities", [False, True])
def test_the_recognizer_runs_for_a_reader_that_reads_entities(
    nlp, corpus, monkeypatch, reads_entities
):
    monkeypatch.setattr(type(nlp.get_pipe("korqa_qa")), "reads_entities", reads_entities)
    monkeypatch.setattr(nlp.get_pipe("korqa_qa"), "answers_many", lambda asked, k: seen(asked))
    docs = []

    def seen(asked):
        docs.extend(doc for doc, _ in asked)
        return [[] for _ in asked]

    evaluate(nlp, corpus / "qa.spacy", limit=2)
    assert [doc.has_annotation("ENT_IOB") for doc in docs] == [reads_entities] * 2
