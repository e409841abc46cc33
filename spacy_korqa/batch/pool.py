"""Annotate a job's batches in a pool of Ray actors, and get them back in order.

Only the driver's node reads and writes files, and the pipeline travels to the actors. So nodes
share no disk, and a batch that Ray runs twice is still written once.
"""

import logging
import pickle
from collections.abc import Generator, Iterator
from typing import Any

import pyarrow as pa
import ray
import ray.data
from ray.exceptions import RayError
from spacy.language import Language
from spacy.util import load_model_from_config
from thinc.api import Config

from .annotating import Annotated, annotate_batch
from .fields import Fields
from .job import Job, Position


def annotate_in_pool(
    nlp: Language, job: Job, start: Position, *, workers: int | None = None
) -> Generator[Annotated, None, None]:
    """Ray must be connected. By default there is an actor for each of the cluster's cores."""
    _configure()
    size = workers or max(1, int(ray.cluster_resources().get("CPU", 0)))
    pipeline = ray.put((_single_threaded(nlp.config), nlp.to_bytes()))
    batches = ray.data.from_arrow(_packed((job.with_absolute_paths(), start))).map_batches(
        _read,
        batch_format="pyarrow",
        num_cpus=0,  # The actors take every core, and a head node may have none.
        label_selector={"ray.io/node-id": ray.get_runtime_context().get_node_id()},
    )
    results = batches.map_batches(
        Annotator,
        batch_format="pyarrow",
        batch_size=1,
        fn_constructor_args=(pipeline, job.fields),
        compute=ray.data.ActorPoolStrategy(size=size),
        num_cpus=1,
    )
    try:
        for table in results.iter_batches(batch_size=1, batch_format="pyarrow"):
            if isinstance(result := _unpacked(table), Exception):
                raise result
            yield result
    except RayError as error:
        cause = str(error).strip().splitlines()[-1]
        raise OSError(f"Ray stopped: {cause} The same command resumes.") from error


class Annotator:
    def __init__(self, pipeline: Any, fields: Fields) -> None:
        config, data = ray.get(pipeline)
        self.nlp = load_model_from_config(Config().from_str(config)).from_bytes(data)
        self.fields = fields

    def __call__(self, table: pa.Table) -> pa.Table:
        if isinstance(batch := _unpacked(table), Exception):
            return table
        try:
            return _packed(annotate_batch(self.nlp, batch, self.fields))
        except ValueError as error:
            return _packed(error)


def _read(table: pa.Table) -> Iterator[pa.Table]:
    job, start = _unpacked(table)
    try:
        yield from map(_packed, job.batches(start))
    except (ValueError, OSError) as error:
        # In line behind the rows before it, and with its own message, as in one process.
        yield _packed(error)


def _packed(value: object) -> pa.Table:
    """One opaque row, so that Arrow infers nothing about users' data."""
    return pa.table({"pickle": pa.array([pickle.dumps(value)], pa.large_binary())})


def _unpacked(table: pa.Table) -> Any:
    return pickle.loads(table["pickle"][0].as_py())


def _single_threaded(config: Config) -> str:
    config = config.copy()
    for settings in config["components"].values():
        if "threads" in settings:
            settings["threads"] = 1
    return config.to_str()


def _configure() -> None:
    context = ray.data.DataContext.get_current()
    context.execution_options.preserve_order = True
    context.target_max_block_size = 1  # so that each batch is a block, and is passed on at once
    context.enable_progress_bars = context.print_on_execution_start = False
    for handler in logging.getLogger("ray.data").handlers:
        if handler.name == "console":  # Ray's log files still get everything.
            handler.setLevel(logging.CRITICAL)
