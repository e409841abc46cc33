"""Choose among proposals: a type at a time, and first those that the reader confirms."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import chain, islice, zip_longest

from ..answer import Answer
from ..scorer import character_f1
from .drafts import TYPES, Proposal

Check = Callable[[list[str]], list[Answer | None]]
_CHECKS_PER_QUESTION = 3
_SAME_ANSWER_F1 = 0.7


def select(
    proposals: Iterable[Proposal], n: int, check: Check | None
) -> list[tuple[Proposal, float]]:
    """At most `n`, each with the reader's score for its answer, or 0 if it did not confirm it."""
    queues = _queues(proposals)
    rarest_first = sorted(queues.values(), key=len)
    quotas = Counter(proposal.type for proposal in islice(_in_turn(rarest_first), n))
    scores = _confirm(queues, quotas, check) if check else {}

    def rank(proposal: Proposal) -> int:
        return 1 if proposal not in scores else 0 if scores[proposal] else 2

    chosen = (p for type, quota in quotas.items() for p in sorted(queues[type], key=rank)[:quota])
    return [(proposal, scores.get(proposal, 0.0)) for proposal in chosen]


def _queues(proposals: Iterable[Proposal]) -> dict[str, list[Proposal]]:
    """The best first. A question that has two answers in the text is dropped."""
    by_text = _grouped(sorted(proposals, key=lambda p: -p.merit), lambda p: p.text)
    distinct = [same[0] for same in by_text if len({p.answer for p in same}) == 1]
    queues = {type: [p for p in distinct if p.type == type] for type in TYPES}
    # Each sentence once before any twice, and then 예 and 아니요 by turns.
    by_sentence = _in_turn(_grouped(queues["yes_no"], lambda p: p.start))
    queues["yes_no"] = list(_in_turn(_grouped(by_sentence, lambda p: p.answer)))
    return queues


def _grouped(
    proposals: Iterable[Proposal], key: Callable[[Proposal], Hashable]
) -> list[list[Proposal]]:
    groups = defaultdict(list)
    for proposal in proposals:
        groups[key(proposal)].append(proposal)
    return list(groups.values())


def _in_turn(queues: Iterable[list[Proposal]]) -> Iterable[Proposal]:
    return (item for item in chain.from_iterable(zip_longest(*queues)) if item is not None)


def _confirm(
    queues: dict[str, list[Proposal]], quotas: Counter[str], check: Check
) -> dict[Proposal, float]:
    """Ask only as many as are still missing, a batch at a time."""
    scores: dict[Proposal, float] = {}
    missing, unasked = quotas.copy(), {type: iter(queues[type]) for type in quotas}
    for _ in range(_CHECKS_PER_QUESTION):
        batch = [p for type, count in missing.items() for p in islice(unasked[type], count)]
        if not batch:
            break
        for proposal, found in zip(batch, check([p.text for p in batch]), strict=True):
            scores[proposal] = found.score if found and _agrees(proposal, found) else 0.0
            missing[proposal.type] -= bool(scores[proposal])
    return scores


def _agrees(proposal: Proposal, found: Answer) -> bool:
    if proposal.type == "yes_no":
        return found.kind == "yes_no" and found.text == proposal.answer
    return character_f1(found.text, proposal.answer) >= _SAME_ANSWER_F1
