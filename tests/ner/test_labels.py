import pytest
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_korqa.ner.scorer import score_entities
from spacy_korqa.ner.supervision import gold_tags, labelled_runs
from spacy_korqa.text.normalize import normalize

VOCAB = Vocab()


def doc(words, ents):
    return Doc(VOCAB, words, spaces=[False] * len(words), ents=ents)


def test_part_of_a_name_scores_nothing():
    example = Example(doc(["서", "울"], ["B-LC", "O"]), doc(["서울"], ["B-LC"]))
    assert score_entities([example])["ents_f"] == 0


def test_macro_f1_averages_the_labels_of_the_gold_data():
    words = ["윤서아", "부산", "대구", "어제"]
    predicted, gold = (
        doc(words, ["B-PS", "B-LC", "O", "B-DT"]),
        doc(words, ["B-PS", "B-LC", "B-LC", "O"]),
    )
    scores = score_entities([Example(predicted, gold)])
    assert scores["ents_macro_f"] == pytest.approx((1 + 2 / 3) / 2)
    assert scores["ents_f"] == pytest.approx(4 / 5)


def test_unlabelled_tokens_are_neither_trained_on_nor_scored():
    words = ["부산", "대구", "에서"]
    gold = doc(words, ["B-LC", None, "O"])
    tags = gold_tags(gold, normalize(gold.text), ["LC"])
    assert [tags[run].tolist() for run in labelled_runs(tags)] == [[1, 2], [0, 0]]
    assert score_entities([Example(doc(words, ["B-LC", "B-LC", "O"]), gold)])[
        "ents_p"
    ] == pytest.approx(1)
