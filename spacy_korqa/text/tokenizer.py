"""The tokenizer: a token per morpheme, with sentences, tags and lemmas."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from kiwipiepy import Kiwi
from spacy.attrs import LEMMA, POS, SENT_START, TAG
from spacy.language import Language
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc
from spacy.util import registry
from spacy.vocab import Vocab

from .analysis import Analysis
from .docs import doc_from_spans
from .kiwi import UserWord, shared_kiwi
from .morphemes import Morpheme
from .tags import SPACE_TAG, UNIVERSAL_POS
from .user_dict import read_user_dict

_FORMAT = 1


@registry.tokenizers("korqa.KiwiTokenizer.v1")
def create_tokenizer(user_dict: str | None = None) -> Callable[[Language], "KiwiTokenizer"]:
    return lambda nlp: KiwiTokenizer(nlp.vocab, user_dict=user_dict)


class KiwiTokenizer:
    """A saved tokenizer keeps the words of its `user_dict`, and no longer needs the file."""

    def __init__(self, vocab: Vocab, *, user_dict: str | None = None) -> None:
        self.vocab = vocab
        self.user_dict = user_dict

    @cached_property
    def user_words(self) -> tuple[UserWord, ...]:
        return read_user_dict(Path(self.user_dict)) if self.user_dict else ()

    @cached_property
    def kiwi(self) -> Kiwi:
        return shared_kiwi(self.user_words)

    def __getstate__(self) -> dict[str, Any]:
        return {"vocab": self.vocab, "user_dict": self.user_dict, "user_words": self.user_words}

    def __call__(self, text: str) -> Doc:
        analysis, morphemes = Analysis.with_morphemes(text, self.kiwi)
        spans = [
            analysis.normalized.to_original(morpheme.start, morpheme.end) for morpheme in morphemes
        ]
        doc, indices = doc_from_spans(self.vocab, text, spans)
        if len(doc):
            self._annotate(doc, dict(zip(indices, morphemes, strict=True)))
        analysis.store(doc, text)
        return doc

    def _annotate(self, doc: Doc, morphemes: dict[int, Morpheme]) -> None:
        add = self.vocab.strings.add
        first = next(iter(morphemes), 0)
        rows = []
        for i in range(len(doc)):
            if morpheme := morphemes.get(i):
                tags, lemma = morpheme.tags, morpheme.lemma
                # Leading whitespace belongs to the first sentence.
                starts_sentence = morpheme.starts_sentence and i != first
            else:
                tags, lemma, starts_sentence = [SPACE_TAG], doc[i].text, False
            pos = POS_IDS[UNIVERSAL_POS[tags[0]]]
            sent_start = 1 if starts_sentence or i == 0 else 2**64 - 1  # -1, unsigned
            rows.append((add("+".join(tags)), pos, add(lemma), sent_start))
        columns: Any = np.array(rows, dtype=np.uint64)
        doc.from_array([TAG, POS, LEMMA, SENT_START], columns)

    def to_bytes(self, **_: Any) -> bytes:
        words = [list(word) for word in self.user_words]
        saved = {"format": _FORMAT, "user_dict": self.user_dict, "user_words": words}
        return srsly.json_dumps(saved).encode()

    def from_bytes(self, data: bytes, **_: Any) -> "KiwiTokenizer":
        saved = srsly.json_loads(data)
        if not self.user_dict or self.user_dict == saved["user_dict"]:
            self.user_words = tuple(UserWord(*word) for word in saved["user_words"])
        else:
            self.user_words = read_user_dict(Path(self.user_dict))
        vars(self).pop("kiwi", None)
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, **_: Any) -> "KiwiTokenizer":
        return self.from_bytes(Path(path).read_bytes())
