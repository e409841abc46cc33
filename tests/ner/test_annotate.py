from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_korqa.ner.annotate import Found, add_entities

WORDS = ["윤서아는", "부산에서", "산다", "좋다"]
FOUND = [Found(0, 3, "PS", 0.9), Found(5, 7, "LC", 0.8)]


def test_tokens_are_split_and_sentences_and_held_spans_stay():
    doc = Doc(Vocab(), WORDS, tags=list("ABCD"), sent_starts=[True, True, False, True])
    doc.spans["verbs"] = [doc.char_span(10, 12, "VERB", kb_id="k", span_id="i")]
    add_entities(doc, FOUND)
    assert [(ent.text, ent._.score) for ent in doc.ents] == [("윤서아", 0.9), ("부산", 0.8)]
    assert [token.tag_ for token in doc] == list("AABBCD")
    assert [sentence.text for sentence in doc.sents] == ["윤서아는", "부산에서 산다", "좋다"]
    assert [(s.text, s.label_, s.kb_id_, s.id_) for s in doc.spans["verbs"]] == [
        ("산다", "VERB", "k", "i")
    ]


def test_a_parse_survives_the_split():
    doc = Doc(Vocab(), WORDS, heads=[2, 2, 2, 3], deps=["nsubj", "obl", "ROOT", "ROOT"])
    add_entities(doc, FOUND)
    assert [(token.text, token.dep_, token.head.text) for token in doc[:4]] == [
        ("윤서아", "nsubj", "산다"),
        ("는", "dep", "윤서아"),
        ("부산", "obl", "산다"),
        ("에서", "dep", "부산"),
    ]
    assert [sentence.text for sentence in doc.sents] == ["윤서아는 부산에서 산다", "좋다"]


def test_two_entities_inside_one_token():
    doc = Doc(Vocab(), ["한미일"])
    add_entities(doc, [Found(0, 1, "LC", 0.5), Found(1, 2, "LC", 0.5)])
    assert [(token.text, token.ent_iob_) for token in doc] == [
        ("한", "B"),
        ("미", "B"),
        ("일", "O"),
    ]
