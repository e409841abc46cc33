"""Append pieces to a WordPiece or Unigram tokenizer, each standing for some that it has."""

from tokenizers import Tokenizer, models

from ...models.vocabulary import (
    bare_spec,
    from_spec,
    split_words,
    unknown_id,
)
from .words import JAMO, joins_words, pre_tokenize

# A Unigram piece only just outscores its parts, so it replaces them and moves few other cuts.
_MARGIN = 0.01
_STOPS = ".,"
_FINAL_STOP = f"(?<=[가-힣])[{_STOPS}]"
_OTHER_PUNCTUATION = rf"(?!{_FINAL_STOP})[\p{{P}}!-/:-@\[-`{{-~]"


class Grower:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.base = tokenizer
        self.ids = tokenizer.get_vocab()
        spec = bare_spec(tokenizer)
        model = spec["model"]
        self._unknown = unknown_id(model) or 0
        self._inner = tokenizer.model
        self._starts, self.continues = "▁", ""
        self._uncut = tokenizer
        if model["type"] == "WordPiece":
            self._starts, self.continues = "", model["continuing_subword_prefix"]
            self._inner = self._continuations_only(model["unk_token"])
            spec["pre_tokenizer"]["pretokenizers"].pop()  # which sets unknown characters apart
            self._uncut = from_spec(spec)

    def name(self, text: str, *, starts_word: bool) -> str:
        return (self._starts if starts_word else self.continues) + text

    def joins_words(self, char: str) -> bool:
        return joins_words(self._uncut, char)

    def parts(self, piece: str) -> list[int]:
        text = piece.removeprefix(self.continues)
        is_inner = piece.startswith(self.continues) and len(text) > 1
        return [token.id for token in (self._inner if is_inner else self.base.model).tokenize(text)]

    def can_spell(self, piece: str) -> bool:
        return self._unknown not in self.parts(piece)

    def missing_characters(self, common: list[str]) -> list[str]:
        """Pieces for those that have none: stops inside a word, jamo as in ㅋㅋ, and `common`."""
        attached = [stop for stop in _STOPS if len(pre_tokenize(self._uncut, f"다{stop}")) == 1]
        pieces = [self.continues + stop for stop in attached]
        for char in [*JAMO, *common]:
            if "".join(pre_tokenize(self._uncut, char)).removeprefix(self._starts) == char:
                marks = ["", self.continues] if self.joins_words(char) else [""]
                pieces += [mark + char for mark in marks]
        return [piece for piece in dict.fromkeys(pieces) if piece not in self.ids]

    def grown(self, pieces: list[str]) -> Tokenizer:
        spec = bare_spec(self.base)
        vocab = spec["model"]["vocab"]
        if isinstance(vocab, dict):
            vocab.update({piece: i for i, piece in enumerate(pieces, start=len(vocab))})
        else:
            scores = [score for _, score in vocab]
            scores[self._unknown] = min(scores)
            for piece in pieces:
                vocab.append((piece, sum(scores[i] + _MARGIN for i in self.parts(piece)) - _MARGIN))
        split_words(spec)
        return from_spec(spec)

    def _continuations_only(self, unknown: str) -> models.WordPiece:
        """A model that splits a text as it would inside a word."""
        mark = self.continues
        inner = {piece: i for piece, i in self.ids.items() if piece.startswith(mark)}
        vocab = {piece.removeprefix(mark): i for piece, i in inner.items()} | inner
        vocab[unknown] = self._unknown
        return models.WordPiece(vocab, unk_token=unknown, continuing_subword_prefix=mark)


def with_final_stops(tokenizer: Tokenizer) -> Tokenizer:
    """BERT's splitting, but the stop of 했다. or 했고, stays in its word, to share a piece."""
    spec = bare_spec(tokenizer)
    steps = spec["pre_tokenizer"].get("pretokenizers", [])
    if steps[:1] == [{"type": "BertPreTokenizer"}]:
        splits = {_OTHER_PUNCTUATION: "Isolated", _FINAL_STOP: "MergedWithPrevious"}
        steps[:1] = [{"type": "WhitespaceSplit"}] + [
            {"type": "Split", "pattern": {"Regex": pattern}, "behavior": behavior, "invert": False}
            for pattern, behavior in splits.items()
        ]
    return from_spec(spec)


def check_can_grow(name: str, tokenizer: Tokenizer) -> None:
    if isinstance(tokenizer.model, models.BPE):
        raise ValueError(f"{name} has a BPE tokenizer, which can only be trimmed. Give --add 0.")
    mark = "▁" if isinstance(tokenizer.model, models.Unigram) else ""
    if pre_tokenize(tokenizer, "한 글") != [f"{mark}한", f"{mark}글"]:
        raise ValueError(
            f"The tokenizer of {name} does not keep Hangul syllables and words whole, so it can "
            "only be trimmed. Give --add 0."
        )
