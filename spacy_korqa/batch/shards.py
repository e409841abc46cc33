"""The files that a job reads, what each is called in the output, and their rows."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..extras import require_extra
from .fields import QUESTION, Fields
from .jsonl import read_jsonl
from .rows import Row, names_in, parse
from .tables import read_table

WORK_SUFFIX = ".korqa"
_PARQUET = ".parquet"
_JSONL = (".jsonl", ".ndjson", ".json")
_TABLES = (".csv", ".tsv")
_ROWS_CHECKED = 1000
_NAMES_SHOWN = 10


class Shard(NamedTuple):
    path: Path
    output_name: Path  # within the output folder; empty if the output is one file

    @property
    def is_parquet(self) -> bool:
        return self.path.suffix.lower() == _PARQUET

    def rows(self, fields: Fields, encoding: str | None) -> Iterator[Row]:
        if self.is_parquet:
            require_extra("ray")
            from .parquet import read_parquet

            return read_parquet(self.path, fields)
        if _kind(self.path) in _JSONL:
            return read_jsonl(self.path, encoding)
        return read_table(self.path, encoding, fields)


def find_shards(source: Path, output: Path) -> list[Shard]:
    if source.is_dir():
        return _folder_shards(source, output)
    if not source.is_file():
        cause = "is not a plain file, so it cannot be resumed" if source.exists() else "is missing"
        raise ValueError(f"{source} {cause}.")
    if _kind(source) not in (*_JSONL, *_TABLES, ".txt", _PARQUET):
        raise ValueError(f"{source}: expected a .jsonl, .csv, .tsv or .parquet file, or a folder.")
    shard = Shard(source, Path())
    suffixes = (_PARQUET,) if shard.is_parquet else _JSONL
    if output.suffix.lower() not in suffixes:
        raise ValueError(f"The name of {output} must end in {suffixes[0]}, as that is its format.")
    return [shard]


def check_shard(shard: Shard, fields: Fields, encoding: str | None) -> None:
    """Stop at a fault of the whole file, which would otherwise come back for every row."""
    missing = {"--column": fields.text}
    if fields.question != QUESTION:
        missing["--question-column"] = fields.question
    first_fault, seen = None, dict[str, None]()
    has_objects = False
    for row in islice(shard.rows(fields, encoding), _ROWS_CHECKED):
        try:
            values = parse(row, fields)
            found = names_in(row, values, fields)
        except ValueError as error:
            first_fault = first_fault or f"{shard.path}, line {row.line}: {error}"
            continue
        has_objects = True
        seen |= dict.fromkeys(values)
        for option, name in zip(("--column", "--question-column"), found, strict=True):
            if name is not None:
                missing.pop(option, None)
        if not missing:
            return
    if has_objects:
        option, name = next(iter(missing.items()))
        raise ValueError(
            f"{shard.path}: its first rows have no {name!r}, but {list(seen)[:_NAMES_SHOWN]}. "
            f"Name one with {option}."
        )
    if first_fault:
        raise ValueError(f"None of the first rows can be read. {first_fault}")


def _folder_shards(folder: Path, output: Path) -> list[Shard]:
    if output.resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"The output {output} must be outside the input {folder}.")
    if _kind(output) in (*_JSONL, *_TABLES, _PARQUET):
        raise ValueError(f"{folder} is a folder, so the output is one too, and not {output.name}.")
    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    shards = [Shard(folder / name, _output_name(name)) for name in filter(_is_shard, names)]
    if not shards:
        raise ValueError(f"{folder} has no .jsonl, .csv, .tsv or .parquet file.")
    [(name, count)] = Counter(shard.output_name for shard in shards).most_common(1)
    if count > 1:
        raise ValueError(f"{count} files in {folder} would be written as {name}. Rename one.")
    return shards


def _is_shard(name: Path) -> bool:
    # Spark and its kin start the names of their own records with an underscore.
    is_aside = any(part.startswith((".", "_")) or part.endswith(WORK_SUFFIX) for part in name.parts)
    return not is_aside and _kind(name) in (*_JSONL, *_TABLES, _PARQUET)


def _output_name(name: Path) -> Path:
    return name if _kind(name) == _PARQUET else _unzipped(name).with_suffix(".jsonl")


def _kind(path: Path) -> str:
    return _unzipped(path).suffix.lower()


def _unzipped(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path
