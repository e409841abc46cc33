"""A sentence's terms, divided into clauses, with what is only planned or supposed marked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...text.morphemes import Morpheme
from ...text.syllables import RIEUL, final_consonant
from ..syntax.parsing import find_terms, split_sentences
from ..syntax.terms import Term

# Searched in a predicate, with its auxiliaries and the two words after them.
_MOODS = {
    "planned": r"^\S*(?:려고?|고자)\s|^\S*려[는던다]|겠|고\s?싶|기로\s"
    r"|기[를만]?\s(?:바라|바랐|바란|원|희망|기대|위[해하한])"
    r"|^\S+\s(?:계획|예정|방안|생각|작정|방침|전망|뻔|척|꿈)",
    "supposed": r"^\S*(?<!따르)면,?\s|지도\s?모[르른]|가능성|^\S+\s?(?:것|거)\s?같|듯|수도\s있"
    r"|것으로\s(?:보[이인]|추정|추측|예상|전망|기대)|[는은인을]지\s",
    "required": r"^\S+야만?\s?[하한했해합되된]",
    "reported": r"[다라][고는]\s(?:\S+\s)?"
    r"(?:주장|소문|거짓|믿|오해|착각|속[이였여]|가정|상상|의혹|루머|보도|설[이은도]|생각|부인)"
    r"|^\S+\s(?:혐의|의혹|누명)",
}
_MOOD = re.compile("|".join(f"(?P<{mood}>{pattern})" for mood, pattern in _MOODS.items()))
_FUTURE = frozenset(["내년", "내일", "모레", "곧", "장차", "향후", "조만간"])
_IF = frozenset(["만약", "만일", "아마", "아마도"])
_NEXT_WORDS = re.compile(r"\S*(?:\s\S+){0,2}")


@dataclass(frozen=True, eq=False)
class Clause:
    """Terms up to a predicate that does not modify a noun. Offsets give the whole sentence."""

    start: int
    end: int
    terms: list[Term]
    sentence: list[Term]
    subject: list[Term]  # its own, or else the one that it carries on


def read_clauses(text: str, morphemes: Sequence[Morpheme]) -> list[Clause]:
    clauses: list[Clause] = []
    topic: list[Term] = []
    for sentence in split_sentences(morphemes):
        start, end = sentence[0].start, sentence[-1].end
        is_conditional = False
        whole = find_terms(text, sentence)
        for term in whole[:-1]:
            if term.is_adjective and text[term.end - 1] == "게" and not term.is_negated:
                term.is_predicate = False  # 크게 is an adverb, and ends no clause
        for terms in _divide(whole):
            _attach(terms)
            keys = {term.key for term in terms}
            for term in terms:
                if term.is_predicate:
                    term.mood = _mood(text[term.start : end], term.end - term.start, keys)
            if is_conditional:
                terms[-1].mood = "supposed"
            is_conditional = terms[-1].mood == "supposed" and text[terms[-1].end - 1] == "면"
            subject = [term for term in terms if term.role == "subject"]
            if any(term.is_topic for term in subject) or not topic:
                topic = subject
            clauses.append(
                Clause(start, end, terms, whole, subject if topic is subject else topic + subject)
            )
    return clauses


def _divide(terms: list[Term]) -> list[list[Term]]:
    ends = [i + 1 for i, term in enumerate(terms) if term.is_predicate and not term.is_modifier]
    return [terms[a:b] for a, b in pairwise([0, *ends, len(terms)]) if a < b]


def _attach(terms: list[Term]) -> None:
    """Korean puts heads last: a modifier leans on the next noun, an argument on a predicate."""
    for index, term in enumerate(terms):
        later = terms[index + 1 :]
        if term.is_modifier or term.role == "owner" or (term.is_nominal and not term.is_head):
            heads = [other for other in later if other.is_nominal]
        elif term.is_topic:
            heads = later[-1:]
        else:
            # In 부산에서 작은 서점을 열었다, 작은 has no argument of its own.
            heads = [
                o
                for o in later
                if o.is_predicate
                and not (
                    o.is_modifier and o.is_adjective and term.role not in ("subject", "than", "")
                )
            ]
        term.governor = heads[0] if heads else None


def _mood(rest: str, length: int, keys_before: set[str]) -> str:
    """`rest` is the sentence from the predicate on, whose own characters number `length`."""
    following = _NEXT_WORDS.match(rest, length)
    words = rest[: following.end() if following else length]
    found = _MOOD.search(words)
    if found and found.lastgroup and found.start() <= length:
        return found.lastgroup
    will = re.search(r"([가-힣])\s?(?:것이[다라며]|것입|거[다야예]|겁니)", rest[:length])
    if keys_before & _FUTURE or (will and final_consonant(will[1]) == RIEUL):
        return "planned"
    return "supposed" if keys_before & _IF else ""
