"""Turn a fine-tuned Hugging Face checkpoint into a pipeline, with no training."""

import re
from pathlib import Path
from typing import Any

import spacy
from transformers import AutoModelForQuestionAnswering, AutoModelForTokenClassification

from ..models.torch.imported import PieceReader, PieceTagger
from ..models.torch.pretrained import load_config, load_tokenizer, load_weights
from ..models.vocabulary import whole_vocabulary
from ..ner.decoding import OUTSIDE, begin_tag, count_tags
from .outputs import check_output, save_pipeline

_MARK = "korqa_import"
_KIWI = {"nlp": {"tokenizer": {"@tokenizers": "korqa.KiwiTokenizer.v1"}}}
# SQuAD's usual windows: 384 pieces, of which 128 overlap.
_READER_WINDOW, _TAGGER_WINDOW = 384, 512
_TAG = re.compile(r"(?P<before>[BIESLU])[-_](?P<label>.+)|(?P<first>.+)[-_](?P<after>[BIESLU])")


def import_checkpoint(checkpoint: str, output: Path, *, tags: list[str] | None = None) -> str:
    """Returns the component's name. `tags` names the outputs, where the checkpoint does not."""
    check_output(output, _MARK)
    config = load_config(checkpoint)
    tokenizer = load_tokenizer(checkpoint)
    kind = (config.architectures or ["an encoder"])[0]
    # RoBERTa and its kin keep two positions for themselves.
    positions = min(getattr(config, "max_position_embeddings", 512), tokenizer.model_max_length)
    positions -= 2 * (positions % 8 == 2)
    nlp = spacy.blank("ko", config=_KIWI)
    piecer = whole_vocabulary(tokenizer.backend_tokenizer)
    pipe: Any
    if kind.endswith("ForQuestionAnswering"):
        settings = _settings("ImportedReader", min(positions, _READER_WINDOW))
        # Its scores have no scale in common with ours: read all, and follow its own verdict.
        pipe = nlp.add_pipe("korqa_qa", config=settings | {"threshold": 0.5, "sure": 1.0})
        transformer = load_weights(AutoModelForQuestionAnswering, checkpoint, config)
        has_segments = any(tokenizer("a", "a").get("token_type_ids", ()))
        spec = {"transformer": transformer.config.to_diff_dict(), "has_segments": has_segments}
        pipe.take_weights(piecer, spec, PieceReader(transformer, has_segments=has_segments))
    elif kind.endswith("ForTokenClassification"):
        labels, ours = read_tags(_tag_names(config.id2label, tags))
        settings = _settings("ImportedTagger", min(positions, _TAGGER_WINDOW))
        pipe = nlp.add_pipe("korqa_ner", config=settings | {"decoding": "lenient"})
        for label in labels:
            pipe.add_label(label)
        transformer = load_weights(AutoModelForTokenClassification, checkpoint, config)
        outputs: dict[str, Any] = {"tags": ours, "outputs": count_tags(len(labels))}
        spec = {"transformer": transformer.config.to_diff_dict(), **outputs}
        pipe.take_weights(piecer, spec, PieceTagger(transformer, **outputs))
    else:
        raise ValueError(
            f"{checkpoint} is {kind}, not a model for question answering or token classification. "
            "To train from it, give it as the `name` of korqa.CharEncoder.v1."
        )
    nlp.meta["name"] = re.sub(r"\W+", "_", Path(checkpoint).resolve().name).lower()
    save_pipeline(nlp, output, _MARK)
    return pipe.name


def read_tags(names: list[str]) -> tuple[list[str], list[int]]:
    """The labels in tags such as B-PER, PER-B, S-PER or PER, and our tag for each."""
    labels: dict[str, int] = {}
    tags = []
    for name in names:
        if re.fullmatch(r"O|\[\w+\]|<\w+>|PAD|UNK", name):
            tags.append(OUTSIDE)
            continue
        match = _TAG.fullmatch(name)
        label = (match["label"] or match["first"]) if match else name
        opens = bool(match and (match["before"] or match["after"]) in "BSU")
        tags.append(begin_tag(labels.setdefault(label, len(labels))) + (not opens))
    return list(labels), tags


def _tag_names(stored: dict[int, str], given: list[str] | None) -> list[str]:
    names = given or [stored[i] for i in sorted(stored)]
    if len(names) != len(stored) or "O" not in names:
        raise ValueError(
            f"Expected {len(stored)} tags with O among them, got {', '.join(names[:20])}. "
            "Name the checkpoint's outputs in their order, as in --tags O,B-PER,I-PER"
        )
    return names


def _settings(architecture: str, window: int) -> dict[str, Any]:
    model = {"@architectures": f"korqa.{architecture}.v1"}
    return {"model": model, "window": window, "overlap": window // 3}
