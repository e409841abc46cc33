"""Append pieces to a WordPiece or Unigram tokenizer, each standing for some that it has."""

from collections import Counter
from collections.abc import Iterable

from tokenizers import Tokenizer, models

from ...models.vocabulary import (
    bare_spec,
    frequent_characters,
    from_spec,
    is_hanja,
    split_words,
    standard_characters,
    unknown_id,
)
from .words import joins_words, pre_tokenize

# A Unigram piece only just outscores its parts, so it replaces them and moves no other cut.
_MARGIN = 0.01


class Grower:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.base = tokenizer
        self.ids = tokenizer.get_vocab()
        spec = bare_spec(tokenizer)
        model = spec["model"]
        self._unknown = unknown_id(model) or 0
        self._inner = tokenizer.model
        self._starts, self._continues = "▁", ""
        self._uncut = tokenizer
        if model["type"] == "WordPiece":
            self._starts, self._continues = "", model["continuing_subword_prefix"]
            self._inner = self._continuations_only(model["unk_token"])
            spec["pre_tokenizer"]["pretokenizers"].pop()  # which sets unknown characters apart
            self._uncut = from_spec(spec)

    def name(self, text: str, *, starts_word: bool) -> str:
        return (self._starts if starts_word else self._continues) + text

    def joins_words(self, char: str) -> bool:
        return joins_words(self._uncut, char)

    def parts(self, piece: str) -> list[int]:
        continues = piece.startswith(self._continues)
        model = self._inner if continues else self.base.model
        return [token.id for token in model.tokenize(piece.removeprefix(self._continues))]

    def can_spell(self, piece: str) -> bool:
        return self._unknown not in self.parts(piece)

    def missing_characters(self, paragraphs: Iterable[str]) -> list[str]:
        """Pieces for the unknown ones among the text's characters and the standard symbols."""
        counts: Counter[str] = Counter()
        for paragraph in paragraphs:
            counts.update(paragraph)
        symbols = {char for char in standard_characters() if not is_hanja(char)}
        pieces = []
        for char in sorted(symbols | frequent_characters(counts)):
            if "".join(pre_tokenize(self._uncut, char)).removeprefix(self._starts) == char:
                marks = ["", self._continues] if self.joins_words(char) else [""]
                pieces += [mark + char for mark in marks if mark + char not in self.ids]
        return list(dict.fromkeys(pieces))

    def grown(self, pieces: list[str]) -> Tokenizer:
        spec = bare_spec(self.base)
        vocab = spec["model"]["vocab"]
        if isinstance(vocab, dict):
            vocab.update({piece: i for i, piece in enumerate(pieces, start=len(vocab))})
        else:
            scores = [score for _, score in vocab]
            scores[self._unknown] = min(scores)
            vocab += [(p, sum(scores[i] for i in self.parts(p)) + _MARGIN) for p in pieces]
        split_words(spec)
        return from_spec(spec)

    def _continuations_only(self, unknown: str) -> models.WordPiece:
        """A model that splits a text as it would inside a word."""
        mark = self._continues
        inner = {piece: i for piece, i in self.ids.items() if piece.startswith(mark)}
        vocab = {piece.removeprefix(mark): i for piece, i in inner.items()} | inner
        vocab[unknown] = self._unknown
        return models.WordPiece(vocab, unk_token=unknown, continuing_subword_prefix=mark)


def check_can_grow(name: str, tokenizer: Tokenizer) -> None:
    if isinstance(tokenizer.model, models.BPE):
        raise ValueError(f"{name} has a BPE tokenizer, which can only be trimmed. Give --add 0.")
    mark = "▁" if isinstance(tokenizer.model, models.Unigram) else ""
    if pre_tokenize(tokenizer, "한 글") != [f"{mark}한", f"{mark}글"]:
        raise ValueError(
            f"The tokenizer of {name} does not keep Hangul syllables and words whole, so it can "
            "only be trimmed. Give --add 0."
        )
