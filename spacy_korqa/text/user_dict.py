"""A user dictionary: a word per line, then optionally its Kiwi tag and a score."""

import math
import re
from pathlib import Path

from .files import read_lines
from .kiwi import UserWord
from .normalize import normalize
from .tags import SPACE_TAG, TAG_IDS, UNKNOWN_TAG

_TAGS = TAG_IDS.keys() - {SPACE_TAG, UNKNOWN_TAG}
_DEFAULT_TAG = "NNP"
_SEPARATOR = re.compile("[\t,;]")
# Only for the noun tags: 아이폰 SE and 신갈 IC are names, though SE and IC are tags too.
_TYPED_WITH_SPACES = re.compile(r"(.+?) +(NN[PG])(?: +(\S+))?", re.IGNORECASE)


def read_user_dict(path: Path) -> tuple[UserWord, ...]:
    words = []
    for number, line in enumerate(read_lines(path), start=1):
        fields = _fields(line)
        if not any(fields) or line.lstrip().startswith("#"):
            continue
        try:
            words.append(_word(*fields))
        except (TypeError, ValueError):
            raise ValueError(
                f"{path}, line {number}: expected a word, then optionally a Kiwi tag such as NNP "
                f"and a score, separated by tabs or commas. Got {line!r}."
            ) from None
    return tuple(words)


def _fields(line: str) -> list[str]:
    fields = line.split("\t") if "\t" in line.strip() else _SEPARATOR.split(line)
    fields = [field.strip().strip('"') for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    if len(fields) == 1 and (typed := _TYPED_WITH_SPACES.fullmatch(fields[0])):
        return [part for part in typed.groups() if part]
    return fields


def _word(form: str, tag: str = "", score: str = "0") -> UserWord:
    word = UserWord(normalize(form).text, tag.upper() or _DEFAULT_TAG, float(score))
    if not word.form or word.tag.partition("-")[0] not in _TAGS or not math.isfinite(word.score):
        raise ValueError(word)
    return word
