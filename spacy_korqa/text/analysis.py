"""What the models need to know of a text, kept on its `Doc` so that Kiwi runs once."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from kiwipiepy import Kiwi
from numpy.typing import NDArray
from spacy.tokens import Doc

from .kiwi import shared_kiwi
from .morphemes import Morpheme, find_morphemes
from .normalize import Normalized, normalize
from .tags import TAG_IDS
from .wrapping import unwrap

TAG_FEATURES = 128
_USER_DATA_KEY = "korqa.morphemes.v1"
_STARTS_SENTENCE, _STARTS_MORPHEME, _TAG_SHIFT = 1, 2, 2
_DROPPED = 255


@dataclass(frozen=True)
class Analysis:
    """A normalised text, with a byte per character: its tag, and what it starts."""

    normalized: Normalized
    codes: bytes
    dropped: Sequence[int] = ()  # the line ends inside words, as `normalize` counts them

    @classmethod
    def with_morphemes(cls, text: str, kiwi: Kiwi) -> tuple["Analysis", list[Morpheme]]:
        normalized, dropped = unwrap(kiwi, text)
        morphemes = find_morphemes(kiwi, normalized.text)
        return cls.from_morphemes(normalized, dropped, morphemes), morphemes

    @classmethod
    def from_morphemes(
        cls, normalized: Normalized, dropped: list[int], morphemes: list[Morpheme]
    ) -> "Analysis":
        codes = bytearray(len(normalized.text))
        for morpheme in morphemes:
            code = TAG_IDS[morpheme.tags[0]] << _TAG_SHIFT
            codes[morpheme.start : morpheme.end] = [code] * (morpheme.end - morpheme.start)
            codes[morpheme.start] |= _STARTS_MORPHEME | morpheme.starts_sentence
        return cls(normalized, bytes(codes), dropped)

    @classmethod
    def from_text(cls, text: str, kiwi: Kiwi | None = None) -> "Analysis":
        return cls.with_morphemes(text, kiwi or shared_kiwi())[0]

    @classmethod
    def from_bytes(cls, text: str, data: bytes) -> "Analysis":
        dropped = np.flatnonzero(np.frombuffer(data, np.uint8) == _DROPPED).tolist()
        return cls(normalize(text).without(dropped), data.replace(bytes([_DROPPED]), b""), dropped)

    @classmethod
    def from_doc(cls, doc: Doc, *, keep: bool = True) -> "Analysis":
        """The analysis that `doc` holds, or else a new one, which it gets if `keep` is set."""
        text = doc.text
        checksum, data = doc.user_data.get(_USER_DATA_KEY, (None, b""))
        # `Span.as_doc` and `Doc.from_docs` can carry user data over to another text.
        if checksum == _checksum(text):
            return cls.from_bytes(text, data)
        analysis = cls.from_text(text)
        if keep:
            analysis.store(doc, text)
        return analysis

    @classmethod
    def ensure_on(cls, doc: Doc) -> None:
        if _USER_DATA_KEY not in doc.user_data:
            cls.from_doc(doc)

    def to_bytes(self) -> bytes:
        if not self.dropped:
            return self.codes
        places = [place - n for n, place in enumerate(self.dropped)]
        return np.insert(np.frombuffer(self.codes, np.uint8), places, _DROPPED).tobytes()

    def store(self, doc: Doc, text: str) -> None:
        doc.user_data[_USER_DATA_KEY] = (_checksum(text), self.to_bytes())

    def part(self, start: int, end: int) -> "Analysis":
        """Its offsets count from `start`, and still lead back into the whole original."""
        whole, cut = self.normalized, slice(start, end)
        return Analysis(
            Normalized(whole.text[cut], whole.starts[cut], whole.ends[cut]), self.codes[cut]
        )

    @property
    def text(self) -> str:
        return self.normalized.text

    @property
    def tag_ids(self) -> NDArray[np.integer]:
        return np.frombuffer(self.codes, np.uint8) >> _TAG_SHIFT

    @property
    def tag_features(self) -> NDArray[np.integer]:
        """Per character, its tag and whether it starts a morpheme: below `TAG_FEATURES`."""
        return np.frombuffer(self.codes, np.uint8) >> 1

    @property
    def sentence_starts(self) -> NDArray[np.intp]:
        return np.flatnonzero(np.frombuffer(self.codes, np.uint8) & _STARTS_SENTENCE)

    @property
    def morpheme_spans(self) -> NDArray[np.intp]:
        """A row of start and end for each morpheme."""
        codes = np.frombuffer(self.codes, np.uint8)
        opens = codes & _STARTS_MORPHEME > 0
        edges = np.flatnonzero(np.append(opens | (codes == 0), True))
        return np.stack([edges[:-1], edges[1:]], axis=1)[opens[edges[:-1]]]

    def sentences_around(self, start: int, end: int) -> tuple[int, int]:
        """Widen a span of the normalised text to whole sentences."""
        bounds = np.unique([0, *self.sentence_starts, len(self.text)])
        first = bounds[bounds.searchsorted(start, side="right") - 1]
        return self.normalized.strip(int(first), int(bounds[bounds.searchsorted(end)]))


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())
