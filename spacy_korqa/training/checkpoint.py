"""All that a run needs to go on as if it had never stopped."""

import pickle
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import srsly
import torch
from spacy.language import Language
from thinc.api import Model, Optimizer, PyTorchShim

from ..models.torch_layer import TorchShim
from .folders import replacing

_THINC_TABLES = ("mom1", "mom2", "nr_update", "averages")


@dataclass
class Progress:
    step: int = 0  # updates made
    seconds: float = 0.0
    losses: dict[str, float] = field(default_factory=dict)  # since the last evaluation
    results: list[tuple[float, int]] = field(default_factory=list)  # score and step
    finished: bool = False

    @classmethod
    def read(cls, folder: Path) -> "Progress":
        progress = cls(**srsly.read_json(folder / "progress.json"))
        progress.results = [(score, step) for score, step in progress.results]
        return progress


def save_checkpoint(folder: Path, nlp: Language, optimizer: Optimizer, progress: Progress) -> None:
    with replacing(folder) as new:
        srsly.write_json(new / "progress.json", asdict(progress))
        if progress.finished:
            return
        nlp.to_disk(new / "pipeline")
        layers = list(_layers(nlp))
        places = {key: place for place, key in enumerate(_thinc_keys(layers))}
        state = {
            "torch": [runner.optimizer.state_dict() for runner in _runners(layers)],
            "thinc": {
                name: {places[key]: value for key, value in table.items()}
                for name in _THINC_TABLES
                if (table := getattr(optimizer, name))
            },
            "numpy_random": np.random.get_state(),
            "torch_random": torch.get_rng_state(),
            "cuda_random": torch.cuda.get_rng_state_all() if torch.cuda.is_initialized() else [],
        }
        with (new / "state.pickle").open("wb") as file:
            pickle.dump(state, file)


def restore_state(folder: Path, nlp: Language, optimizer: Optimizer) -> None:
    """Restore the optimisers and the random generators, for the checkpoint's own pipeline."""
    with (folder / "state.pickle").open("rb") as file:
        state = pickle.load(file)
    layers = list(_layers(nlp))
    for runner, saved in zip(_runners(layers), state["torch"], strict=True):
        runner.optimizer.load_state_dict(saved)
    keys = list(_thinc_keys(layers))
    for name, table in state["thinc"].items():
        getattr(optimizer, name).update({keys[place]: value for place, value in table.items()})
    np.random.set_state(state["numpy_random"])
    torch.set_rng_state(state["torch_random"])
    torch.cuda.set_rng_state_all(state["cuda_random"])


def _layers(nlp: Language) -> Iterator[Model]:
    for _, component in nlp.pipeline:
        if isinstance(model := getattr(component, "model", None), Model):
            yield from model.walk()


def _thinc_keys(layers: list[Model]) -> Iterator[tuple[int, str]]:
    """The keys of the optimiser's tables. Their order is stable, unlike the ids in them."""
    for layer in layers:
        yield from ((layer.id, name) for name in layer.param_names)
        for shim in layer.shims:
            if isinstance(shim, PyTorchShim):
                yield from ((shim.id, name) for name, _ in shim._model.named_parameters())


def _runners(layers: list[Model]) -> list[Any]:
    return [shim.runner for layer in layers for shim in layer.shims if isinstance(shim, TorchShim)]
