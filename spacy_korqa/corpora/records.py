"""What every format's reader gives: a text with its labels, not yet checked."""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ..inputs.gold import GoldQuestion


class Mark(NamedTuple):
    """An entity at character offsets. `line` is given where it differs from the text's."""

    start: int
    end: int
    label: str
    line: int | None = None


class Record(NamedTuple):
    """`marks` or `questions` is `None` where the text is not labelled for that task."""

    text: str
    line: int
    marks: Sequence[Mark] | None = None
    questions: Sequence[GoldQuestion] | None = None
    article: str = ""
    # Whether the words outside the marks may hold entities too.
    is_partial: bool = False
    # A `Doc` that the file holds, with its own tokens and other annotation.
    doc: Doc | None = None
