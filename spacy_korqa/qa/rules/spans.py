"""Answer without a model: find the closest sentences, and take the phrase that fits the type."""

import math
from collections.abc import Sequence

from kiwipiepy import Kiwi

from ...text.breaks import BARRIERS
from ...text.morphemes import find_morphemes
from ...text.particles import end_without_particles
from ...text.question_types import Asked
from ..candidates import Candidate
from ..syntax.parsing import ROLES, find_terms
from ..syntax.terms import Term
from .closeness import Sentence, closest_sentences
from .phrases import Phrase, find_phrases

Entities = Sequence[tuple[int, int, str]]

_SENTENCES = 3  # how many of the closest are searched
_NEARBY = 25  # characters, over which a shared word's pull falls to a third
_NUMBERS = {"date", "amount", "DT", "TI", "QT"}
# For each type, the forms of phrase that it asks for, and those that will do.
_FORMS = {
    "who": ({"PS"}, {"name", "OG"}),
    "when": ({"DT", "TI", "date"}, set()),
    "where": ({"LC"}, {"name", "OG"}),
    "how_many": ({"QT", "amount"}, {"DT", "TI", "date"}),
    "why": ({"reason"}, set()),
    "what": ({"choice"}, {"name", "noun", "quoted"}),
}
_USUAL_ROLES = {"who": ("subject",), "where": ("place", "goal")}
_WRONG_FORM = 0.3  # what is left of the score of a phrase in neither set
# What each clue adds to the log of a phrase's odds, tuned on Korean training questions.
_CLUE_WEIGHTS = {
    "closeness": 1.5,
    "nearness": 3.1,
    "asked_form": 2.2,
    "passable_form": 1.2,
    "entity": 0.5,
    "quoted": 0.4,
    "name": 0.3,
    "stray_number": -1.5,
    "stray_date": -1.1,
    "stray_person": -0.7,
    "repeats": -1.0,
    "in_question": -1.1,
    "ends_with_focus": 1.5,
    "before_focus": 0.3,
    "after_focus": 0.6,
    "asked_role": 1.0,
    "usual_role": 0.7,
    "asked_verb": 0.5,
    "length": 0.6,
}


def rule_spans(
    asked: Asked, passage: str, entities: Entities, *, kiwi: Kiwi, k: int
) -> list[Candidate]:
    """The best `k` spans of a normalised passage, whose entities are (start, end, label).

    A score is the sentence's closeness, less for a phrase that has rivals or the wrong form.
    """
    found = _weighed_phrases(asked, passage, entities, kiwi)
    odds = {
        span: math.exp(sum(_CLUE_WEIGHTS[name] * value for name, value in clues.items()))
        for span, clues in found.items()
    }
    if not odds:
        return []
    # The best phrase sets the level, so that the scores keep the order of the odds.
    best, total = found[max(odds, key=odds.__getitem__)], sum(odds.values())
    has_form = best["asked_form"] or best["passable_form"]
    level = best["closeness"] * (1 if has_form else _WRONG_FORM)
    scored = (Candidate(*span, level * (odds[span] / total) ** 0.25) for span in odds)
    return sorted(scored, key=lambda each: (-each.score, each.start, each.end))[:k]


def _weighed_phrases(
    asked: Asked, passage: str, entities: Entities, kiwi: Kiwi
) -> dict[tuple[int, int], dict[str, float]]:
    first, last = asked.word or (0, 0)
    terms = [t for t in find_terms(asked.text, asked.morphemes) if not first <= t.start < last]
    sentences = closest_sentences(terms, passage, find_morphemes(kiwi, passage))
    role = _asked_role(asked)
    return {
        span: _form_clues(asked, forms, passage[slice(*span)])
        | _place_clues(asked, role, sentence, *span)
        for sentence in sentences[:_SENTENCES]
        for span, forms in _forms_by_span(asked, passage, sentence, entities).items()
    }


def _forms_by_span(
    asked: Asked, passage: str, sentence: Sentence, entities: Entities
) -> dict[tuple[int, int], set[str]]:
    morphemes = sentence.morphemes
    inside = [
        Phrase(start, end_without_particles(morphemes, start, end), label)
        for start, end, label in entities
        if morphemes[0].start <= start and end <= morphemes[-1].end
    ]
    forms: dict[tuple[int, int], set[str]] = {}
    for start, end, form in [*inside, *find_phrases(asked, passage, morphemes)]:
        text = passage[start:end]
        if text and text == text.strip() and not set(text) & set(BARRIERS):
            forms.setdefault((start, end), set()).add(form)
    return forms


def _asked_role(asked: Asked) -> str:
    """The role that the question word's particle gives it: an object in 무엇을 and 어느 책을."""
    if asked.word is None:
        return ""
    if asked.text.startswith("누가", asked.word[0]):
        return "subject"
    later = (m for m in asked.morphemes if m.start >= asked.word[1] and m.tags[0][0] in "JVE")
    closing = next(later, None)
    return ROLES.get(closing.lemma, "") if closing and closing.tags[0][0] == "J" else ""


def _form_clues(asked: Asked, forms: set[str], text: str) -> dict[str, float]:
    wanted, passable = _FORMS.get(asked.type, _FORMS["what"])
    return {
        "asked_form": bool(forms & wanted),
        "passable_form": bool(forms & passable) and not forms & wanted,
        "entity": any(form.isupper() for form in forms),
        "quoted": "quoted" in forms,
        "name": "name" in forms,
        "stray_number": bool(forms & _NUMBERS) and not wanted & _NUMBERS,
        "stray_date": asked.type == "how_many" and bool(forms & {"date", "DT"}),
        "stray_person": asked.type not in ("who", "what") and "PS" in forms,
        "in_question": text in asked.text and "choice" not in forms,
        "ends_with_focus": bool(asked.focus) and text.endswith(asked.focus) and text != asked.focus,
        "length": math.log(min(len(text), 12)),
    }


def _place_clues(
    asked: Asked, role: str, sentence: Sentence, start: int, end: int
) -> dict[str, float]:
    pulls: dict[Term, float] = {}
    for term, found, share in sentence.shared:
        if (gap := max(found.start - end, start - found.end)) >= 0:
            pulls[term] = max(pulls.get(term, 0), share * math.exp(-gap / _NEARBY))
    shared = {each.found for each in sentence.shared}
    own = [term for term in sentence.terms if start < term.end and term.start < end]
    before = [term for term in sentence.terms if term.end <= start]
    after = [term for term in sentence.terms if term.start >= end]
    own_role = own[-1].role if own and own[-1].is_head else ""
    return {
        "closeness": sentence.closeness,
        "nearness": sum(pulls.values()),
        "repeats": 0 if asked.choices else sum(t in shared for t in own) / max(len(own), 1),
        "before_focus": any(term.key == asked.focus for term in after[:1]),
        "after_focus": any(term.key == asked.focus for term in before[-1:]),
        "asked_role": own_role == role != "",
        "usual_role": own_role in _USUAL_ROLES.get(asked.type, ()),
        "asked_verb": next((term for term in after if term.is_predicate), None) in shared,
    }
