"""Give each clause a subject that makes sense alone, or give the clause up."""

from dataclasses import dataclass, replace

from .atoms import ORGANIZATION, PERSON, PLACE
from .clauses import without_connectives
from .endings import is_past, is_polite
from .nouns import label_of
from .phrases import (
    find_subject,
    has_inner_subject,
    has_other_topic,
    is_modified,
    is_topic,
    phrase_start,
)
from .pointers import ATTRIBUTES, points_elsewhere
from .words import OBJECT_PARTICLES, SUBJECT_PARTICLES, TOPIC_PARTICLES, Morph, Word, spell

_PERSONAL_PRONOUNS = ("그", "그녀")
_REPLACEABLE = (*TOPIC_PARTICLES, *SUBJECT_PARTICLES, "의")
_KINDS = {
    **dict.fromkeys(["회사", "기업", "업체", "단체", "기관", "은행", "학교", "팀"], ORGANIZATION),
    **dict.fromkeys(["도시", "나라", "섬", "마을"], PLACE),
}
_ALIASES = ("약칭", "통칭", "또는", "혹은")


@dataclass(frozen=True)
class Referent:
    """A subject's phrase, and the noun that defined it, if any: 회사 in "X는 회사이다"."""

    words: list[Word]
    label: str
    kind: str = ""

    @property
    def is_named(self) -> bool:
        return bool(self.kind or self.label)

    def with_particle(self, like: str) -> list[Word]:
        """The particle that the text gave it shows how it sounds, even in digits or Latin."""
        *modifiers, head = self.words
        for pair in (TOPIC_PARTICLES, SUBJECT_PARTICLES):
            if like in pair:
                like = pair[head.tail in ("는", "가")]
        particle = Morph(like, "JKG" if like == "의" else "JX", len(head.stem))
        morphs = (*(morph for morph in head.morphs if morph.at < len(head.stem)), particle)
        return [*modifiers, replace(head, tail=like, morphs=morphs, comma=False)]


