"""The share of a training step's CPU time that torch's forward, backward and update take."""

import argparse
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.cli._util import parse_config_overrides
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches
from thinc.api import Adam


class Stopwatch:
    """Sums the time inside the functions that it wraps, counting nested calls once."""

    seconds, is_running = 0.0, False

    def wrap(self, function: Callable) -> Callable:
        def timed(*args: Any, **options: Any) -> Any:
            if self.is_running:
                return function(*args, **options)
            self.is_running, started = True, time.process_time()
            result = function(*args, **options)
            self.is_running, self.seconds = False, self.seconds + time.process_time() - started
            return result

        return timed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="It takes `train`'s overrides.")
    parser.add_argument("config", type=Path)
    parser.add_argument("--steps", type=int, default=10)
    args, overrides = parser.parse_known_args()
    nlp = init_nlp(spacy.util.load_config(args.config, overrides=parse_config_overrides(overrides)))
    config = nlp.config.interpolate()
    settings = config["training"]
    corpus: Any = spacy.util.resolve_dot_names(config, [settings["train_corpus"]])[0]
    batcher = spacy.registry.resolve({"batcher": settings["batcher"]})["batcher"]
    batches = list(islice(create_train_batches(nlp, corpus, batcher, 0), args.steps))
    watch, optimizer = Stopwatch(), Adam(1e-4)
    calls = {torch.nn.Module: "__call__", torch.Tensor: "backward", torch.optim.AdamW: "step"}
    for owner, name in calls.items():
        setattr(owner, name, watch.wrap(getattr(owner, name)))
    started = time.process_time()
    for _, batch in batches:
        nlp.update(
            batch, drop=settings["dropout"], sgd=optimizer, exclude=settings["frozen_components"]
        )
    total = time.process_time() - started
    print(f"{total / len(batches):.2f} s a step, {watch.seconds / total:.0%} of it in torch")
