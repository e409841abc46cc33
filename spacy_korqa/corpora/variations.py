"""The recognizer's training corpus: labelled texts, and copies with other names or fewer spaces."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..text.syllables import NO_FINAL, RIEUL, final_consonant, is_syllable
from .labelled import create_labelled_corpus, read_references
from .records import Mark
from .references import labelled_doc, marks_of

_FOREIGN = "foreign"
_FOREIGN_SHARE = 0.1


@registry.readers("korqa.EntityCorpus.v1")
def create_entity_corpus(
    path: Path | None,
    model_labelled: Path | None = None,
    copies: int = 0,
    swapped: Sequence[str] = ("PS", "LC", "OG"),
    swaps: float = 0.7,
    spacing: float = 0.15,
    seed: int = 0,
    limit: int = 0,
    format: str | None = None,
    offsets: str | None = None,
    skip_bad: bool = False,
) -> Callable[[Language], Iterator[Example]]:
    """Read `path` as korqa.LabelledCorpus.v1 does, with the last four options.

    model_labelled: More texts, as `korqa label` writes them. They lend their names to the copies.
    copies: Of each text of `path`, changed at random. One that stays the same is left out.
    swapped, swaps: The labels whose names a copy may replace, and the share that it does.
    spacing: The share of copies that lose spaces.
    """
    if path is None:
        raise ValueError("korqa.EntityCorpus.v1 needs a path: pass --paths.train FILE")
    if copies < 0 or not (0 <= swaps <= 1 and 0 <= spacing <= 1):
        raise ValueError(
            "korqa.EntityCorpus.v1 needs copies of at least 0, and swaps and spacing from 0 to 1, "
            f"got {copies}, {swaps} and {spacing}."
        )
    if isinstance(swapped, str):
        raise ValueError(f'swapped takes a list, such as ["PS","LC"], not {swapped}.')
    labelled = create_labelled_corpus(path, limit, format, offsets, skip_bad)
    return _EntityCorpus(labelled, model_labelled, copies, swapped, swaps, spacing, seed)


@dataclass
class _EntityCorpus:
    labelled: Callable[[Language], Iterator[Example]]
    model_labelled: Path | None
    copies: int
    swapped: Sequence[str]
    swaps: float
    spacing: float
    seed: int

    def __call__(self, nlp: Language) -> Iterator[Example]:
        examples = list(self.labelled(nlp))
        own = [example.reference for example in examples]
        more = read_references(Path(self.model_labelled), nlp.vocab) if self.model_labelled else []
        self._check_labels(own, more)
        yield from examples
        for reference in chain(more, self._copies(own, more)):
            yield Example(nlp.make_doc(reference.text), reference)

    def _check_labels(self, own: list[Doc], more: list[Doc]) -> None:
        labels, taught = (
            sorted({e.label_ for doc in docs for e in doc.ents}) for docs in (own, more)
        )
        if more and labels != taught:
            raise ValueError(
                f"The training corpus has the labels {', '.join(labels)}, and "
                f"{self.model_labelled} has {', '.join(taught) or 'none'}. Each would teach that "
                "the other's are no entities. Label more text, with a teacher that was trained on "
                "this corpus."
            )
        if self.copies and self.swaps and set(labels).isdisjoint(self.swapped):
            raise ValueError(
                f"No entity has a label in swapped = {list(self.swapped)}. List those of "
                f"{', '.join(labels)} that are names, or set swaps to 0."
            )

    def _copies(self, own: list[Doc], more: list[Doc]) -> Iterator[Doc]:
        if not self.copies:
            return
        rng, names = random.Random(self.seed), Names(own + more, self.swapped)
        # A copy is labelled throughout, so its original must be.
        for doc in (doc for doc in own if doc.has_annotation("ENT_IOB", require_complete=True)):
            original = doc.text
            marks = marks_of(doc)
            for _ in range(self.copies):
                text, moved = names.swap(original, marks, self.swaps, rng)
                if rng.random() < self.spacing:
                    text, moved = drop_spaces(text, moved, rng.uniform(0.2, 1), rng)
                if text != original:
                    yield labelled_doc(doc.vocab, text, moved)


class Names:
    """A name gives way to one that ends alike, so that the particle after it stays right."""

    def __init__(self, docs: Iterable[Doc], labels: Sequence[str]) -> None:
        distinct = {(e.label_, e.text) for doc in docs for e in doc.ents if e.label_ in labels}
        self._labels = labels
        self._names: dict[tuple[str, str], list[str]] = defaultdict(list)
        for label, name in sorted(distinct):
            if _is_whole_name(name):
                self._names[label, name_ending(name)].append(name)

    def swap(
        self, text: str, marks: list[Mark], share: float, rng: random.Random
    ) -> tuple[str, list[Mark]]:
        changed, moved, position = "", [], 0
        for start, end, label, *_ in marks:
            name = text[start:end]
            if label in self._labels and _is_whole_name(name) and rng.random() < share:
                ending = _FOREIGN if rng.random() < _FOREIGN_SHARE else name_ending(name)
                name = rng.choice(self._names[label, ending] or [name])
            changed += text[position:start] + name
            moved.append(Mark(len(changed) - len(name), len(changed), label))
            position = end
        return changed + text[position:], moved


def drop_spaces(
    text: str, marks: list[Mark], share: float, rng: random.Random
) -> tuple[str, list[Mark]]:
    """Only beside Hangul: people run Korean words together, but not two numbers."""
    kept, places = "", []
    for i, char in enumerate(text):
        places.append(len(kept))
        is_loose = char == " " and any(map(is_syllable, text[i - 1 : i] + text[i + 1 : i + 2]))
        if not (is_loose and rng.random() < share):
            kept += char
    places.append(len(kept))
    return kept, [Mark(places[mark.start], places[mark.end], mark.label) for mark in marks]


def _is_whole_name(name: str) -> bool:
    """The 김 of 김 씨 fits no other place."""
    return len(name) > 1


def name_ending(name: str) -> str:
    if not is_syllable(name[-1]):
        return _FOREIGN
    return {NO_FINAL: "vowel", RIEUL: "ㄹ"}.get(final_consonant(name[-1]), "consonant")
