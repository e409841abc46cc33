"""A picture that a notebook shows and a browser opens. The browser supplies the Korean font."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Picture:
    markup: str = field(repr=False)
    suffix: Literal[".svg", ".html"]

    def save(self, path: str | Path) -> None:
        if Path(path).suffix != self.suffix:
            raise ValueError(f"This picture is saved as {self.suffix}, got {path}.")
        Path(path).write_text(self.markup, encoding="utf-8")

    def _repr_html_(self) -> str:
        return self.markup
