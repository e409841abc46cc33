"""Every question that the rules can make of a run of sentences."""

from collections.abc import Iterator

from kiwipiepy import Kiwi

from ...text.breaks import PARAGRAPH_BREAK
from ...text.lexicon import Lexicon
from .clauses import can_close, coordinate_clauses, shorten
from .drafts import Draft, Proposal
from .endings import as_question, is_statement
from .interrogatives import gap_questions
from .merit import MIN_MERIT, is_fair, merit_of
from .nouns import lacks_object
from .phrases import has_rival_subjects
from .polar import yes_no_questions
from .reasons import why_questions
from .referents import Discourse
from .sentences import Sentence
from .words import Word, read_words, spell

# So short a text is about one thing, which a question need not name.
_FEW_SENTENCES = 6


def propose(
    text: str, sentences: list[Sentence], kiwi: Kiwi, lexicon: Lexicon
) -> Iterator[Proposal]:
    discourse = Discourse()
    for start, end, entities in sentences:
        if text[start - 1 : start] == PARAGRAPH_BREAK:
            discourse.start_paragraph()
        words = read_words(kiwi, text[start:end], start, entities)
        if len(words) < 2 or not is_statement(words[-1]) or text[start:end].endswith("?"):
            discourse.skip_sentence(words)
            continue
        for clause, is_guess in discourse.resolve(coordinate_clauses(words)):
            for draft in _drafts(kiwi, lexicon, clause):
                if len(sentences) > _FEW_SENTENCES and discourse.strays(draft.words):
                    continue
                question = spell([*draft.words[:-1], Word(as_question(kiwi, draft.words))]) + "?"
                span = (start, end) if draft.verdict else _span_of(draft.answer, start)
                if span is None:
                    continue
                answer = draft.verdict or text[slice(*span)]
                merit = merit_of(draft, question) - 0.5 * is_guess
                if merit >= MIN_MERIT and is_fair(draft, question, answer):
                    yield Proposal(draft.type, question, answer, *span, merit)


def _drafts(kiwi: Kiwi, lexicon: Lexicon, clause: list[Word]) -> Iterator[Draft]:
    if can_close(clause[-1]) and not has_rival_subjects(clause):
        yield from why_questions(clause)
    for words in shorten(clause):
        if not can_close(words[-1]) or lacks_object(words) or has_rival_subjects(words):
            continue
        yield from gap_questions(kiwi, words)
        yield from yes_no_questions(kiwi, lexicon, words)


def _span_of(answer: list[Word], sentence_start: int) -> tuple[int, int] | None:
    """None for a subject that was carried over: its sentence does not answer the question."""
    first, last = answer[0].offsets, answer[-1].offsets
    return (first[0], last[1]) if first and last and first[0] >= sentence_start else None
