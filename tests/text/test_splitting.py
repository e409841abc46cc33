import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_korqa.text.splitting import split_tokens

WORDS, HEADS = ["서울에", "갔다", "부산은", "멀다"], [1, 1, 3, 3]


@given(st.sets(st.integers(0, 11)), st.booleans())
def test_only_the_tokens_change(cuts, is_parsed):
    structure = {"heads": HEADS, "deps": ["obl", "ROOT"] * 2}
    if not is_parsed:
        structure = {"sent_starts": [True, False] * 2}
    doc = Doc(Vocab(), WORDS, [True, False, True, False], tags=list("ABCD"), **structure)
    doc.cats, doc.user_data["mine"], doc.tensor = {"a": 1.0}, 2, np.arange(4.0)[:, None]
    text, sentences, starts = doc.text, [s.text for s in doc.sents], [t.idx for t in doc]
    split_tokens(doc, cuts)
    assert (doc.text, [s.text for s in doc.sents]) == (text, sentences)
    assert (doc.cats, doc.user_data) == ({"a": 1.0}, {"mine": 2})
    inside = {cut for cut in cuts if cut < len(text) and text[cut] != " "}
    assert {token.idx for token in doc} == {*starts, *inside}
    for token in doc:
        owner = np.searchsorted(starts, token.idx, side="right") - 1
        assert token.tag_ == "ABCD"[owner]
        assert doc.tensor[token.i] == owner
        if is_parsed:
            assert token.head.idx == starts[HEADS[owner] if token.idx in starts else owner]
