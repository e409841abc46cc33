"""Entity scores where both character offsets and the label must be exact.

spaCy's own scorer compares token indices after alignment, so it accepts 서 for 서울.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from statistics import fmean
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from .supervision import unlabelled_spans


@registry.scorers("korqa.EntityScorer.v1")
def make_entity_scorer() -> Callable[..., dict[str, Any]]:
    return score_entities


def score_entities(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    by_label: dict[str, PRFScore] = defaultdict(PRFScore)
    for example in examples:
        gold, predicted = _entities(example.reference), _entities(example.predicted)
        unlabelled = unlabelled_spans(example.reference)
        for entity in gold | predicted:
            start, end, label = entity
            if entity in gold:
                by_label[label].tp += entity in predicted
                by_label[label].fn += entity not in predicted
            elif not any(start < until and since < end for since, until in unlabelled):
                by_label[label].fp += 1
    in_gold = [score.fscore for score in by_label.values() if score.tp + score.fn]
    if not in_gold:
        return dict.fromkeys(["ents_macro_f", "ents_f", "ents_p", "ents_r", "ents_per_type"])
    total = sum(by_label.values(), PRFScore())
    return {
        "ents_macro_f": fmean(in_gold),
        **{f"ents_{name}": value for name, value in total.to_dict().items()},
        "ents_per_type": {label: by_label[label].to_dict() for label in sorted(by_label)},
    }


def _entities(doc: Doc) -> set[tuple[int, int, str]]:
    return {(ent.start_char, ent.end_char, ent.label_) for ent in doc.ents}
