"""spaCy's training loop, made to resume after a kill and to keep earlier results."""

import shutil
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from spacy import util
from spacy.language import Language
from spacy.schemas import ConfigSchemaTraining
from spacy.training import loop
from spacy.training.initialize import init_nlp
from thinc.api import Config, fix_random_seed, set_gpu_allocator

from ..models.pipe import NetworkPipe
from .checkpoint import Progress, restore_state, save_checkpoint
from .folders import replacing
from .memory import keep_freed_memory
from .run_folder import BEST, CHECKPOINT, LAST, RunFolder
from .settings import check_settings
from .vector_cache import caching_vectors


def train(
    config: Config,
    output: Path,
    *,
    gpu_id: int = -1,
    save_every: float = 300,
    cache: Path | None = None,
) -> None:
    """Train into `output`, with a checkpoint at least every `save_every` seconds.

    `cache` is a file that keeps the vectors of frozen encoders, for this run and for others.
    """
    check_settings(config, replaced=[output / name for name in (BEST, LAST)])
    keep_freed_memory()
    folder = RunFolder(output, config)
    with folder.locked():
        progress = Progress.read(output / CHECKPOINT) if folder.find_checkpoint() else Progress()
        if progress.finished and (output / BEST).exists():
            print(f"This run is already finished: {output / BEST}")
            return
        if is_resumed := progress.step > 0 and not progress.finished:
            print(f"Resuming after step {progress.step}")
            if gpu_id >= 0 and (allocator := config.interpolate()["training"]["gpu_allocator"]):
                set_gpu_allocator(allocator)
            run = _Run(
                util.load_model_from_path(output / CHECKPOINT / "pipeline"), folder, progress
            )
        else:
            run = _Run(init_nlp(config, use_gpu=gpu_id), folder, Progress())
            run.check_dev_corpus()
        with caching_vectors(run.nlp, cache):
            if not is_resumed:
                folder.claim()  # only now, so that a mistyped command moves nothing
            run.finish(save_every)
    print(f"Saved the best pipeline to {output / BEST}")


class _Run:
    def __init__(self, nlp: Language, folder: RunFolder, progress: Progress) -> None:
        self.nlp, self.folder, self.output, self.progress = nlp, folder, folder.path, progress
        config = nlp.config.interpolate()
        if config["training"]["seed"] is not None:
            fix_random_seed(config["training"]["seed"])
        # `nlp.create_optimizer()` fails on a saved config whose schedule holds a variable.
        nlp.config["training"]["optimizer"] = config["training"]["optimizer"]
        schema: Any = ConfigSchemaTraining
        self.settings = settings = util.registry.resolve(config["training"], schema=schema)
        self.optimizer = settings["optimizer"]
        names = [settings["train_corpus"], settings["dev_corpus"]]
        corpora: Any = util.resolve_dot_names(config, names)
        self.train_corpus, self.dev_corpus = corpora
        weights = settings["score_weights"]
        self.evaluate = loop.create_evaluation_callback(nlp, self.dev_corpus, weights)

    def check_dev_corpus(self) -> None:
        for name, pipe in self.nlp.pipeline:
            is_trained = name not in self.settings["frozen_components"]
            if isinstance(pipe, NetworkPipe) and is_trained:
                references = (example.reference for example in self.dev_corpus(self.nlp))
                if not any(map(pipe.is_labelled, references)):
                    raise ValueError(
                        f"The dev corpus has no labels for {name}. "
                        "Pass --paths.dev a labelled file."
                    )

    def finish(self, save_every: float) -> None:
        settings, progress = self.settings, self.progress
        with self.nlp.select_pipes(disable=settings["frozen_components"]):
            log, close_log = settings["logger"](self.nlp, sys.stdout, sys.stderr)
        info: dict[str, Any] = {"epoch": 0, "words": 0}
        saved = time.monotonic()
        for info in self._updates():
            is_due = progress.step % settings["eval_frequency"] == 0
            log(self._evaluate(info) if is_due else None)
            if self._should_stop():
                break
            if is_due or time.monotonic() - saved >= save_every:
                self._save_checkpoint()
                saved = time.monotonic()
        if not progress.results or progress.results[-1][1] != progress.step:
            log(self._evaluate(info))
        close_log()
        progress.finished = True
        self._save_checkpoint()

    def _updates(self) -> Iterator[dict[str, Any]]:
        """Make the remaining updates, counting each in `progress`."""
        settings, progress, done = self.settings, self.progress, self.progress.step
        batches = loop.create_train_batches(
            self.nlp, self.train_corpus, settings["batcher"], settings["max_epochs"]
        )
        dropout = settings["dropout"]
        dropout = float(dropout) if isinstance(dropout, int) else dropout
        # The seed fixes the order of batches, so replaying them finds the position again.
        for _ in islice(batches, done):
            self.optimizer.step_schedules()
            if not isinstance(dropout, float):
                next(dropout)
        if done:
            restore_state(self.output / CHECKPOINT, self.nlp, self.optimizer)
        callback = settings["before_update"]
        # spaCy counts steps from its own start, so evaluating and stopping are done here.
        steps = loop.train_while_improving(
            self.nlp,
            self.optimizer,
            batches,
            lambda: (0.0, {}),
            dropout=dropout,
            eval_frequency=sys.maxsize,
            accumulate_gradient=settings["accumulate_gradient"],
            patience=0,
            max_steps=0,
            exclude=settings["frozen_components"],
            annotating_components=settings["annotating_components"],
            before_update=callback
            and (lambda nlp, at: callback(nlp, {**at, "step": progress.step})),
        )
        started = time.monotonic() - progress.seconds
        for _, info, _ in steps:
            progress.step += 1
            progress.seconds = time.monotonic() - started
            for name, loss in info["losses"].items():
                progress.losses[name] = progress.losses.get(name, 0.0) + float(loss)
            info["losses"].clear()
            yield info

    def _evaluate(self, info: dict[str, Any]) -> dict[str, Any]:
        """Score and save the pipeline. Returns what spaCy's loggers take."""
        nlp, progress = self.nlp, self.progress
        with nlp.use_params(self.optimizer.averages):
            score, scores = self.evaluate()
            is_best = all(score >= earlier for earlier, _ in progress.results)
            progress.results.append((score, progress.step))
            row = {
                "step": progress.step,
                "seconds": int(progress.seconds),
                "score": score,
                "losses": progress.losses,
                "other_scores": scores,
            }
            progress.losses = {}
            with nlp.select_pipes(disable=self.settings["frozen_components"]):
                loop.update_meta(self.settings, nlp, row)
            with replacing(self.output / LAST) as new:
                loop.create_before_to_disk_callback(self.settings["before_to_disk"])(nlp).to_disk(
                    new
                )
        if is_best:
            with replacing(self.output / BEST) as new:
                shutil.copytree(self.output / LAST, new, dirs_exist_ok=True)
            self.folder.keep_scores({"step": progress.step, **scores})
        self.folder.add_to_curve(row)
        return {
            **info,
            **row,
            "checkpoints": progress.results,
            "output_path": str(self.output / LAST),
        }

    def _should_stop(self) -> bool:
        step, results = self.progress.step, self.progress.results
        if 0 < self.settings["max_steps"] <= step:
            return True
        best_step = max(results, key=lambda result: result[0])[1] if results else step
        return 0 < self.settings["patience"] <= step - best_step

    def _save_checkpoint(self) -> None:
        save_checkpoint(self.output / CHECKPOINT, self.nlp, self.optimizer, self.progress)
