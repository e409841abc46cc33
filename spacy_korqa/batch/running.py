"""Run a job from where it last stopped."""

from collections.abc import Callable, Generator
from contextlib import closing

from spacy.language import Language

from .annotating import Annotated, annotate_here
from .display import Display
from .job import Job, Position
from .output import open_output

Annotate = Callable[[Language, Job, Position], Generator[Annotated, None, None]]


def run_job(nlp: Language, job: Job, annotate: Annotate = annotate_here) -> int:
    """Returns the number of bad rows, in this run and in those that it resumes."""
    if nlp.path is None:
        raise ValueError("A job needs a saved pipeline, so as to know it again.")
    with open_output(job, nlp.path) as output, Display(output.progress.rows) as display:
        progress = output.progress
        if progress.rows:
            display.say(f"{progress.rows:,} rows were done before.")
        for message in output.earlier_bad_rows():
            display.say(message)
        if not output.has_all_rows:
            with closing(annotate(nlp, job, output.position)) as batches:
                for annotated in batches:
                    for message in output.add(annotated):
                        display.say(message)
                    display.update(progress.rows, progress.shard, len(job.shards))
        output.finish()
        bad = f", {progress.bad_rows:,} of them with an error" if progress.bad_rows else ""
        display.say(f"{job.output} has {progress.rows:,} row{'s' * (progress.rows != 1)}{bad}.")
        return progress.bad_rows
