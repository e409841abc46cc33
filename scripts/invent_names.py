"""Copy labelled sentences with people's names that no dictionary has, from known names' syllables.

Kiwi splits such a name, as 윤 + 서 + 아, and a recognizer that has seen few takes it for a company.
"""

import argparse
import random
from collections import Counter, defaultdict
from pathlib import Path

from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.corpora.references import labelled_doc, marks_of
from spacy_korqa.corpora.variations import name_ending
from spacy_korqa.text.replacing import replace_file
from spacy_korqa.text.syllables import is_syllable

_SURNAMES = (
    "김이박최정강조윤장임한오서신권황안송류전홍고문양손"
    "배백허유남심노하곽성차주우구민진나엄채원천방공현"
)
_PARTICLES = "은는이가을를와과의에도"


def is_full_name(ent: Span) -> bool:
    name = ent.text
    is_hangul = len(name) == 3 and all(map(is_syllable, name))
    return ent.label_ == "PS" and is_hangul and name[0] in _SURNAMES


def has_bare_name(doc: Doc) -> bool:
    """With a title after it, as in 윤서아 과장은, a name is easy."""
    text = doc.text
    return any(is_full_name(e) and f"{text} "[e.end_char] in _PARTICLES for e in doc.ents)


def invent(docs: list[Doc], count: int, rng: random.Random) -> list[Doc]:
    names = sorted({ent.text for doc in docs for ent in doc.ents if is_full_name(ent)})
    seen = Counter(syllable for name in names for syllable in name[1:])
    syllables = [s for s, times in seen.items() for _ in range(round(times**0.5)) if times > 2]
    by_ending = defaultdict(list)
    for syllable in syllables:
        by_ending[name_ending(syllable)].append(syllable)
    copies = []
    for doc in rng.choices(list(filter(has_bare_name, docs)), k=count):
        text = doc.text
        for ent in filter(is_full_name, doc.ents):
            # It ends like the old one, so that the particle after it stays right.
            endings = by_ending[name_ending(ent.text)]
            name = rng.choice(_SURNAMES) + rng.choice(syllables) + rng.choice(endings)
            text = text[: ent.start_char] + name + text[ent.end_char :]
        copies.append(labelled_doc(doc.vocab, text, marks_of(doc)))
    return copies


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--count", type=int, default=5000)
    args = parser.parse_args()
    invented = invent(read_references(args.corpus, Vocab()), args.count, random.Random(0))
    replace_file(args.output, DocBin(docs=invented).to_bytes())
