"""Parquet in and out. Only texts and questions leave Arrow, so other columns keep their types."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from .fields import Fields, matching_columns, only_name
from .rows import Row

_ROWS_AT_A_TIME = 4096
_SPAN = [("text", pa.string()), ("start_char", pa.int64()), ("end_char", pa.int64())]
_SCORED = [*_SPAN, ("score", pa.float64())]
_ADDED = pa.struct(
    [
        ("entities", pa.list_(pa.struct([*_SCORED, ("label", pa.string())]))),
        ("answer", pa.struct([*_SCORED, ("kind", pa.string()), ("sentence", pa.struct(_SPAN))])),
        ("error", pa.string()),
        ("line", pa.int64()),
    ]
)


def read_parquet(path: Path, fields: Fields) -> Iterator[Row]:
    """Each row's text and question, and nothing else."""
    with _opened(path) as file:
        names = file.schema_arrow.names
        text, question = (
            only_name(matching_columns(names, wanted), wanted)
            for wanted in (fields.text, fields.question)
        )
        if text is None:
            raise ValueError(f"no column {fields.text!r} among {names}. Name one with --column.")
        if fields.added in names:
            raise ValueError(f"it has {fields.added!r} already. Name another with --field.")
        batches = file.iter_batches(_ROWS_AT_A_TIME, columns=list({text, question or text}))
        records = (record for batch in batches for record in batch.to_pylist())
        for number, record in enumerate(records, start=1):
            # What JSON has no type for is no string either, and so makes a bad row.
            source = json.dumps(record, ensure_ascii=False, default=lambda _: {})
            yield Row(number, source, columns=(text, question or fields.question))


def write_parquet(source: Path, annotated: Path, target: Path, fields: Fields) -> None:
    """Copy `source`, with the added field of each line of `annotated` as one more column."""
    with _opened(source) as file, annotated.open("rb") as lines:
        schema = file.schema_arrow.append(pa.field(fields.added, _ADDED))
        with pq.ParquetWriter(target, schema) as writer:
            for batch in file.iter_batches(_ROWS_AT_A_TIME):
                added = [json.loads(line)[fields.added] for line in islice(lines, len(batch))]
                columns = [*batch.columns, pa.array(added, _ADDED)]
                writer.write_batch(pa.record_batch(columns, schema=schema))


@contextmanager
def _opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        # With these two, a large row group is read a piece at a time.
        with pq.ParquetFile(path, buffer_size=2**20, pre_buffer=False) as file:
            yield file
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
