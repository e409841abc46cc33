"""Show how far a run is, and score it now and then."""

import math
import sys
import time
from datetime import timedelta
from typing import Any

from tqdm import tqdm
from transformers import TrainerCallback

from .data import Data
from .objectives import MaskedLM
from .output import Output
from .scores import describe, score

_QUIET_SECONDS = 60  # between lines in a log, which shows no bar


class Progress(TrainerCallback):
    """For the main process."""

    def __init__(self, model: MaskedLM, data: Data, output: Output, every: int) -> None:
        self._model, self._data, self._output, self._every = model, data, output, every

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if state.global_step:
            print(f"Resuming after step {state.global_step}", flush=True)
        else:
            self._evaluate(state, "Step 0")
        self._bar = tqdm(
            total=state.max_steps, initial=state.global_step, disable=None, leave=False
        )
        self._first_step = state.global_step
        self._started = self._shown = time.monotonic()

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._bar.update()
        step, now = state.global_step, time.monotonic()
        rate = (step - self._first_step) / max(now - self._started, 1e-9)
        left = timedelta(seconds=round((state.max_steps - step) / rate))
        line = f"Step {step} of {state.max_steps}, {rate:.2f} a second, {left} left"
        if step % self._every == 0 or step == state.max_steps:
            self._evaluate(state, line)
        elif self._bar.disable and now - self._shown >= _QUIET_SECONDS:
            self._show(line)

    def on_train_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        self._bar.close()

    def _evaluate(self, state: Any, line: str) -> None:
        step = state.global_step
        scores = score(self._model, self._data)
        if not all(math.isfinite(each["loss"]) for each in scores["held_out"].values()):
            raise ValueError(f"The loss is not finite at step {step}. Lower --learn-rate.")
        state.log_history.append({"step": step, **scores})  # A checkpoint keeps these.
        self._output.keep_curve(state.log_history)
        self._show(f"{line}. Held-out loss: {describe(scores['held_out'])}")

    def _show(self, line: str) -> None:
        tqdm.write(line)
        sys.stdout.flush()
        self._shown = time.monotonic()
