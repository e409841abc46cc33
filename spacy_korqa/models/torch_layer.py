"""A Thinc layer around a torch module. It can be built, but not run, without torch."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from thinc.api import Model, Optimizer

from ..extras import require_extra
from .arrays import Floats
from .shim import FileShim

if TYPE_CHECKING:
    from .torch.runner import Runner


class TorchShim(FileShim):
    """Holds the module that `factory`, a name in `models.torch`, builds from a JSON spec."""

    def __init__(
        self, name: str, factory: str, *, pretrained_rate: float = 1.0, train_all: bool = False
    ) -> None:
        super().__init__(None)
        self.name, self.factory = name, factory
        self.pretrained_rate, self.train_all = pretrained_rate, train_all
        self.spec: dict[str, Any] = {}
        self.runner: Runner

    @property
    def module(self) -> Any:
        return self.runner.module

    @property
    def transitions(self) -> Floats | None:
        return getattr(self.module, "transitions", None)

    def build(self, spec: dict[str, Any], module: Any = None) -> None:
        require_extra("train")
        from .torch.runner import Runner

        if module is None:
            file, *names = self.factory.split(".")
            factory: Any = import_module(f".torch.{file}", __package__)
            for name in names:
                factory = getattr(factory, name)
            module = factory(**spec)
        if self.train_all:
            module.requires_grad_(True)
        self.spec = spec
        self.runner = Runner(module, pretrained_rate=self.pretrained_rate)

    def finish_update(self, optimizer: Optimizer) -> None:
        self.runner.step(optimizer)

    def spec_files(self) -> dict[str, bytes]:
        return {f"{self.name}.json": json.dumps(self.spec, indent=1).encode()}

    def to_files(self) -> dict[str, bytes]:
        return self.spec_files() | {f"{self.name}.safetensors": self.runner.dump_weights()}

    def from_spec_files(self, files: dict[str, bytes]) -> None:
        """Build with random weights."""
        if f"{self.name}.json" not in files:
            raise ValueError(
                f"The config asks for a {self.name} layer that these weights lack. "
                "A trained component's model cannot be changed: train a new one."
            )
        self.build(json.loads(files[f"{self.name}.json"]))

    def from_files(self, files: dict[str, bytes]) -> None:
        self.from_spec_files(files)
        self.runner.load_weights(files[f"{self.name}.safetensors"])


def torch_layer(shim: TorchShim, **options: Any) -> Model:
    attrs = {"dropout_rate": 0.0, **options.pop("attrs", {})}
    return Model(shim.name, _forward, shims=[shim], attrs=attrs, **options)


def _forward(model: Model, items: list[Any], is_train: bool) -> tuple[list[Floats], Callable]:
    shim: Any = model.shims[0]
    inputs = [item if isinstance(item, tuple) else (item,) for item in items]
    attrs = model.attrs
    if attrs.get("frozen"):
        return attrs.get("cache", shim.runner).predict(inputs), lambda _: []
    return shim.runner(
        inputs, is_train=is_train, dropout=attrs.get("own_dropout", attrs["dropout_rate"])
    )
