"""Name the extra that a feature needs, instead of failing on an import."""

from importlib.util import find_spec

_MODULES = {
    "train": (
        "torch",
        "transformers",
        "spacy_transformers",
        "torchcrf",
        "onnxscript",
        "accelerate",
    ),
    "plot": ("bertviz",),
    "files": ("pypdfium2", "docx", "hwpx"),
    "serve": ("fastapi", "uvicorn"),
    "ray": ("ray", "pyarrow", "pandas"),
}


class MissingExtraError(ImportError):
    pass


def require_extra(extra: str) -> None:
    missing = [module for module in _MODULES[extra] if find_spec(module) is None]
    if missing:
        raise MissingExtraError(
            f"This needs the [{extra}] extra of spacy-korqa, for {', '.join(missing)}. "
            f'In a clone of the project, run: pip install ".[{extra}]"'
        )
