"""Run a job from where it last stopped."""

import time
from collections.abc import Callable, Generator
from contextlib import closing

from spacy.language import Language

from ..plain.meter import Meter
from .annotating import Annotated, annotate_here
from .job import Job, Position
from .output import open_output
from .progress import Progress

Annotate = Callable[[Language, Job, Position], Generator[Annotated, None, None]]


def run_job(nlp: Language, job: Job, annotate: Annotate = annotate_here) -> int:
    """Returns the number of bad rows, in this run and in those that it resumes."""
    if nlp.path is None:
        raise ValueError("A job needs a saved pipeline, so as to know it again.")
    with Meter("Checking the input") as meter, open_output(job, nlp.path) as output:
        progress = output.progress
        if progress.rows:
            meter.say(f"{progress.rows:,} rows were done before.")
        for message in output.earlier_bad_rows():
            meter.say(message)
        if not output.has_all_rows:
            meter.update(f"{progress.rows:,} rows")
            rows_before, started = progress.rows, time.monotonic()
            with closing(annotate(nlp, job, output.position)) as batches:
                for annotated in batches:
                    for message in output.add(annotated):
                        meter.say(message)
                    rate = (progress.rows - rows_before) / max(time.monotonic() - started, 1e-3)
                    meter.update(_status(progress, rate, len(job.shards)))
        output.finish()
        bad = f", {progress.bad_rows:,} of them with an error" if progress.bad_rows else ""
        meter.say(f"{job.output} has {progress.rows:,} row{'s' * (progress.rows != 1)}{bad}.")
        return progress.bad_rows


def _status(progress: Progress, rate: float, shards: int) -> str:
    status = f"{progress.rows:,} rows, {rate:,.0f} a second"
    return f"{status}, file {progress.shard + 1:,} of {shards:,}" if shards > 1 else status
