"""What a run is asked to do, and the defaults for what it is not told."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


class Objective(StrEnum):
    MLM = "mlm"
    MLM_NSP = "mlm-nsp"
    ELECTRA = "electra"
    CLM = "clm"
    TLM = "tlm"


class Size(StrEnum):
    TINY = "tiny"
    SMALL = "small"
    BASE = "base"


class Recipe(NamedTuple):
    batch_size: int
    learn_rate: float
    embedding_rate: float
    warmup: int
    dropout: float
    held_out: int


# The batch size, learning rate, dropout and held-out characters, by size. `None` is continued.
_DEFAULTS = {
    Size.TINY: (16, 2e-3, 0.0, 100_000),
    Size.SMALL: (64, 5e-4, 0.1, 100_000),
    Size.BASE: (64, 2e-4, 0.1, 100_000),
    None: (16, 5e-5, 0.1, 30_000),
}
_ONLY_EMBEDDINGS_RATE = 1e-3
_LONGEST_WARMUP = 10_000


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything that the weights depend on. The fields are the command's options."""

    texts: Sequence[Path]
    steps: int
    objective: Objective = Objective.MLM
    vocab: str | None = None
    size: Size | None = None
    start: str | None = None
    translations: Sequence[Path] = ()
    whole_word: bool = False
    mask_rare: bool = False
    temperature: float = 2.0
    length: int = 128
    accumulate: int = 1
    only_embeddings: bool = False
    seed: int = 0
    batch_size: int | None = None
    learn_rate: float | None = None
    embedding_rate: float | None = None
    warmup: int | None = None
    dropout: float | None = None
    held_out: int | None = None

    def __post_init__(self) -> None:
        if self.start and (self.vocab or self.size):
            raise ValueError("An encoder has its own vocabulary and size. Give --from alone.")
        if not self.start and not (self.vocab and self.size):
            raise ValueError("Give --vocab and --size for a new encoder, or --from to go on.")
        if self.only_embeddings and not self.start:
            raise ValueError("--only-embeddings needs trained layers. Give --from.")
        if self.objective == Objective.CLM and (self.whole_word or self.mask_rare):
            raise ValueError("clm masks nothing. Leave out --whole-word and --mask-rare.")
        if self.objective != Objective.TLM and self.translations:
            raise ValueError("--translation is for --objective tlm.")
        if self.objective == Objective.TLM and len(self.translations) != len(self.texts):
            raise ValueError("tlm needs one --translation for each TEXT, in the same order.")
        if self.translations and any(text.is_dir() for text in self.texts):
            raise ValueError("tlm pairs the lines of two files, so TEXT cannot be a folder.")
        if (self.warmup or 0) >= self.steps:
            raise ValueError("--warmup must be less than --steps.")
        for name in ("temperature", "learn_rate", "embedding_rate"):
            if (value := getattr(self, name)) is not None and not 0 < value < math.inf:
                raise ValueError(f"--{name.replace('_', '-')} must be a number above 0.")

    @property
    def source(self) -> str:
        """The name or folder that has the tokenizer."""
        return str(self.start or self.vocab)

    @property
    def recipe(self) -> Recipe:
        batch_size, rate, dropout, held_out = _DEFAULTS[self.size]
        rate = self.learn_rate or (_ONLY_EMBEDDINGS_RATE if self.only_embeddings else rate)
        return Recipe(
            batch_size=self.batch_size or batch_size,
            learn_rate=rate,
            embedding_rate=self.embedding_rate or rate,
            warmup=min(self.steps // 10, _LONGEST_WARMUP) if self.warmup is None else self.warmup,
            dropout=dropout if self.dropout is None else self.dropout,
            held_out=self.held_out or held_out,
        )
