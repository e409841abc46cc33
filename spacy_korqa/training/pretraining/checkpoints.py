"""Checkpoints that `Trainer` resumes from, and that a kill cannot leave half written."""

import json
import pickle
import time
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import gather_object
from transformers import TrainerCallback
from transformers.trainer import OPTIMIZER_NAME, SCHEDULER_NAME, TRAINER_STATE_NAME
from transformers.utils import WEIGHTS_NAME

from ..folders import replacing
from .stream import BatchStream, Shard

_PLACES = "places.json"


class Checkpoints(TrainerCallback):
    """Keeps each process's place in the text, so that resuming replays no batches."""

    def __init__(self, folder: Path, batches: BatchStream, shard: Shard, seconds: float) -> None:
        self._folder, self._batches, self._shard, self._seconds = folder, batches, shard, seconds
        self._saved = time.monotonic()

    def restore(self) -> str | None:
        """Find the place in the text again. Returns what `Trainer.train` takes."""
        if not self._folder.exists():
            return None
        try:
            for name in (WEIGHTS_NAME, OPTIMIZER_NAME, SCHEDULER_NAME):
                torch.load(self._folder / name, "cpu", weights_only=True, mmap=True)
            json.loads((self._folder / TRAINER_STATE_NAME).read_bytes())
            places = json.loads((self._folder / _PLACES).read_bytes())
        except (OSError, RuntimeError, ValueError, pickle.UnpicklingError):
            raise ValueError(f"{self._folder} is damaged. Delete it to start again.") from None
        self._batches.seek(places[self._shard.process])
        return str(self._folder)

    def on_step_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        # Each step has its own seed, so no random state is saved, and scoring disturbs none.
        torch.manual_seed(self._shard.step_seed(state.global_step))

    def on_step_end(self, args: Any, state: Any, control: Any, **parts: Any) -> None:
        is_due = time.monotonic() - self._saved >= self._seconds
        places = gather_object([self._batches.place])
        if is_due and state.is_world_process_zero and state.global_step < state.max_steps:
            with replacing(self._folder) as new:
                torch.save(parts["model"].state_dict(), new / WEIGHTS_NAME)
                torch.save(parts["optimizer"].state_dict(), new / OPTIMIZER_NAME)
                torch.save(parts["lr_scheduler"].state_dict(), new / SCHEDULER_NAME)
                state.save_to_json(new / TRAINER_STATE_NAME)
                (new / _PLACES).write_text(json.dumps(places))
            self._saved = time.monotonic()
