"""A Thinc layer that runs an exported network on ONNX Runtime, without torch."""

import json
import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, NoReturn

import numpy as np
import onnxruntime
from thinc.api import Model

from ..inputs.features import Window
from .arrays import Floats
from .shim import FileShim

GRAPH_FILE = "model.onnx"
WEIGHTS_FILE = "weights.bin"  # ONNX's external data
TRANSITIONS_FILE = "transitions.json"
_CUDA = "CUDAExecutionProvider"
_WINDOWS_PER_CALL = 32
_starting = threading.Lock()


class OnnxShim(FileShim):
    """Runs each window alone and on one thread, with several windows at a time.

    Dynamic quantisation takes its scale from the whole input, so a batch would change results.
    """

    def __init__(self, files: dict[str, bytes], *, threads: int, gpu_id: int) -> None:
        super().__init__(None)
        if gpu_id >= 0 and _CUDA not in onnxruntime.get_available_providers():
            raise ValueError(
                f"gpu_id is {gpu_id}, but this ONNX Runtime has no CUDA support. "
                "Install onnxruntime-gpu in place of onnxruntime, or set gpu_id to -1."
            )
        self.threads, self.gpu_id = threads or _usable_cores(), gpu_id
        self.from_files(files)

    def from_files(self, files: dict[str, bytes]) -> None:
        self._files = files
        stored = files.get(TRANSITIONS_FILE)
        self._transitions = np.array(json.loads(stored), np.float32) if stored else None
        self._running: tuple[int, Any, ThreadPoolExecutor] | None = None

    def to_files(self) -> dict[str, bytes]:
        return self._files

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_running": None}

    @property
    def transitions(self) -> Floats | None:
        return self._transitions

    def start(self, windows: list[Window]) -> Callable[[], list[Floats]]:
        """Begin to score the windows. The function that is returned waits for the scores."""
        session, pool = self._runtime()
        calls = math.ceil(len(windows) / (_WINDOWS_PER_CALL * self.threads)) * self.threads
        edges = sorted({i * len(windows) // calls for i in range(calls)} | {len(windows)})
        try:
            futures = [pool.submit(run_windows, session, windows[a:b]) for a, b in pairwise(edges)]
        except RuntimeError:  # Python closes every pool once the main thread has returned.
            return lambda: run_windows(session, windows)
        return lambda: [scores for future in futures for scores in future.result()]

    def _runtime(self) -> tuple[Any, ThreadPoolExecutor]:
        with _starting:
            # A forked process inherits the pool, but not its threads.
            if self._running is None or self._running[0] != os.getpid():
                pool = ThreadPoolExecutor(self.threads, "korqa")
                session = open_session(self._files, gpu_id=self.gpu_id)
                self._running = os.getpid(), session, pool
            return self._running[1:]


def open_session(files: dict[str, bytes], *, gpu_id: int = -1, options: Any = None) -> Any:
    options = options or onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    if weights := files.get(WEIGHTS_FILE):
        # Used in place, they are in memory once less.
        options.add_external_initializers_from_files_in_memory(
            [WEIGHTS_FILE], [weights], [len(weights)]
        )
        options.add_session_config_entry(
            "session.use_external_initializer_file_buffers_directly", "1"
        )
    cuda = [(_CUDA, {"device_id": gpu_id})] if gpu_id >= 0 else []
    session = onnxruntime.InferenceSession(
        files[GRAPH_FILE],
        options,
        providers=[*cuda, "CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # slower on a CPU than its two parts
    )
    session.weights = weights  # They must live as long as it does.
    return session


def run_windows(session: Any, windows: list[Window]) -> list[Floats]:
    pieces, chars = ([rows[None] for rows in column] for column in zip(*windows, strict=True))
    [scores] = session.run(None, {"all_pieces": pieces, "all_chars": chars})
    return [rows for [rows] in scores]


def onnx_layer(files: dict[str, bytes], *, threads: int, gpu_id: int) -> Model:
    return Model("onnx", _forward, shims=[OnnxShim(files, threads=threads, gpu_id=gpu_id)])


def _forward(model: Model, windows: list[Window], is_train: bool) -> tuple[list[Floats], Callable]:
    shim: Any = model.shims[0]
    return shim.start(windows)(), _refuse_training


def _refuse_training(*_: Any) -> NoReturn:
    raise ValueError("An exported network has no gradients. Call use_torch() on its component.")


def _usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
