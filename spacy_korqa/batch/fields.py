"""Which of a row's fields are read, and which one is added."""

from collections.abc import Collection
from dataclasses import dataclass

from ..corpora.cells import bare_name, role_of

TEXT, QUESTION, ADDED = "text", "question", "korqa"


@dataclass(frozen=True)
class Fields:
    text: str = TEXT
    question: str = QUESTION
    added: str = ADDED


def matching_names(names: Collection[str], wanted: str) -> list[str]:
    """The exact name, or else those that differ from it only in case or spacing."""
    if wanted in names:
        return [name for name in names if name == wanted]
    bare = bare_name(wanted)
    return [name for name in names if bare and bare_name(name) == bare]


def matching_columns(names: Collection[str], wanted: str) -> list[str]:
    """A table may also give a default column one of its usual other names, such as 본문."""
    found = matching_names(names, wanted)
    if found or wanted not in (TEXT, QUESTION):
        return found
    return [name for name in names if role_of(name) == role_of(wanted)]


def only_name(found: list[str], wanted: str) -> str | None:
    if len(found) > 1:
        raise ValueError(
            f"{' and '.join(map(repr, found))} could each be {wanted!r}. "
            "Rename one, or choose it with --column or --question-column."
        )
    return found[0] if found else None
