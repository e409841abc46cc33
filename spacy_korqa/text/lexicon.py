"""Antonyms and synonyms: a relation per line, then its words in their dictionary form."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import permutations
from pathlib import Path

from .files import read_lines
from .normalize import normalize

_BUNDLED = Path(__file__).with_name("lexicon.tsv")
_ANTONYM, _SYNONYM = "antonym", "synonym"
_RELATIONS = {_ANTONYM: _ANTONYM, "반의어": _ANTONYM, _SYNONYM: _SYNONYM, "유의어": _SYNONYM}
_FIELD = re.compile(r'[^\s,;"]+')


class Lexicon:
    """The bundled entries and a user's `extra` ones, which are plain JSON data.

    An entry is a relation and its words. With `antonym`, the first word is the opposite of each
    other one; with `synonym`, all can mean the same. A user's entry overrules a bundled one.
    """

    def __init__(self, extra: Iterable[Sequence[str]] = ()) -> None:
        self.extra = [_entry(fields) for fields in extra]
        self._related: dict[str, dict[str, str]] = {}
        for relation, *words in [*_bundled_entries(), *self.extra]:
            for word, other in permutations(words, 2):
                if relation == _SYNONYM or words[0] in (word, other):
                    self._related.setdefault(word, {})[other] = relation

    def antonyms(self, lemma: str) -> tuple[str, ...]:
        return self._look_up(lemma, _ANTONYM)

    def synonyms(self, lemma: str) -> tuple[str, ...]:
        return self._look_up(lemma, _SYNONYM)

    def _look_up(self, lemma: str, wanted: str) -> tuple[str, ...]:
        related = self._related.get(lemma, {})
        return tuple(word for word, relation in related.items() if relation == wanted)


def load_lexicon(extra: Path | None = None) -> Lexicon:
    return Lexicon(() if extra is None else _read_entries(extra))


@cache
def _bundled_entries() -> list[list[str]]:
    return _read_entries(_BUNDLED)


def _read_entries(path: Path) -> list[list[str]]:
    entries = []
    for number, line in enumerate(read_lines(path), start=1):
        fields = _FIELD.findall(normalize(line.partition("#")[0]).text)
        try:
            entries += [_entry(fields)] if fields else []
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    return entries


def _entry(fields: Sequence[str]) -> list[str]:
    words = list(dict.fromkeys(fields[1:]))
    if len(words) < 2 or fields[0].lower() not in _RELATIONS:
        raise ValueError(
            "expected antonym or synonym, then two or more different words, as in "
            f"'antonym 크다 작다'. Got {' '.join(fields)!r}."
        )
    return [_RELATIONS[fields[0].lower()], *words]
