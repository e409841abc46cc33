import unicodedata

import pytest
from hypothesis import given

from tests.support import SENTENCE, messy_texts


def sentences(doc):
    return [sentence.text.strip() for sentence in doc.sents]


def test_tokens_tags_and_lemmas(blank):
    assert [(t.text, t.tag_, t.pos_, t.lemma_) for t in blank("서울에서 공부를 했다.")] == [
        ("서울", "NNP", "PROPN", "서울"),
        ("에서", "JKB", "ADP", "에서"),
        ("공부", "NNG", "NOUN", "공부"),
        ("를", "JKO", "ADP", "를"),
        ("했", "VV+EP", "VERB", "하다"),
        ("다", "EF", "PART", "다"),
        (".", "SF", "PUNCT", "."),
    ]


@given(messy_texts)
def test_text_is_kept_and_every_token_is_annotated(blank, text):
    doc = blank(text)
    assert doc.text == text
    assert all(token.tag_ and token.pos_ and token.lemma_ for token in doc)
    assert "".join(sentence.text_with_ws for sentence in doc.sents) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("비가 왔다.우산을 샀다.", ["비가 왔다.", "우산을 샀다."]),
        ("\n 비가 왔다.\r\n\t우산을 샀다. ", ["비가 왔다.", "우산을 샀다."]),
        ("오늘의 날씨\n\n비가\n왔다.", ["오늘의 날씨", "비가\n왔다."]),
    ],
)
def test_sentences(blank, text, expected):
    assert sentences(blank(text)) == expected


def test_decomposed_hangul_gets_the_same_analysis(blank):
    decomposed = blank(unicodedata.normalize("NFD", SENTENCE))
    assert [(t.tag_, t.lemma_) for t in decomposed] == [(t.tag_, t.lemma_) for t in blank(SENTENCE)]


def test_a_long_paragraph_is_not_cut_inside_a_sentence(blank):
    assert sentences(blank(" ".join([SENTENCE] * 900))) == [SENTENCE] * 900


def test_a_long_sentence_stays_one(blank):
    doc = blank("사과와 " * 3000 + "배를 샀다.")
    assert len(list(doc.sents)) == 1
    assert sum(token.text == "사과" for token in doc) == 3000
