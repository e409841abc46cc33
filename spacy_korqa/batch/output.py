"""Write a job's output so that a kill at any moment loses nothing that was recorded.

Rows grow in a work folder beside the output, and take its name only once they are all there.
Bytes reach the disk before the record that counts them, and those past the record are dropped.
"""

import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from .annotating import Annotated
from .identity import checksum, identify
from .job import Job, Position
from .progress import Progress
from .shards import WORK_SUFFIX

_RECORD, _LOCK, _BAD_ROWS = "progress.json", "lock", "bad-rows.txt"
_UNFINISHED, _PARQUET_ROWS = "unfinished", "parquet-rows"
_CHUNK_BYTES = 2**20


@contextmanager
def open_output(job: Job, model_folder: Path) -> Iterator["Output"]:
    folder = job.output.with_name(job.output.name + WORK_SUFFIX)
    if not (folder / _RECORD).exists():
        _refuse_existing(job.output)
        folder.mkdir(exist_ok=True)
        # A run that was killed before its first record leaves its lock, and a draft of that.
        if any(_RECORD not in path.name and path.name != _LOCK for path in folder.iterdir()):
            raise ValueError(f"{folder} is in the way. Move it, or give the output another name.")
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise ValueError(f"Another run is writing {job.output}.") from None
    with lock:
        yield Output(job, folder, model_folder)


class Output:
    def __init__(self, job: Job, folder: Path, model_folder: Path) -> None:
        self.job, self.folder = job, folder
        self._stamps = [_stamp(shard.path) for shard in job.shards]
        self.progress = self._recover(identify(job, model_folder))

    @property
    def position(self) -> Position:
        return Position(self.progress.shard, self.progress.shard_rows)

    @property
    def has_all_rows(self) -> bool:
        return self.progress.shard == len(self.job.shards)

    def earlier_bad_rows(self) -> Iterator[str]:
        if self.progress.bad_rows:
            with (self.folder / _BAD_ROWS).open(encoding="utf-8") as messages:
                yield from (message.rstrip("\n") for message in messages)

    def add(self, annotated: Annotated) -> list[str]:
        """Returns a message for each of the batch's bad rows."""
        self._finish_shards(annotated.shard)
        self._check_input()
        progress, shard = self.progress, self.job.shards[annotated.shard]
        unit = "row" if shard.is_parquet else "line"
        messages = [f"{shard.path}, {unit} {line}: {fault}" for line, fault in annotated.faults]
        if messages:
            listed = "".join(f"{each}\n" for each in messages).encode(errors="backslashreplace")
            _write_at(self.folder / _BAD_ROWS, progress.bad_rows_bytes, listed)
            progress.bad_rows += len(messages)
            progress.bad_rows_bytes += len(listed)
        _write_at(self._rows_file, progress.shard_bytes, annotated.data)
        progress.rows += annotated.rows
        progress.shard_rows += annotated.rows
        progress.shard_bytes += len(annotated.data)
        progress.shard_crc = zlib.crc32(annotated.data, progress.shard_crc)
        progress.save(self.folder / _RECORD)
        return messages

    def finish(self) -> None:
        self._finish_shards(len(self.job.shards))
        unfinished = self.folder / _UNFINISHED
        if unfinished.exists():
            (self.folder / _PARQUET_ROWS).unlink(missing_ok=True)
            self.progress.output_checksum = checksum(unfinished)
            self.progress.save(self.folder / _RECORD)
            _refuse_existing(self.job.output)
            unfinished.rename(self.job.output)

    @property
    def _rows_file(self) -> Path:
        """Parquet cannot be appended to, so its rows wait as JSON until the shard is done."""
        is_parquet = self.job.shards[self.progress.shard].is_parquet
        return self.folder / _PARQUET_ROWS if is_parquet else self._target(self.progress.shard)

    def _target(self, shard: int) -> Path:
        return self.folder / _UNFINISHED / self.job.shards[shard].output_name

    def _finish_shards(self, until: int) -> None:
        progress = self.progress
        while progress.shard < until:
            shard, target = self.job.shards[progress.shard], self._target(progress.shard)
            _write_at(self._rows_file, progress.shard_bytes, b"")  # It may have had no rows.
            if shard.is_parquet:
                from .parquet import write_parquet

                target.parent.mkdir(parents=True, exist_ok=True)
                write_parquet(shard.path, self._rows_file, target, self.job.fields)
                _write_at(target, target.stat().st_size, b"")
            self._check_input()
            progress.shard += 1
            progress.shard_rows = progress.shard_bytes = progress.shard_crc = 0
            progress.save(self.folder / _RECORD)

    def _check_input(self) -> None:
        path = self.job.shards[self.progress.shard].path
        if _stamp(path) != self._stamps[self.progress.shard]:
            raise ValueError(f"{path} changed while it was being read.")

    def _recover(self, identity: dict[str, str]) -> Progress:
        record, output = self.folder / _RECORD, self.job.output
        saved = self.progress = Progress.load(record) if record.exists() else Progress(identity)
        changed = " and ".join(name for name in identity if saved.identity[name] != identity[name])
        was_delivered = saved.output_checksum and not (self.folder / _UNFINISHED).exists()
        if was_delivered and output.exists() and checksum(output) == saved.output_checksum:
            if changed:
                raise ValueError(
                    f"The {changed} changed since {output} was written. "
                    "Delete it, or give the output another name."
                )
            return saved
        _refuse_existing(output)
        if was_delivered or not saved.rows:
            return self._start(identity)
        again = f"To start again, delete {self.folder}."
        if changed:
            raise ValueError(f"The {changed} changed since {output} was begun. {again}")
        if not self._is_intact():
            raise ValueError(f"The rows in {self.folder} are not as they were written. {again}")
        _write_at(self.folder / _BAD_ROWS, saved.bad_rows_bytes, b"")
        return saved

    def _start(self, identity: dict[str, str]) -> Progress:
        progress = Progress(identity)
        progress.save(self.folder / _RECORD)
        if (self.folder / _UNFINISHED).is_dir():
            shutil.rmtree(self.folder / _UNFINISHED)
        for name in (_UNFINISHED, _BAD_ROWS):
            (self.folder / name).unlink(missing_ok=True)
        return progress

    def _is_intact(self) -> bool:
        progress = self.progress
        if not all(self._target(shard).is_file() for shard in range(progress.shard)):
            return False
        if not progress.shard_bytes:
            return True
        rows = self._rows_file
        return rows.is_file() and _crc(rows, progress.shard_bytes) == progress.shard_crc


def _refuse_existing(output: Path) -> None:
    if os.path.lexists(output):
        raise ValueError(f"{output} exists already. Move it, or give the output another name.")


def _write_at(path: Path, offset: int, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.truncate(offset)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _crc(path: Path, size: int) -> int:
    crc = 0
    with path.open("rb") as file:
        while chunk := file.read(min(_CHUNK_BYTES, size - file.tell())):
            crc = zlib.crc32(chunk, crc)
    return crc


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
