import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from spacy_korqa.corpora.records import Mark
from spacy_korqa.corpora.references import labelled_doc
from spacy_korqa.corpora.variations import Names, create_entity_corpus, drop_spaces

TEXT = "윤서아는 2021년 5월 부산으로 갔고 김 씨는 남았다."
MARKS = [Mark(0, 3, "PS"), Mark(5, 13, "DT"), Mark(14, 16, "LC"), Mark(22, 23, "PS")]
NAMES = {"PS": ["박지수", "강동원", "이"], "LC": ["인천", "서울", "대구", "Oslo"], "DT": ["내일"]}


def named():
    return [
        labelled_doc(Vocab(), name, [Mark(0, len(name), label)])
        for label, names in NAMES.items()
        for name in names
    ]


def marked(text, marks):
    return [text[mark.start : mark.end] for mark in marks]


def write(path, docs):
    DocBin(docs=docs).to_disk(path)
    return path


def test_a_name_gives_way_only_to_one_that_takes_the_same_particle():
    names, rng = Names(named(), ["PS", "LC"]), random.Random(0)
    swapped = [names.swap(TEXT, MARKS, 1.0, rng) for _ in range(60)]
    found = [marked(*each) for each in swapped]
    assert [set(column) for column in zip(*found, strict=True)] == [
        {"박지수", "윤서아"},
        {"2021년 5월"},
        {"인천", "Oslo"},
        {"김"},
    ]
    assert "박지수는 2021년 5월 인천으로 갔고 김 씨는 남았다." in dict(swapped)


@given(st.floats(0, 1), st.randoms(use_true_random=False))
def test_marks_keep_their_letters_when_spaces_go(share, rng):
    text, marks = drop_spaces(TEXT, MARKS, share, rng)
    assert text.replace(" ", "") == TEXT.replace(" ", "")
    assert [name.replace(" ", "") for name in marked(text, marks)] == [
        name.replace(" ", "") for name in marked(TEXT, MARKS)
    ]
    assert all(name == name.strip() for name in marked(text, marks))


def test_two_numbers_or_latin_words_are_never_run_together():
    assert (
        drop_spaces("3 15 New York 에 간다", [], 1.0, random.Random(0))[0] == "3 15 New York에간다"
    )


def test_copies_are_of_the_own_texts_with_the_names_of_both_corpora(tmp_path, blank):
    own = write(tmp_path / "own.spacy", [labelled_doc(Vocab(), TEXT, MARKS)])
    more = write(tmp_path / "more.spacy", named())
    corpus = create_entity_corpus(own, more, copies=20, swaps=1.0, spacing=0.0)
    examples = list(corpus(blank))
    original, copies = examples[0].reference, [each.reference for each in examples[9:]]
    assert original.text == TEXT
    assert all(doc.text != TEXT and doc.text.endswith("남았다.") for doc in copies)
    assert {"박지수", "인천"} <= {ent.text for doc in copies for ent in doc.ents}
    assert [each.reference.text for each in corpus(blank)] == [e.reference.text for e in examples]


def test_a_teacher_with_other_labels_is_refused(tmp_path, blank):
    own = write(tmp_path / "own.spacy", [labelled_doc(Vocab(), "누리폰", [Mark(0, 3, "PRODUCT")])])
    with pytest.raises(ValueError, match=r"labels PRODUCT, and .* has DT, LC, PS"):
        list(create_entity_corpus(own, write(tmp_path / "more.spacy", named()))(blank))
    with pytest.raises(ValueError, match="List those of PRODUCT"):
        list(create_entity_corpus(own, copies=2)(blank))


def test_it_takes_the_options_of_the_plain_reader(tmp_path, blank):
    corpus = create_entity_corpus(write(tmp_path / "own.spacy", named()), limit=2, skip_bad=True)
    assert [example.reference.text for example in corpus(blank)] == NAMES["PS"][:2]


def test_a_partly_labelled_text_is_not_copied(tmp_path, blank):
    doc = labelled_doc(Vocab(), TEXT, MARKS)
    doc.set_ents(doc.ents, missing=[doc[-1:]])
    corpus = create_entity_corpus(write(tmp_path / "own.spacy", [doc]), copies=9, spacing=1.0)
    assert len(list(corpus(blank))) == 1


@pytest.mark.parametrize("setting", [{"copies": -1}, {"swaps": 2.0}, {"spacing": -0.1}])
def test_a_bad_setting_is_refused(tmp_path, setting):
    with pytest.raises(ValueError, match="from 0 to 1"):
        create_entity_corpus(tmp_path, **setting)
