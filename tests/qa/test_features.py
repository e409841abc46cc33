import pytest
from spacy.training.initialize import init_nlp

from spacy_korqa.corpora.questions import create_question_corpus
from spacy_korqa.inputs.morpheme_features import IN_QUESTION
from tests.support import entities, pair_of


@pytest.fixture(scope="module")
def reader(tiny_config):
    return init_nlp(tiny_config("qa-features", 1))


def test_each_character_has_the_features_of_its_morpheme(reader):
    pipe = reader.get_pipe("korqa_qa")
    pair = pair_of(pipe, "서점은 어디?", reader("부산의 서점과 서점"))
    place = 1 + 2 * pipe.cfg["entity_labels"].index("LC")
    shop, space = [1, 2, 5, 0], [0, 0, 0, 0]
    assert pair.window(*pair.ranges[0]).chars[1:, IN_QUESTION:].tolist() == [
        *([0, 1, 5, tag] for tag in (place, place + 1, 0)),
        *(space, shop, shop, [0, 1, 5, 0], space, shop, shop),
    ]


def test_training_sees_the_entities_that_use_sees(reader, corpus):
    docs = [example.predicted for example in create_question_corpus(corpus / "qa.spacy")(reader)]
    assert any(doc.ents for doc in docs)
    assert [entities(doc) for doc in docs] == [entities(reader(doc.text)) for doc in docs]


def test_a_doc_that_no_recognizer_saw_is_an_error(reader):
    with pytest.raises(ValueError, match="no recognizer ran"):
        reader("부산의 서점", disable=["korqa_ner"])._.answer("어디?")


def test_a_pipeline_without_a_recognizer_is_refused(tiny_config):
    with pytest.raises(ValueError, match="needs a recognizer"):
        init_nlp(tiny_config("qa", 1, **{"components.korqa_qa.model.entities": True}))
