"""Training data for a recognizer that learns further, and must not forget its labels."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from .labelled import read_references
from .records import Mark
from .references import labelled_doc, marks_of


@registry.readers("korqa.RehearsalCorpus.v1")
def create_rehearsal_corpus(
    path: Path | None, teacher: str, reminders: bool = True
) -> Callable[[Language], Iterator[Example]]:
    """Read labelled texts, and let the pipeline `teacher` mark the labels that they never use.

    A file that labels only products would otherwise teach that a person is no entity.

    reminders: Add ordinary sentences, which the teacher marks. Without them, a few texts on one
        subject teach that any unknown name has the new label.
    """
    if path is None:
        raise ValueError("korqa.RehearsalCorpus.v1 needs a path: pass --paths.train FILE")
    return _RehearsalCorpus(Path(path), teacher, reminders)


@dataclass
class _RehearsalCorpus:
    path: Path
    teacher: str
    reminders: bool

    def __call__(self, nlp: Language) -> Iterator[Example]:
        for reference in self._references:
            moved = Doc(nlp.vocab).from_bytes(reference.to_bytes())
            yield Example(nlp.make_doc(reference.text), moved)

    @cached_property
    def _references(self) -> list[Doc]:
        teacher = spacy.load(self.teacher, exclude=["korqa_qa"])
        references = read_references(self.path, teacher.vocab)
        taught = {ent.label_ for doc in references for ent in doc.ents}
        if not taught:
            raise ValueError(f"{self.path} marks no entities.")
        own = references
        if any(set(labels) - taught for labels in teacher.pipe_labels.values()):
            guesses = teacher.pipe(doc.text for doc in references)
            own = [_merged(*docs, taught) for docs in zip(references, guesses, strict=True)]
        if not self.reminders:
            return own
        sentences = files(__package__).joinpath("reminders.txt").read_text("utf-8").splitlines()
        # A small corpus is repeated, so that it fills about half of each batch or more.
        repeats = max(round(len(sentences) / len(own)), 1)
        # With every label, also the user's: left open, they would teach only what is no entity.
        marked = teacher.pipe(sentences)
        return own * repeats + [labelled_doc(doc.vocab, doc.text, marks_of(doc)) for doc in marked]


def _merged(reference: Doc, guessed: Doc, taught: set[str]) -> Doc:
    """Where the two overlap, the user's label wins."""
    spans = marks_of(reference)
    missing = [(t.idx, t.idx + len(t)) for t in reference if not t.ent_iob]
    taken = {i for start, end in [span[:2] for span in spans] + missing for i in range(start, end)}
    for ent in guessed.ents:
        if ent.label_ not in taught and taken.isdisjoint(range(ent.start_char, ent.end_char)):
            spans.append(Mark(ent.start_char, ent.end_char, ent.label_))
    return labelled_doc(reference.vocab, reference.text, spans, missing)
