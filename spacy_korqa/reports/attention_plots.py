"""Pictures of attention: between an encoder's pieces, and from characters to LAN's tags."""

from collections.abc import Sequence

import numpy as np
from spacy.language import Language

from ..extras import require_extra
from ..inputs.features import PIECE_ID, PIECE_SEGMENT
from ..models.pipe import NetworkPipe
from ..models.shim import shims_of
from ..ner.component import Recognizer
from ..qa.component import Answerer
from .inspection import answer_window, entity_window, find_component, torch_copy
from .pictures import Picture
from .rendering import render

_MOST_TAGS = 31  # all of 15 labels'


def plot_attention(
    nlp: Language,
    text: str,
    question: str | None = None,
    *,
    layers: Sequence[int] | None = None,
    window: int = 0,
) -> Picture:
    """bertviz's head view of the recognizer's `window`, or of the one that answers `question`."""
    require_extra("plot")
    require_extra("train")
    from bertviz import head_view

    from ..models.torch.attention import self_attention

    pipe: NetworkPipe
    if question is None:
        pipe = recognizer = find_component(nlp, Recognizer)
        if pipe.listener:
            raise ValueError(
                f"{pipe.name} shares a transformer, so it has no attention of its own."
            )
        read, _, place = entity_window(nlp, recognizer, text, window)
    else:
        pipe = reader = find_component(nlp, Answerer)
        read, place = answer_window(nlp, reader, text, question).window, ""
    attention = self_attention(shims_of(torch_copy(nlp, pipe).model)[0], read)
    if layers is not None and not (layers and set(layers) <= set(range(len(attention)))):
        raise ValueError(f"Choose from the layers 0 to {len(attention) - 1}, got {layers}.")
    pieces = [pipe.piecer.tokenizer.id_to_token(i) for i in read.pieces[:, PIECE_ID].tolist()]
    view = head_view(
        [layer.double().round(decimals=3) for layer in attention],  # they are written out as text
        pieces,
        sentence_b_start=int(read.pieces[:, PIECE_SEGMENT].argmax()) or None,
        include_layers=layers and list(layers),
        html_action="return",
    )
    markup = render("attention.html", view=view.data, pieces=len(pieces), place=place)
    return Picture(markup, ".html")


def plot_label_attention(
    nlp: Language, text: str, *, head: int | None = None, window: int = 0
) -> Picture:
    """A heat map of each character's attention to the tags: of one `head`, or the mean of all."""
    require_extra("train")
    from ..models.torch.attention import label_attention

    recognizer = find_component(nlp, Recognizer)
    read, shown, place = entity_window(nlp, recognizer, text, window)
    shims = shims_of(torch_copy(nlp, recognizer).model)
    if not hasattr(shims[-1].module, "attention_to_labels"):
        raise ValueError(
            f"Only korqa.LANHead.v1 attends to labels. Train {recognizer.name} with ner-lan.cfg."
        )
    heads = label_attention(shims[0], shims[-1], read)
    if head is not None and not 0 <= head < len(heads):
        raise ValueError(f"Choose from the heads 0 to {len(heads) - 1}, got {head}.")
    weights = heads.mean(axis=0) if head is None else heads[head]
    tags = ["O", *(f"{part}-{label}" for label in recognizer.labels for part in "BI")]
    kept = np.sort(np.argsort(-weights.max(axis=0))[:_MOST_TAGS])
    markup = render(
        "label_attention.svg",
        chars=list(zip(shown, weights[:, kept].tolist(), strict=True)),
        tags=[tags[i] for i in kept],
        all_tags=len(tags),
        most=float(weights.max()),
        head=head,
        place=place,
    )
    return Picture(markup, ".svg")
