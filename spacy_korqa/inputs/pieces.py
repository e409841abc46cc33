"""Split text into an encoder's pieces, and give every character one of them."""

import json
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from tokenizers import Tokenizer

from ..text.breaks import as_spaces
from ..text.normalize import Normalized
from .words import WORDS_FILE, Words

Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Template:
    """The special pieces of an input: `opening A closing`, or `opening A separator B closing`."""

    opening: list[int]
    separator: list[int]
    closing: list[int]


class Pieces(NamedTuple):
    """Piece `i` has `ids[i]` and owns the characters from `bounds[i]` to `bounds[i + 1]`."""

    ids: Ints
    bounds: Ints


@dataclass(frozen=True)
class Piecer:
    """A tokenizer that knows no special pieces, so `[SEP]` in a text is only text."""

    tokenizer: Tokenizer
    template: Template
    words: Words | None = None  # for an encoder with word vectors

    def split(self, text: str) -> Pieces:
        text = as_spaces(text)
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        # Some tokenizers count the space before a word into its first piece, or overlap pieces.
        starts = [start + text.startswith(" ", start) for start, _ in encoding.offsets]
        return _pieces(encoding.ids, starts, len(text))

    def to_files(self) -> dict[str, bytes]:
        files = {
            "pieces.json": self.tokenizer.to_str().encode(),
            "template.json": json.dumps(asdict(self.template)).encode(),
        }
        return files | {WORDS_FILE: self.words.to_bytes()} if self.words else files

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> "Piecer":
        tokenizer = Tokenizer.from_buffer(files["pieces.json"])
        words = Words.from_bytes(files[WORDS_FILE]) if WORDS_FILE in files else None
        return cls(tokenizer, Template(**json.loads(files["template.json"])), words)


class TokenSplitter:
    """For a listener: the pieces are a `Doc`'s visible tokens, with their indices as ids."""

    template = Template([], [], [])
    words = None

    def __init__(self, doc: Doc, normalized: Normalized) -> None:
        spans = (normalized.from_original(token.idx, token.idx + len(token)) for token in doc)
        self._starts = {i: start for i, (start, end) in enumerate(spans) if start < end}

    def split(self, text: str) -> Pieces:
        return _pieces(list(self._starts), list(self._starts.values()), len(text))


Splitter = Piecer | TokenSplitter


def _pieces(ids: list[int], starts: list[int], length: int) -> Pieces:
    bounds = np.maximum.accumulate(np.array([0, *starts[1:], length], dtype=np.int64))
    return Pieces(np.array(ids, dtype=np.int64), bounds[: len(starts) + 1])
