"""Load the pipeline for a command."""

import gc
from functools import cache
from typing import TYPE_CHECKING

from ..documents import MAX_CHARS
from ..plain.meter import Meter

if TYPE_CHECKING:
    from spacy.language import Language


@cache
def start_pipeline(model: str) -> "Language":
    # What the imports make lasts to the end, so searching it for garbage, now or at exit, is waste.
    gc.disable()
    try:
        with Meter(f"Loading {model}"):
            from ..plain.loading import load_pipeline

            nlp = load_pipeline(model)
    finally:
        gc.freeze()
        gc.enable()
    nlp.max_length = MAX_CHARS  # spaCy's default is for its parser's memory.
    return nlp
