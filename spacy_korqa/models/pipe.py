"""The base of both components: a network on either runtime, its pieces, and their storage."""

import uuid
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, chain, set_dropout_rate

from ..extras import require_extra
from ..inputs.features import Window
from ..inputs.pieces import Piecer
from . import encoders  # noqa: F401 (registers the default encoder)
from .architectures import initialize_upper_layers
from .arrays import Floats
from .listener import DocWindows
from .onnx_layer import GRAPH_FILE, onnx_layer
from .shim import shims_of
from .storage import MANIFEST, read_checked, with_manifest
from .vocabulary import vocabulary_texts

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
        self.require_weights()
        assert self._piecer is not None, "A listener has no pieces of its own."
        return self._piecer

    @property
    def listener(self) -> Model | None:
        return self._part("listener")

    @property
    def is_exported(self) -> bool:
        return self.model is not self.architecture

    def require_weights(self) -> None:
        if not self.weights_id:
            raise ValueError(
                f"{self.name} has no weights. Train it after nlp.initialize(), or take a trained "
                f'one: nlp.add_pipe("{self.name}", source=spacy.load("ko_korqa"))'
            )

    def network_input(self, batch: list[DocWindows]) -> list[DocWindows] | list[Window]:
        return batch if self.listener else [window for _, windows in batch for window in windows]

    def start_scoring(self, batch: list[DocWindows]) -> Callable[[], list[Floats]]:
        """Score in the background where the runtime can. Call the result to get the scores."""
        inputs = self.network_input(batch)
        if not self.is_exported:
            return lambda: self.model.predict(inputs)
        windows = self.listener.predict(inputs) if self.listener else inputs
        return shims_of(self.model)[0].start(windows)

    def initialize_network(
        self,
        texts: Iterable[str],
        *,
        vocab_text: str | None,
        encoder_from: str | None,
        outputs: int,
    ) -> None:
        """Give the network its encoder, and new layers above that.

        vocab_text: A JSONL file whose `text` fields show which pieces Korean uses.
        encoder_from: A trained pipeline, whose encoder is taken in place of a pretrained one.
        """
        self._refuse_imported()
        self.model = self.architecture
        encoder = self.model.get_ref("encoder")
        if encoder_from:
            self._take_encoder(encoder, encoder_from)
        elif encoder.attrs.get("frozen"):
            raise ValueError("A frozen encoder must be a trained one: give paths.encoder_from.")
        else:
            encoder.initialize(X=vocabulary_texts(texts, vocab_text))
            self._piecer = encoder.attrs.pop("piecer", None)
        initialize_upper_layers(self.model, outputs=outputs)
        self.weights_id = _new_id()

    def take_weights(self, piecer: Piecer, spec: dict[str, Any], module: Any) -> None:
        """Use a torch module as the encoder, or as the whole of an imported network."""
        shims_of(self.architecture)[0].build(spec, module)
        self.model, self._piecer, self.weights_id = self.architecture, piecer, _new_id()

    def _take_encoder(self, encoder: Model, pipeline: str) -> None:
        alike = [pipe for _, pipe in spacy.load(pipeline).components if type(pipe) is type(self)]
        source: Any = alike[0] if alike else None
        if source is None or not source._part("encoder") or source.listener or self.listener:
            raise ValueError(
                f"encoder_from needs korqa.CharEncoder.v1 both in {self.name} and in a component "
                f"of its kind in {pipeline}."
            )
        source.use_torch()
        trained = shims_of(source.model)[0]
        if trained.spec["width"] != encoder.get_dim("nO"):
            raise ValueError(
                f"The encoder of {pipeline} has width {trained.spec['width']}, and the config "
                f"says {encoder.get_dim('nO')}."
            )
        shims_of(encoder)[0].from_files(trained.to_files())
        self._piecer = source.piecer

    def _part(self, name: str) -> Model | None:
        return self.architecture.get_ref(name) if name in self.architecture.ref_names else None

    def _refuse_imported(self) -> None:
        if "imported" in self.architecture.attrs:
            raise ValueError(
                f"{self.name} is an imported checkpoint, which only reads. To train from one, "
                "give it as the `name` of korqa.CharEncoder.v1."
            )

    def prepare_to_train(self) -> None:
        self.require_weights()
        self._refuse_imported()
        self.use_torch()
        self.weights_id = _new_id()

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
        self.prepare_to_train()
        set_dropout_rate(self.model, drop)
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + self.learn(examples)
        if sgd:
            self.finish_update(sgd)
        return losses

    def use_export(self, files: dict[str, bytes]) -> None:
        exported = onnx_layer(files, threads=self.threads, gpu_id=self.gpu_id)
        self.model = chain(self.listener, exported) if self.listener else exported

    def use_torch(self) -> None:
        """Turn an export back into torch modules, with its rounded weights."""
        if not self.is_exported:
            return
        require_extra("train")
        from .torch.recovery import restore

        files, shims = shims_of(self.model)[0].to_files(), shims_of(self.architecture)
        for shim in shims:
            shim.from_spec_files(files)
        restore(files, {shim.name: shim.module for shim in shims})
        self.model = self.architecture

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
        if self.weights_id:
            for part in filter(None, (*shims_of(self.model), self._piecer)):
                files |= part.to_files()
        return with_manifest(files, self.cfg)

    def _load(self, read: Callable[[str], bytes], folder: Path) -> "NetworkPipe":
        files, settings = read_checked(read, folder)
        self.cfg.update(settings)
        manifest = files.pop(MANIFEST)
        if not files:
            return self
        self._piecer = None if self.listener else Piecer.from_files(files)
        if GRAPH_FILE in files:
            self.use_export(files)
        else:
            self.model = self.architecture
            for shim in shims_of(self.model):
                shim.from_files(files)
        self.weights_id = f"{zlib.crc32(manifest):08x}"
        return self


def _new_id() -> str:
    return uuid.uuid4().hex[:8]