class Discourse:
    """What the sentences so far were about. It reads them in order."""

    def __init__(self) -> None:
        self._theme: Referent | None = None  # what an article defines in its first sentence
        self._is_opening = True
        self._previous: Referent | None = None

    def skip_sentence(self, words: list[Word]) -> None:
        """A sentence that gives no question can still open an article: "X(…)는 …"."""
        topic = self._referent(words) if self._is_opening else None
        if topic and topic.words[-1].glossed:
            self._theme, self._is_opening = topic, False
        self._previous = None

    def start_paragraph(self) -> None:
        if self._previous is not self._theme:
            self._previous = None

    def strays(self, words: list[Word]) -> bool:
        """Whether a question on an article leaves out whose "model" or "prey" it means."""
        if self._theme is None or self._theme.words[-1].stem in spell(words):
            return False
        subject = find_subject(words)
        if subject is None:
            return not any(word.is_name for word in words)
        # With neither topic nor object, as in "윤서아가 작곡했다", the theme is what goes unsaid.
        is_full = is_topic(words[subject]) or any(word.tail in OBJECT_PARTICLES for word in words)
        return not (is_full and any(word.is_name for word in words[: subject + 1]))

    def resolve(self, clauses: list[list[Word]]) -> list[tuple[list[Word], bool]]:
        """The clauses of one sentence that can stand alone, and whether each needed a guess."""
        resolved = []
        topic, subjects = None, set()
        for number, clause in enumerate(map(without_connectives, clauses)):
            words = self._without_pronouns(clause, topic if number else self._previous)
            words = self._with_owner(words, topic if number else self._previous)
            is_guess = words != clause
            if find_subject(words) is None and not _is_instruction(clauses[-1]):
                dropped = topic if number else self._dropped_subject()
                if dropped is None or not _can_do(dropped, words):
                    topic = None
                    continue
                words, is_guess = [*dropped.with_particle("는"), *words], not number
            topic = self._referent(words)
            if self._is_opening and topic and (words[-1].has("VCP") or topic.words[-1].glossed):
                topic = self._theme = replace(topic, kind=words[-1].head.form)
            subjects.add(topic and topic.words[-1].stem)
            self._is_opening = False
            if not points_elsewhere(words):
                resolved.append((words, is_guess))
            # After "X는 사람들이 지나가는데", the next clause may be about the people.
            if words[-1].last.form.endswith("데") and has_inner_subject(words):
                topic = None
        # After a sentence with two subjects, the next may go on with either.
        self._previous, self._is_opening = topic if len(subjects) == 1 else None, False
        return resolved

    def _referent(self, words: list[Word]) -> Referent | None:
        subject = find_subject(words)
        if subject is None:
            return None
        start = phrase_start(words, subject)
        phrase = words[start : subject + 1]
        aliases = [i + 1 for i, word in enumerate(phrase) if word.text in _ALIASES]
        phrase = phrase[max(aliases, default=0) :] if self._is_opening else phrase
        is_name = bool(label_of(phrase)) or words[subject].is_name
        if points_elsewhere(phrase) or (is_modified(words, start) and not is_name):
            return None
        if self._theme and phrase[-1].stem == self._theme.words[-1].stem:
            return self._theme
        if self._theme and not is_topic(words[subject]):  # an article soon returns to its theme
            return None
        # After "X의 인구는", the next clause is as likely to be about X.
        if not is_name and (not is_topic(words[subject]) or any(w.tail == "의" for w in phrase)):
            return None
        return Referent(phrase, label_of(phrase))

    def _with_owner(self, words: list[Word], previous: Referent | None) -> list[Word]:
        """After a sentence about 가온시, 인구는 means 가온시의 인구는."""
        if words[0].stem in ATTRIBUTES and is_topic(words[0]) and previous and previous.is_named:
            return [*previous.with_particle("의"), *words]
        return words

    def _dropped_subject(self) -> Referent | None:
        previous = self._previous
        if previous is None or not is_topic(previous.words[-1]):
            return None
        if self._theme and not any(
            part in spell(self._theme.words) for part in previous.words[-1].stem.split()
        ):
            return None  # an article may go back to its theme without a word
        return previous if previous.kind or previous.label in (PERSON, ORGANIZATION) else None

    def _without_pronouns(self, words: list[Word], previous: Referent | None) -> list[Word]:
        for i, word in enumerate(words[:-1]):
            if word.stem in _PERSONAL_PRONOUNS and word.tail in _REPLACEABLE:
                # After another subject, the pronoun may mean that one.
                is_first = find_subject([*words[:i], words[-1]]) is None
                if previous and previous.label == PERSON and is_first:
                    return [*words[:i], *previous.with_particle(word.tail), *words[i + 1 :]]
            noun = words[i + 1]
            is_pointed_at = word.text == "이" and noun.tail in _REPLACEABLE
            if is_pointed_at and previous and _is_a(previous, noun.stem):
                return [*words[:i], *previous.with_particle(noun.tail), *words[i + 2 :]]
        return words


def _is_a(referent: Referent, noun: str) -> bool:
    is_named_so = referent.words[-1].stem.endswith(noun) and len(referent.words) > 1
    return noun == referent.kind or is_named_so or _KINDS.get(noun) == referent.label


def _is_instruction(words: list[Word]) -> bool:
    """Support text speaks to its reader, and needs no subject."""
    return is_polite(words[-1]) and not is_past(words[-1]) and not words[-1].has("VCP")


def _can_do(referent: Referent, words: list[Word]) -> bool:
    """Whether the clause can be about the referent, and not about something left unsaid."""
    is_about_a_fact = words[-1].head.tag == "NNB"
    # In "…을 생각할 수 있다" the subject is anybody.
    is_agent = referent.label in (PERSON, ORGANIZATION)
    is_impersonal = not is_agent and any(word.stem == "수" for word in words)
    is_named = any(word.stem in referent.words[-1].stem.split() for word in words)
    has_own = has_other_topic(words) or has_inner_subject(words)
    return not (has_own or is_about_a_fact or is_impersonal or is_named)
