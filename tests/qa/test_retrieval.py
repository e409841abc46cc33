from hypothesis import given
from hypothesis import strategies as st

from spacy_korqa.qa.retrieval.index import Index
from spacy_korqa.qa.retrieval.passages import PASSAGE_CHARS, content_morphemes, cut_passages
from spacy_korqa.text.analysis import Analysis
from tests.support import SENTENCE

PARTS = [f"{SENTENCE} " * 9, "비가 내리고 " * 60, "\n\n", "x" * 700]


@given(st.lists(st.sampled_from(PARTS), max_size=6).map("".join))
def test_passages_are_bounded_and_hold_every_visible_character(text):
    analysis = Analysis.from_text(text)
    passages = cut_passages(analysis)
    assert all(0 < end - start <= PASSAGE_CHARS for start, end in passages)
    covered = {i for passage in passages for i in range(*passage)}
    assert all(char.isspace() or i in covered for i, char in enumerate(analysis.text))


def test_a_paragraph_that_fits_stays_whole():
    paragraph = " ".join([SENTENCE] * 25)
    analysis = Analysis.from_text("\n\n".join([paragraph] * 3))
    assert [analysis.text[a:b] for a, b in cut_passages(analysis)] == [paragraph] * 3


def test_terms_are_morphemes_without_particles_or_case():
    assert content_morphemes(Analysis.from_text("Kiwi는 부산에서 열었다.")) == [
        "kiwi",
        "부산",
        "열",
    ]


def test_a_rare_term_outweighs_a_common_one():
    index = Index()
    for number, text in enumerate(["부산의 바다", "부산의 시장", "대구의 서점", "부산의 다리"]):
        index.add(number, Analysis.from_text(text))
    found = index.search(Analysis.from_text("부산에 있는 서점은?"))
    assert [passage.text for passage, _ in found][:3] == [2, 0, 1]
    assert found[0][1] == 1 > found[1][1] > 0
