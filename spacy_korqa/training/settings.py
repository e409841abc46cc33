"""Refuse the settings that spaCy would accept, and then ignore or fail on."""

from collections.abc import Iterable
from pathlib import Path

from spacy.util import walk_dict
from thinc.api import Config


def check_overrides(config: Config, overrides: Iterable[str]) -> None:
    """`config` is as its file has it."""
    known = [f"paths.{name}" for name in config.get("paths", {})]
    for name in overrides:
        if name.startswith("paths.") and name not in known:
            raise ValueError(f"This config has no {name}, only {', '.join(known)}.")


def check_settings(config: Config, *, replaced: list[Path]) -> None:
    """`replaced` are the folders that the run will write."""
    config = config.interpolate()
    for name, block in config.get("components", {}).items():
        if "source" in block and (
            extra := block.keys() - {"source", "component", "replace_listeners"}
        ):
            raise ValueError(
                f"{name} has the settings of its source, so {', '.join(sorted(extra))} would do "
                "nothing. Change a setting with `korqa export --set`."
            )
    for key, value in walk_dict(config):
        if key[-1] == "total_steps" and value < 1:
            raise ValueError(
                f"The learning rate would be 0 after its warm-up. Set {'.'.join(key)} to the "
                "number of updates that you expect, or train by training.max_steps."
            )
        if key == ["training", "eval_frequency"] and value < 1:
            raise ValueError(f"training.eval_frequency must be at least 1, got {value}.")
        is_input = key[0] == "paths" or key[-1] in ("source", "encoder_from")
        if (
            is_input
            and isinstance(value, str)
            and Path(value).resolve() in map(Path.resolve, replaced)
        ):
            raise ValueError(
                f"This run would replace its own input, {value}. Give another --output."
            )
