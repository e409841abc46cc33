"""How close each sentence of a passage is to a question, by the Levenshtein similarity of words."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ...text.morphemes import Morpheme
from ..syntax.matching import weight
from ..syntax.parsing import find_terms, split_sentences
from ..syntax.terms import Term

_SAME_WORD = 0.6  # the similarity from which two words count as one
_PART_OF_WORD = 0.8  # the similarity of 서울 and 서울특별시
_CARRIED_OVER = 0.4  # what a word counts that only the sentence before has, as a subject often is


class Shared(NamedTuple):
    asked: Term
    found: Term
    share: float  # of the question


@dataclass(frozen=True)
class Sentence:
    morphemes: list[Morpheme]
    terms: list[Term]
    shared: list[Shared]
    closeness: float  # from 0 to 1


def closest_sentences(asked: list[Term], passage: str, morphemes: list[Morpheme]) -> list[Sentence]:
    """All sentences, the closest first. A word counts less the more sentences have it."""
    groups = split_sentences(morphemes)
    terms = [find_terms(passage, group) for group in groups]
    matches = [
        [(a, b, similarity) for a in asked for b in own if (similarity := _similarity(a, b))]
        for own in terms
    ]
    best = [{a: s for a, _, s in sorted(found, key=lambda match: match[2])} for found in matches]
    weights = {a: weight(a) / math.sqrt(sum(a in each for each in best) or 1) for a in asked}
    total = sum(weights.values())
    sentences = []
    for index, group in enumerate(groups):
        own, before = best[index], best[max(index - 1, 0)]
        closeness = sum(
            weights[a] / total * max(own.get(a, 0), _CARRIED_OVER * before.get(a, 0)) for a in asked
        )
        shared = [Shared(a, b, s * weights[a] / total) for a, b, s in matches[index]]
        sentences.append(Sentence(group, terms[index], shared, min(closeness, 1.0)))
    return sorted(sentences, key=lambda sentence: -sentence.closeness)


def _similarity(one: Term, other: Term) -> float:
    a, b = one.key, other.key
    if a == b or one.quantity or other.quantity:
        return float(a == b)
    similarity = Levenshtein.normalized_similarity(a, b, score_cutoff=_SAME_WORD)
    is_part = min(len(a), len(b)) > 1 and (a in b or b in a)
    return max(similarity, _PART_OF_WORD * is_part)
