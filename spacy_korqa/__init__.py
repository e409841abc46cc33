"""Korean entities and answers for spaCy, at exact character offsets."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .qa.answer import Answer
    from .qa.asking import Question
    from .qa.collection import Collection

# ONNX Runtime reports to Microsoft from the moment it is imported, unless this is set by then.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__all__ = ["Answer", "Collection", "Question"]
_MODULES = {"Answer": ".qa.answer", "Collection": ".qa.collection", "Question": ".qa.asking"}


def __getattr__(name: str) -> Any:
    # Imported late, so that the command starts without spaCy.
    if name in _MODULES:
        return getattr(import_module(_MODULES[name], __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
