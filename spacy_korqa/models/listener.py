"""The layer that fills windows with the token vectors of a shared `transformer` component."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model, chain, reduce_mean

from ..extras import require_extra
from ..inputs.features import PIECE_ID, Window
from .arrays import Floats


class DocWindows(NamedTuple):
    """For a listener a piece is a token, and its id is the token's index in `doc`."""

    doc: Doc
    windows: list[Window]


def token_vectors(upstream: str, grad_factor: float) -> Model:
    require_extra("train")
    from spacy_transformers.layers import TransformerListener, trfs2arrays

    source = TransformerListener(upstream)
    pooled: Model = chain(source, trfs2arrays(reduce_mean(), grad_factor))
    return Model(
        "listener",
        _forward,
        init=_init,
        layers=[pooled],
        refs={"source": source},
        dims={"nO": None},
    )


def _init(model: Model, X: None = None, Y: None = None) -> None:
    source = model.get_ref("source")
    if not source.has_dim("nO"):
        raise _no_upstream(source)
    model.set_dim("nO", source.get_dim("nO"))


def _forward(
    model: Model, batch: list[DocWindows], is_train: bool
) -> tuple[list[Window], Callable]:
    source: Any = model.get_ref("source")
    docs = [doc for doc, _ in batch]
    if not any(map(len, docs)):
        return [], lambda _: []
    # Left alone, spacy-transformers would go on with zeros.
    if not (is_train and source._batch_id is not None):
        for doc in docs:
            data = doc._.trf_data if Doc.has_extension("trf_data") else None
            if data is None or not source.has_dim("nO"):
                raise _no_upstream(source)
            if len(data.align.lengths) != len(doc):
                raise ValueError(
                    "The Doc's tokens changed after the transformer read it. Put components that "
                    "split or merge tokens, such as korqa_ner, after all of its other listeners."
                )
    on_device, backprop_pooling = model.layers[0](docs, is_train)
    vectors: list[Any] = [model.ops.to_numpy(rows) for rows in on_device]
    places = [(i, window) for i, (_, windows) in enumerate(batch) for window in windows]

    def backprop(d_windows: list[Floats]) -> list[Doc]:
        d_vectors = [np.zeros_like(rows) for rows in vectors]
        for (i, window), gradient in zip(places, d_windows, strict=True):
            d_vectors[i][window.pieces[:, PIECE_ID]] += gradient
        return backprop_pooling([model.ops.asarray(rows) for rows in d_vectors])

    return [Window(vectors[i][w.pieces[:, PIECE_ID]], w.chars) for i, w in places], backprop


def _no_upstream(source: Any) -> ValueError:
    named = "" if source.upstream_name == "*" else f" named {source.upstream_name!r}"
    return ValueError(
        f"korqa.CharListener.v1 needs a `transformer` component{named} that runs before it. "
        "Add or enable one (if it is frozen, list it under training.annotating_components), "
        "or use korqa.CharEncoder.v1."
    )
