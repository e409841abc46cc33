import unicodedata

import pytest
import spacy
from hypothesis import given, settings

from spacy_korqa.corpora.convert import read_corpus
from tests.support import SAMPLES, SENTENCE, SHIPPED, entities, messy_texts

EXPECTED = [("윤서아", "PS"), ("2021년 5월", "DT"), ("부산", "LC")]


def scored(doc):
    return [(ent.start_char, ent.end_char, ent.label_, ent._.score) for ent in doc.ents]


def test_entities_have_offsets_scores_and_no_particles(nlp):
    doc = nlp(SENTENCE)
    assert entities(doc) == EXPECTED
    assert [(ent.start_char, ent.end_char) for ent in doc.ents] == [(0, 3), (5, 13), (14, 16)]
    assert all(0.8 < ent._.score <= 1 for ent in doc.ents)
    assert entities(nlp("서울에서")) == [("서울", "LC")]


@pytest.mark.parametrize(
    "text",
    [
        "\t윤서아는   2021년 5월\r\n부산에서\u00a0서점을 열었다.\n",
        f"😀👩‍💻 {SENTENCE}",
        f"매운 똠양꿍을 뷁 하고 먹었다. {SENTENCE}",
        f"비가 그쳤다.{SENTENCE}",
        SENTENCE.replace("서점을", "book 書店을"),
        f"{'ㅋ' * 10_000} {SENTENCE}",
        f"{'x' * 10_000}\n\n{SENTENCE}",
    ],
    ids=[
        "spacing",
        "emoji",
        "unknown",
        "full stop",
        "scripts",
        "long jamo",
        "long latin",
    ],
)
def test_awkward_text_moves_no_entity(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert [(text[ent.start_char : ent.end_char], ent.label_) for ent in doc.ents] == EXPECTED


def test_special_pieces_in_a_text_do_not_end_it(nlp):
    doc = nlp(f"[SEP] </s> {SENTENCE}")
    assert entities(doc)[-3:] == EXPECTED
    assert doc.ents[-3].start_char == 11


def test_decomposed_hangul(nlp):
    doc = nlp(unicodedata.normalize("NFD", SENTENCE))
    assert entities(doc) == [
        (unicodedata.normalize("NFD", text), label) for text, label in EXPECTED
    ]


def test_a_long_text_is_read_to_its_end(nlp):
    assert entities(nlp(" ".join([SENTENCE] * 200))) == EXPECTED * 200


def test_a_sentence_longer_than_a_window_is_read_to_its_end(nlp):
    found = entities(nlp("그는 부산에서 책을 사고 " * 100 + "대구로 떠났다"))
    assert found == [("부산", "LC")] * 100 + [("대구", "LC")]


@pytest.mark.parametrize("separator", ["\n", "\t"])
def test_the_items_of_a_list_or_table_stay_apart(nlp, separator):
    cities = ["서울", "부산", "대구", "인천"]
    assert entities(nlp(separator.join(["후보 명단", *cities]))) == [
        (city, "LC") for city in cities
    ]


def test_an_entity_goes_on_over_a_wrapped_line(nlp):
    assert ("2021년\n5월", "DT") in entities(nlp(SENTENCE.replace("년 ", "년\n")))


def test_a_user_dictionary_lets_a_ruler_find_a_name_in_any_context(tmp_path):
    (tmp_path / "words.txt").write_text("윤서아\n여기어때", "utf-8")
    nlp = spacy.load(SHIPPED, config={"nlp.tokenizer.user_dict": str(tmp_path / "words.txt")})
    ruler = nlp.add_pipe("entity_ruler", before="korqa_ner")
    ruler.add_patterns([{"label": "X", "pattern": name} for name in ("윤서아", "여기어때")])
    assert entities(nlp("여기어때에서 윤서아에게 연락이 왔다.")) == [
        ("여기어때", "X"),
        ("윤서아", "X"),
    ]


def test_no_entity_crosses_a_blank_line(nlp):
    assert entities(nlp("2021년\n\n5월에 열었다.")) == [("2021년", "DT"), ("5월", "DT")]


@pytest.mark.parametrize("text", ["", " ", "\n\n", "\u200b"])
def test_an_empty_text_has_no_entities(nlp, text):
    assert [doc.ents for doc in (nlp(text), *nlp.pipe([text, text]))] == [()] * 3


@settings(max_examples=60)
@given(messy_texts)
def test_any_text_gives_trimmed_entities_with_probabilities(nlp, text):
    doc = nlp(text)
    assert doc.text == text
    assert all(ent.text == ent.text.strip() and 0 <= ent._.score <= 1 for ent in doc.ents)


def test_neighbours_in_a_batch_change_nothing(nlp):
    texts = [doc.text for doc, _ in read_corpus(SAMPLES / "entities.tsv", nlp.vocab)] + [
        "",
        SENTENCE * 9,
    ]
    assert [scored(doc) for doc in nlp.pipe(texts, batch_size=7)] == [
        scored(nlp(text)) for text in texts
    ]


def test_entities_of_an_earlier_component_stay():
    nlp = spacy.load(SHIPPED, exclude=["korqa_qa"])
    ruler = nlp.add_pipe("entity_ruler", before="korqa_ner")
    ruler.add_patterns(
        [{"label": "PORT", "pattern": "부산", "id": "busan"}, {"label": "Y", "pattern": "2021년"}]
    )
    doc = nlp(SENTENCE)
    assert entities(doc) == [("윤서아", "PS"), ("2021년", "Y"), ("5월", "DT"), ("부산", "PORT")]
    assert (doc.ents[-1].id_, doc.ents[-1]._.score) == ("busan", 1.0)


def test_blocked_tokens_get_no_entity(nlp):
    doc = nlp.make_doc(SENTENCE)
    doc.set_ents([], blocked=[doc.char_span(14, 16)], default="unmodified")
    assert entities(nlp(doc)) == EXPECTED[:2]


def test_a_threshold_drops_just_the_entities_that_score_under_it():
    def found(**settings):
        config = {f"components.korqa_ner.{name}": value for name, value in settings.items()}
        nlp = spacy.load(SHIPPED, config=config, exclude=["korqa_qa"])
        return scored(nlp((SAMPLES / "products.jsonl").read_text("utf-8")))

    every = found(threshold=0.0)
    middle = sorted(score for *_, score in every)[len(every) // 2]
    assert found(threshold=middle) == [entity for entity in every if entity[3] >= middle] != every
    assert found(**{"label_thresholds.QT": 0}) == [e for e in every if e[2] == "QT" or e[3] >= 0.5]


def test_a_threshold_is_a_probability():
    with pytest.raises(ValueError, match="threshold from 0 to 1, got 50"):
        spacy.load(SHIPPED, config={"components.korqa_ner.threshold": 50.0}, exclude=["korqa_qa"])


def test_the_numbers_of_a_list_are_no_quantities(nlp):
    doc = nlp("1. 부산에 매장 3개를 열기로 했다.\n2. 대구에는 열지 않기로 했다.\n3) 끝")
    assert entities(doc) == [("부산", "LC"), ("3개", "QT"), ("대구", "LC")]
