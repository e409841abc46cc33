import numpy as np
import pytest
import spacy

from spacy_korqa.qa.logistic import probability
from spacy_korqa.training import calibrate
from tests.support import KIWI, SAMPLES, SENTENCE


def test_the_fit_finds_the_true_chances_and_the_threshold():
    rng = np.random.default_rng(0)
    clues = [{"bias": 1.0, "odds": odds} for odds in rng.normal(size=4000)]
    truth = {"bias": 0.5, "odds": 2.0}
    trials = [calibrate.Trial(row, rng.random() < probability(truth, row), True) for row in clues]
    weights, threshold = calibrate.fit(trials, answered=0.5)
    assert weights == pytest.approx(truth, abs=0.15)
    assert threshold == pytest.approx(0.62, abs=0.03)


def test_a_pipeline_gets_its_calibration_only_from_enough_questions(tmp_path, monkeypatch):
    nlp = spacy.blank("ko", config=KIWI)
    nlp.add_pipe("korqa_qa", config={"method": "rules"})
    nlp.to_disk(tmp_path)
    with pytest.raises(ValueError, match="needs 100 answerable questions"):
        calibrate.calibrate(tmp_path, SAMPLES / "questions.json", answered=0.85)
    monkeypatch.setattr(calibrate, "_MIN_QUESTIONS", 5)
    threshold = calibrate.calibrate(tmp_path, SAMPLES / "questions.json", answered=0.85)
    before, after = (each.get_pipe("korqa_qa") for each in (nlp, spacy.load(tmp_path)))
    assert after.threshold == threshold
    assert after.calibration != before.calibration
    assert after.answers_many([(nlp(SENTENCE), "누가 서점을 열었나?")])[0][0].text == "윤서아"
