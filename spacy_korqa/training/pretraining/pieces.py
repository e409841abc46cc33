"""Split text into pieces, knowing which of them start a word or a sentence."""

import re
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...inputs.pieces import Ints
from ...models.vocabulary import whole_vocabulary
from ...text.breaks import as_spaces

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]

# Tokenizers disagree on words, and one of syllables may have none. As in BERT, a punctuation mark
# or a Hanja stands alone.
_WORD = re.compile(r"[^\W\u3400-\u9fff]+|\S")
_SENTENCE_END = re.compile(r"[.?!][\"'”’]? |[。？！\n]")


class Text(NamedTuple):
    ids: Ints
    starts_word: Bools
    sentence_starts: Ints

    def cut(self, start: int, end: int) -> "Text":
        starts = self.sentence_starts
        inside = starts[(start <= starts) & (starts < end)] - start
        return Text(self.ids[start:end], self.starts_word[start:end], inside)


class Vocabulary:
    """`size` is the number of embeddings, which may be more than the tokenizer has pieces."""

    def __init__(self, tokenizer: Any, size: int) -> None:
        piecer = whole_vocabulary(tokenizer.backend_tokenizer)
        self._tokenizer, self.template = piecer.tokenizer, piecer.template
        self.mask: int = tokenizer.mask_token_id
        self.padding: int = tokenizer.pad_token_id or 0
        added = tokenizer.added_tokens_decoder
        specials = [*tokenizer.all_special_ids, *(i for i in added if added[i].special)]
        self.is_plain = np.zeros(size, dtype=bool)
        self.is_plain[list(tokenizer.get_vocab().values())] = True
        self.is_plain[specials] = False
        self.plain = np.flatnonzero(self.is_plain)
        self._unknown: int | None = tokenizer.unk_token_id

    def split(self, texts: list[str]) -> list[Text]:
        encodings = self._tokenizer.encode_batch(
            list(map(as_spaces, texts)), add_special_tokens=False
        )
        return [self._text(*both) for both in zip(texts, encodings, strict=True)]

    def count(self, texts: list[str]) -> Ints:
        spaced = list(map(as_spaces, texts))
        encodings = self._tokenizer.encode_batch_fast(spaced, add_special_tokens=False)
        ids = np.array([i for encoding in encodings for i in encoding.ids], dtype=np.int64)
        return np.bincount(ids, minlength=len(self.is_plain))

    def _text(self, text: str, encoding: Any) -> Text:
        ids = np.array(encoding.ids, dtype=np.int64)
        if self._unknown is not None:
            ids[~self.is_plain[ids]] = self._unknown
        starts, ends = np.array(encoding.offsets, dtype=np.int64).reshape(-1, 2).T
        # A piece may begin with the space before its word, or be only that space.
        word_ends = [match.end() for match in _WORD.finditer(text)]
        first_word = np.searchsorted(word_ends, starts, side="right")
        last_word = np.maximum(first_word, np.searchsorted(word_ends, ends - 1, side="right"))
        starts_word = np.ones(len(ids), dtype=bool)
        starts_word[1:] = first_word[1:] > last_word[:-1]
        breaks = [0, *(match.end() for match in _SENTENCE_END.finditer(text))]
        opening_words = np.searchsorted(word_ends, breaks, side="right")
        sentence_starts = np.unique(np.searchsorted(first_word, opening_words))
        return Text(ids, starts_word, sentence_starts[sentence_starts < len(ids)])
