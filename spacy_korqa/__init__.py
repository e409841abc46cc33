"""Korean entities and answers for spaCy, at exact character offsets."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .qa.answer import Answer

__all__ = ["Answer"]


def __getattr__(name: str) -> Any:
    # Imported late, so that the command starts without spaCy.
    if name == "Answer":
        from .qa.answer import Answer

        return Answer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
