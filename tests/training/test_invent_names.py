import random

from spacy.vocab import Vocab

from scripts.invent_names import invent
from spacy_korqa.corpora.records import Mark
from spacy_korqa.corpora.references import labelled_doc
from spacy_korqa.corpora.variations import name_ending


def test_only_the_name_changes_and_its_particle_still_fits():
    marks = [Mark(0, 3, "PS"), Mark(5, 8, "LC")]
    names = [surname + given for surname in "김이박" for given in ("서아", "민준")]
    docs = [labelled_doc(Vocab(), f"{name}도 안양시에 갔다.", marks) for name in names[::2]]
    docs += [labelled_doc(Vocab(), f"{name} 씨가 안 갔다.", marks[:1]) for name in names[1::2]]
    copies = invent(docs, 30, random.Random(0))
    assert {doc.text[3:] for doc in copies} == {"도 안양시에 갔다."}
    assert {name_ending(doc.ents[0].text) for doc in copies} == {"vowel"}
    assert len({doc.ents[0].text for doc in copies} - set(names)) > 10
