import pytest
from hypothesis import given

from spacy_korqa.inputs import features
from spacy_korqa.inputs.pairs import MAX_QUESTION_PIECES, Pair
from spacy_korqa.text.analysis import Analysis
from tests.support import SENTENCE, messy_texts


@pytest.fixture(scope="module", params=["korqa_ner", "korqa_qa"])
def piecer(request, nlp):
    return nlp.get_pipe(request.param).piecer


def encode(text, piecer):
    return features.encode(Analysis.from_text(text), piecer)


def pair(question, passage, piecer):
    return Pair(
        encode(question, piecer), encode(passage, piecer), piecer.template, size=96, overlap=24
    )


@given(messy_texts)
def test_every_character_gets_one_piece_in_order(piecer, text):
    encoded = encode("가" + text, piecer)
    owners = encoded.chars[:, features.CHAR_PIECE].tolist()
    assert len(owners) == len(Analysis.from_text("가" + text).text)
    assert owners == sorted(owners)
    assert owners[-1] < len(encoded.pieces)


def test_an_unknown_character_costs_only_itself(piecer):
    ids = piecer.split("서울🛸서울").ids.tolist()
    pieces = [piecer.tokenizer.id_to_token(i).lstrip("▁#") for i in ids]
    assert "".join(piece for piece in pieces if not piece.startswith(" ")) == "서울서울"


def test_special_pieces_cannot_be_written_in_a_text(piecer):
    template = piecer.template
    ids = piecer.split("[CLS] [SEP] <s> </s> 가</s>").ids.tolist()
    assert not {*template.opening, *template.separator, *template.closing} & {*ids}


def test_a_long_word_is_not_one_unknown_piece(piecer):
    assert len(piecer.split("가나다라" * 100).ids) >= 100


def test_passage_pieces_that_the_question_shares_are_marked(piecer):
    passage = pair("서점 위치", SENTENCE, piecer).passage
    by_bigram = passage.pieces[passage.chars[:, features.CHAR_PIECE], features.PIECE_MATCH] >= 2
    marked = "".join(char for char, flag in zip(SENTENCE, by_bigram, strict=True) if flag)
    assert marked.strip().removesuffix("을") == "서점"


def test_a_long_question_leaves_room_for_the_passage(piecer):
    asked = pair("누가 서점을 열었나? " * 200, " ".join([SENTENCE] * 20), piecer)
    assert asked.ranges[-1][1] == len(asked.passage.pieces)
    assert {len(asked.window(*r).pieces) <= MAX_QUESTION_PIECES + 48 + 4 for r in asked.ranges} == {
        True
    }


def test_the_window_that_shares_most_with_the_question_comes_first(piecer):
    passage = "비가 많이 내렸다. " * 40 + SENTENCE + " 바람이 세게 불었다." * 40
    asked = pair("누가 서점을 열었나?", passage, piecer)
    assert "서점을 열었" in passage[slice(*asked.passage.char_range(*asked.likeliest_first()[0]))]
