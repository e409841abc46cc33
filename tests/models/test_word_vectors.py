import numpy as np
import pytest

from spacy_korqa.inputs.words import Words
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
