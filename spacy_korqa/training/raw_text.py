"""Stream unlabelled text of any size, as documents of paragraphs."""

import heapq
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, zip_longest
from pathlib import Path
from typing import TypeVar

from ..corpora.finding import data_suffix
from ..text.breaks import as_spaces
from ..text.files import open_text, read_text_fields, split_lines
from ..text.normalize import normalize

_Part = TypeVar("_Part")

# In a folder, a `.json` file is more often metadata than text.
_IN_FOLDERS = (".txt", ".jsonl", ".ndjson")
_JSONL = (".jsonl", ".ndjson", ".json")
_JSON_ROW = re.compile(r'\{(?=").*"text"\s*:')
_TABLES = (".csv", ".tsv")
# A file without empty lines is not held whole.
_DOCUMENT_CHARS = 100_000


def read_documents(path: Path) -> Iterator[list[str]]:
    """Each line is a paragraph. A JSONL row's `text`, or an empty line, ends a document."""
    is_empty = True
    for file in text_files(path):
        for document in _documents(file):
            is_empty = False
            yield document
    if is_empty:
        raise ValueError(f"{path} holds no text. {describe_unread(path)}".strip())


def read_paragraphs(path: Path) -> Iterator[str]:
    return (paragraph for document in read_documents(path) for paragraph in document)


def read_parallel(path: Path, translation: Path) -> Iterator[tuple[str, str]]:
    """Each line, or JSONL row, with its translation. A pair with an empty side is left out."""
    pairs = zip_longest(_lines(path), _lines(translation))
    is_empty, count = True, 0
    for number, pair in enumerate(pairs, start=1):
        if None not in pair:
            count = number
        elif any(pair):  # Empty lines at the end shift nothing.
            longer = number + sum(1 for _ in pairs)
            first, second = (count if line is None else longer for line in pair)
            raise ValueError(
                f"{path} has {first} lines and {translation} has {second}. "
                "Parallel files need one translation for each line."
            )
        if all(pair):
            is_empty = False
            yield pair
    if is_empty:
        raise ValueError(f"{path} and {translation} hold no text on the same line.")


def text_files(path: Path) -> list[Path]:
    """The file itself, or a folder's text and JSONL files, which may be gzipped."""
    if not path.is_dir():
        return [path]
    return [file for file in _visible_files(path) if data_suffix(file.name) in _IN_FOLDERS]


def describe_unread(path: Path) -> str:
    """The files of a folder that are passed over, if there are any."""
    suffixes = Counter(data_suffix(file.name) or file.name for file in _visible_files(path))
    unread = [f"{n:,} {suffix}" for suffix, n in suffixes.items() if suffix not in _IN_FOLDERS]
    return f"Only .txt and .jsonl files are read, not its {', '.join(unread)}." if unread else ""


def highest_ranked(
    parts: Iterable[_Part],
    chars: int,
    *,
    rank: Callable[[_Part], int],
    size: Callable[[_Part], int],
) -> list[_Part]:
    """As few as make up `chars`, lowest first. Ranked by a hash, they are an even sample."""
    kept: list[tuple[int, _Part]] = []
    total = 0
    for part in parts:
        heapq.heappush(kept, (rank(part), part))
        total += size(part)
        while total - size(kept[0][1]) >= chars:
            total -= size(heapq.heappop(kept)[1])
    return [part for _, part in sorted(kept)]


def as_model_reads(line: str) -> str:
    # With single spaces and no line end, most lines take the quick way through `normalize`.
    return as_spaces(normalize(" ".join(line.split())).text).strip()


def _visible_files(folder: Path) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        if file.is_file() and not is_hidden:
            yield file


def _text_fields(file: Path) -> Iterator[str]:
    # Chat exports cut emoji in two, and the half that is left is no character.
    return (text.encode(errors="ignore").decode() for text in read_text_fields(file))


def _lines(file: Path) -> Iterator[str]:
    if data_suffix(file.name) in _TABLES:
        raise ValueError(f"{file} is a table. Save its column of text as .txt or .jsonl.")
    if data_suffix(file.name) in _JSONL:
        yield from map(as_model_reads, _text_fields(file))
    else:
        with open_text(file) as lines:
            first = next(lines, "")
            if _JSON_ROW.match(first):
                raise ValueError(f"{file} holds JSON. Give it the suffix .jsonl.")
            yield from map(as_model_reads, chain([first] if first else [], lines))


def _documents(file: Path) -> Iterator[list[str]]:
    if data_suffix(file.name) in _JSONL:
        for text in _text_fields(file):
            if paragraphs := list(filter(None, map(as_model_reads, split_lines(text)))):
                yield paragraphs
    else:
        yield from _between_empty_lines(_lines(file))


def _between_empty_lines(lines: Iterable[str]) -> Iterator[list[str]]:
    document: list[str] = []
    chars = 0
    for line in lines:
        if document and (not line or chars >= _DOCUMENT_CHARS):
            yield document
            document, chars = [], 0
        if line:
            document.append(line)
            chars += len(line)
    if document:
        yield document
