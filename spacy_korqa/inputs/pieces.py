"""Split text into an encoder's pieces, and give every character one of them."""

import json
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ..text.breaks import as_spaces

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

    def split(self, text: str) -> Pieces:
        text = as_spaces(text)
        encoding = self.tokenizer.encode(text, add_special_tokens=False)
        # Some tokenizers count the space before a word into its first piece, or overlap pieces.
        starts = [start + text.startswith(" ", start) for start, _ in encoding.offsets]
        bounds = np.maximum.accumulate(np.array([0, *starts[1:], len(text)], dtype=np.int64))
        return Pieces(np.array(encoding.ids, dtype=np.int64), bounds[: len(starts) + 1])

    def to_files(self) -> dict[str, bytes]:
        return {
            "pieces.json": self.tokenizer.to_str().encode(),
            "template.json": json.dumps(asdict(self.template)).encode(),
        }

    @classmethod
    def from_files(cls, files: dict[str, bytes]) -> "Piecer":
        tokenizer = Tokenizer.from_buffer(files["pieces.json"])
        return cls(tokenizer, Template(**json.loads(files["template.json"])))
