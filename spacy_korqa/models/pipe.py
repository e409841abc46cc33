"""The base of both components: a network on either runtime, its pieces, and their storage."""

import unicodedata
import uuid
import zlib
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import srsly
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..inputs.features import Window
from ..inputs.pieces import Piecer
from ..text.files import read_text_fields
from .architectures import initialize_network
from .arrays import Floats
from .onnx_layer import GRAPH_FILE, onnx_layer
from .shim import shims_of
from .storage import MANIFEST, read_checked, with_manifest

DEFAULT_ENCODER = {
    "@architectures": "korqa.CharEncoder.v1",
    "name": "monologg/koelectra-base-v3-discriminator",
}
_MIN_WINDOW, _MAX_WINDOW = 16, 512  # BERT and its kin have 512 positions


class NetworkPipe(TrainablePipe):
    """`model` is the torch `architecture`, until an export of it is loaded in its place."""

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        window: int,
        overlap: int,
        threads: int,
        gpu_id: int,
        scorer: Callable[..., dict[str, Any]] | None,
    ) -> None:
        if not _MIN_WINDOW <= window <= _MAX_WINDOW or not 0 <= overlap < window:
            raise ValueError(
                f"{name} needs a window of {_MIN_WINDOW} to {_MAX_WINDOW} pieces and a smaller "
                f"overlap, got window={window} and overlap={overlap}."
            )
        if threads < 0:
            raise ValueError(f"{name} needs threads >= 0, where 0 means all cores, got {threads}.")
        super().__init__(vocab, model, name)
        self.architecture = model
        self.window, self.overlap, self.threads, self.gpu_id = window, overlap, threads, gpu_id
        self.scorer = scorer
        self.weights_id = ""
        self._piecer: Piecer | None = None

    @property
    def piecer(self) -> Piecer:
        if self._piecer is None:
            raise ValueError(
                f"{self.name} has no weights. Train it after nlp.initialize(), or take a trained "
                f'one: nlp.add_pipe("{self.name}", source=spacy.load("ko_korqa"))'
            )
        return self._piecer

    @property
    def is_exported(self) -> bool:
        return self.model is not self.architecture

    def start_scoring(self, windows: list[Window]) -> Callable[[], list[Floats]]:
        """Score in the background where the runtime can. Call the result to get the scores."""
        if self.is_exported:
            return shims_of(self.model)[0].start(windows)
        return lambda: self.model.predict(windows)

    def initialize_network(
        self, texts: Iterable[str], vocab_text: str | None, *, outputs: int
    ) -> None:
        """`vocab_text` is a JSONL file whose `text` fields show which pieces Korean uses."""
        if vocab_text:
            texts = chain(texts, read_text_fields(Path(vocab_text)))
        self.model = self.architecture
        composed = (unicodedata.normalize("NFC", text) for text in texts)
        self._piecer = initialize_network(self.model, composed, outputs=outputs)
        self.weights_id = uuid.uuid4().hex[:8]

    def is_labelled(self, reference: Doc) -> bool:
        """Whether the `Doc` has labels for this component."""
        raise NotImplementedError

    def learn(self, examples: Iterable[Example]) -> float:
        """Accumulate the gradients of the examples, and return their loss."""
        raise NotImplementedError

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        validate_examples(examples, f"{self.name}.update")
        set_dropout_rate(self.model, drop)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + self.learn(examples)
        if sgd:
            self.finish_update(sgd)
        return losses

    def use_export(self, files: dict[str, bytes]) -> None:
        self.model = onnx_layer(files, threads=self.threads, gpu_id=self.gpu_id)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return srsly.msgpack_dumps(self._to_files())

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "NetworkPipe":
        return self._load(srsly.msgpack_loads(bytes_data).__getitem__, Path(self.name))

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        for name, data in self._to_files().items():
            Path(path, name).write_bytes(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "NetworkPipe":
        return self._load(lambda name: Path(path, name).read_bytes(), Path(path))

    def _to_files(self) -> dict[str, bytes]:
        files: dict[str, bytes] = {}
        if self._piecer is not None:
            for part in (*shims_of(self.model), self._piecer):
                files |= part.to_files()
        return with_manifest(files, self.cfg)

    def _load(self, read: Callable[[str], bytes], folder: Path) -> "NetworkPipe":
        files, settings = read_checked(read, folder)
        self.cfg.update(settings)
        manifest = files.pop(MANIFEST)
        if not files:
            return self
        self._piecer = Piecer.from_files(files)
        if GRAPH_FILE in files:
            self.use_export(files)
        else:
            self.model = self.architecture
            for shim in shims_of(self.model):
                shim.from_files(files)
        self.weights_id = f"{zlib.crc32(manifest):08x}"
        return self
