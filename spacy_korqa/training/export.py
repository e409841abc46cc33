"""Join trained pipelines into one that runs on ONNX Runtime."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..models.onnx_layer import TRANSITIONS_FILE
from ..models.pipe import NetworkPipe
from ..models.shim import shims_of
from ..models.torch.recovery import write_rest
from .folders import pipeline_folder
from .graph import export_graph
from .outputs import check_output, save_pipeline

_MARK = "korqa_export"
_KEPT_META = ("name", "version", "description", "author", "email", "url", "license", "sources")


def export(sources: list[Path], output: Path, *, overrides: dict[str, Any] | None = None) -> None:
    """The first source gives the tokenizer and the meta, and wins where two have one component.

    `overrides` are `components.NAME.SETTING` values.
    """
    check_output(output, _MARK)
    overrides = dict(overrides or {})
    pipelines = [_load(source, overrides) for source in sources]
    if overrides:
        raise ValueError(f"No component takes the settings {', '.join(overrides)}.")
    nlp = _blank_like(pipelines[0])
    for pipeline in pipelines:
        if pipeline.vocab.vectors_length and not nlp.vocab.vectors_length:
            nlp.vocab.vectors = pipeline.vocab.vectors
        for name in pipeline.component_names:
            if name in nlp.component_names:
                print(f"Of the components named {name}, the first is kept.")
                continue
            component = nlp.add_pipe(name, source=pipeline)
            if name in pipeline.disabled:
                nlp.disable_pipe(name)
            if isinstance(component, NetworkPipe) and not component.is_exported:
                component.use_export(_export_network(component))
    nlp.meta.update({key: pipelines[0].meta[key] for key in _KEPT_META if key in pipelines[0].meta})
    nlp.meta["requirements"] = [f"spacy-korqa>={version('spacy-korqa')}"]
    save_pipeline(nlp, output, _MARK)


def _load(source: Path, overrides: dict[str, Any]) -> Language:
    """Load with the overrides that name one of its components, and take those out."""
    source = pipeline_folder(source)
    if not (source / "config.cfg").exists():
        raise ValueError(f"{source} is not a pipeline. Of a run, give its model-best folder.")
    components = spacy.util.load_config(source / "config.cfg")["components"]
    prefixes = tuple(f"components.{name}." for name in components)
    own = {key: overrides.pop(key) for key in list(overrides) if key.startswith(prefixes)}
    # The string store holds every word of the training data, and our components need none.
    is_ours = all(block["factory"].startswith("korqa_") for block in components.values())
    return spacy.load(source, config=own, exclude=["strings"] if is_ours else [])


def _blank_like(source: Any) -> Language:
    """The same language and tokenizer, without the training settings and their paths."""
    config = source.config.interpolate()["nlp"]
    settings = {name: config[name] for name in ("tokenizer", "batch_size")}
    nlp: Any = spacy.blank(source.lang, config={"nlp": settings})
    nlp.tokenizer.from_bytes(source.tokenizer.to_bytes())
    return nlp


def _export_network(component: NetworkPipe) -> dict[str, bytes]:
    shims = shims_of(component.model)
    layers = {shim.name: shim.module for shim in shims}
    files = export_graph(layers)
    for shim in shims:
        files |= shim.spec_files()
        if shim.transitions is not None:
            files[TRANSITIONS_FILE] = json.dumps(shim.transitions.tolist()).encode()
    return files | write_rest(files, layers)
