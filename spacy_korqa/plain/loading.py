"""Load the pipeline that a user named."""

from pathlib import Path

import spacy
from spacy.language import Language


def load_pipeline(model: str) -> Language:
    """`model` is an installed pipeline's name, or a folder."""
    if not spacy.util.is_package(model) and not Path(model, "config.cfg").is_file():
        raise ValueError(
            f"The pipeline {model} is neither installed nor a folder with a config.cfg. "
            "In a clone of the project, run: pip install ./pipelines/ko_korqa"
        )
    return spacy.load(model)
