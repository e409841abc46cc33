import numpy as np
import pytest
from spacy.training import Example
from spacy.training.initialize import init_nlp
from thinc.api import Adam

from spacy_korqa.inputs.words import Words
from spacy_korqa.models.shim import shims_of
from spacy_korqa.models.word_vectors import kiwi_word_vectors
from spacy_korqa.text.analysis import Analysis
from spacy_korqa.text.tags import TAG_IDS


def test_each_character_gets_the_row_of_its_form_and_tag():
    words = Words([("부산", TAG_IDS["NNG"]), ("부산", TAG_IDS["NNP"]), ("서점", TAG_IDS["NNG"])])
    analysis = Analysis.from_text("부산에서 서점을 열었다")
    expected = [2, 2, 0, 0, 0, 3, 3, 0, 0, 0, 0, 0]
    assert words.rows(analysis).tolist() == expected
    assert Words.from_bytes(words.to_bytes()).rows(analysis).tolist() == expected


def test_a_city_is_nearer_to_cities_than_to_other_words():
    words, vectors = kiwi_word_vectors(size=2500, width=64)
    assert vectors.shape == (2501, 64) and not vectors[0].any()

    def direction(word):
        vector = vectors[words.rows(Analysis.from_text(f"{word}에서 왔다"))[0]]
        return vector / np.linalg.norm(vector)

    near, far = (
        [direction("부산") @ direction(word) for word in others]
        for others in (["서울", "대구"], ["생각", "학교", "아침"])
    )
    assert min(near) > max(far) + 0.1


@pytest.mark.parametrize("sizes", [{"size": 10, "width": 8}, {"size": 400, "width": 300}])
def test_sizes_that_kiwi_cannot_give_are_refused(sizes):
    with pytest.raises(ValueError, match="word_width of 1 to 256"):
        kiwi_word_vectors(**sizes)


@pytest.mark.parametrize("train_vectors", [False, True])
def test_vectors_are_trained_only_when_asked(tiny_config, train_vectors):
    setting = {"components.korqa_ner.model.encoder.train_vectors": train_vectors}
    nlp = init_nlp(tiny_config("ner", 1, **setting))
    encoder = shims_of(nlp.get_pipe("korqa_ner").model)[0].module
    tables = [encoder.transformer.get_input_embeddings().weight, encoder.words.table.weight]
    before = [table.clone() for table in tables]
    example = Example.from_dict(nlp.make_doc("부산에 갔다"), {"entities": [(0, 2, "LC")]})
    nlp.update([example], sgd=Adam(L2=0.0))
    changed = [not table.equal(old) for table, old in zip(tables, before, strict=True)]
    assert changed == [train_vectors] * 2
