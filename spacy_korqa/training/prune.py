"""Drop a trained encoder's rarest pieces, and its least useful feed-forward units."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.vocab import Vocab
from torch import Tensor, nn

from ..corpora.labelled import read_references
from ..evaluation.evaluate import evaluate
from ..inputs.gold import gold_questions
from ..models.pipe import NetworkPipe
from ..models.shim import shims_of
from ..models.torch.pretrained import take_rows
from ..models.vocabulary import shrink_vocabulary, vocabulary_texts
from .outputs import check_output, save_pipeline

_ROUNDS = 6
_RIDGE = 1e-3  # of a unit's mean square, so that idle units cannot get huge weights
_MARK = "korqa_pruned"


def prune(
    source: Path,
    corpus: Path,
    output: Path,
    *,
    keep: float,
    sample: int,
    pieces: int | None = None,
    vocab_text: Path | None = None,
) -> None:
    """Keep a share of the units, judged on a sample of the corpus. It needs no training."""
    if vocab_text and not pieces:
        raise ValueError("--vocab-text needs --pieces.")
    if keep == 1 and not pieces:
        raise ValueError("With --keep 1 and no --pieces, nothing would be pruned.")
    check_output(output, _MARK)
    nlp = spacy.load(source)
    ours = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, NetworkPipe)]
    ours = [pipe for pipe in ours if not pipe.listener and not pipe.is_exported]
    if not ours:
        raise ValueError(
            f"{source} has no korqa.CharEncoder.v1 in torch. Prune one before it is exported."
        )
    if pieces:
        docs = read_references(corpus, Vocab())
        texts = [doc.text for doc in docs] + [q.text for doc in docs for q in gold_questions(doc)]
        for pipe in ours:
            _drop_pieces(pipe, vocabulary_texts(texts, vocab_text), pieces)
    if keep < 1:
        _drop_units(nlp, [shims_of(pipe.model)[0] for pipe in ours], corpus, keep, sample)
    save_pipeline(nlp, output, _MARK)


def _drop_pieces(pipe: NetworkPipe, texts: Iterable[str], size: int) -> None:
    if "imported" in pipe.model.attrs:
        raise ValueError(f"{pipe.name} is an imported checkpoint, which keeps its vocabulary.")
    encoder = shims_of(pipe.model)[0]
    piecer, sources = shrink_vocabulary(pipe.piecer, texts, size=size)
    print(
        f"{pipe.name} keeps {len(sources):,} of {pipe.piecer.tokenizer.get_vocab_size():,} pieces"
    )
    transformer = encoder.module.transformer
    take_rows(transformer, sources)
    spec = encoder.spec | {"transformer": transformer.config.to_diff_dict()}
    pipe.take_weights(piecer, spec, encoder.module)


def _drop_units(nlp: Language, encoders: list[Any], corpus: Path, keep: float, sample: int) -> None:
    blocks = {shim: _find_blocks(shim) for shim in encoders}
    evaluate(nlp, corpus, limit=sample)
    for shim, feed_forwards in blocks.items():
        config = shim.spec["transformer"]
        config["intermediate_size"] = units = max(round(keep * config["intermediate_size"]), 1)
        for block in feed_forwards:
            block.shrink(units)


class _FeedForward:
    """Two linear layers, and the second moments of the activations between them."""

    def __init__(self, up: nn.Linear, down: nn.Linear) -> None:
        self.up, self.down = up, down
        self.moments = torch.zeros(down.in_features + 1, down.in_features + 1)
        self._hook = down.register_forward_pre_hook(self._observe)

    def _observe(self, _: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = nn.functional.pad(inputs[0].flatten(0, -2), (0, 1), value=1.0).cpu()  # 1: the bias
        self.moments.addmm_(rows.T, rows)

    @torch.no_grad()
    def shrink(self, units: int) -> None:
        self._hook.remove()
        if not self.moments.any():
            raise ValueError("The corpus needs labels for every component that is pruned.")
        moments = self.moments.double()
        moments += _RIDGE * moments.diagonal()[:-1].mean() * torch.eye(len(moments))
        weights = torch.cat([self.down.weight, self.down.bias[:, None]], dim=1).cpu().double()
        targets, kept = weights @ moments, torch.arange(len(moments))
        sizes = torch.linspace(self.down.in_features, units, _ROUNDS + 1).round().long()
        for size in sizes[1:].tolist():
            inverse = moments[kept][:, kept].inverse()
            weights = targets[:, kept] @ inverse
            # The squared error that dropping a unit adds, once the others are refitted.
            cost = weights.square().sum(dim=0) / inverse.diagonal()
            kept = torch.cat([kept[cost[:-1].topk(size).indices].sort().values, kept[-1:]])
        weights = torch.linalg.solve(moments[kept][:, kept], targets[:, kept].T).T.float()
        self.up.weight.data, self.up.bias.data = self.up.weight[kept[:-1]], self.up.bias[kept[:-1]]
        self.down.weight.data, self.down.bias.data = weights[:, :-1].clone(), weights[:, -1].clone()


def _find_blocks(encoder: Any) -> list[_FeedForward]:
    transformer = encoder.module.transformer
    units = encoder.spec["transformer"].get("intermediate_size")
    linear = [layer for layer in transformer.modules() if isinstance(layer, nn.Linear)]
    pairs = [(a, b) for a, b in pairwise(linear) if a.out_features == units == b.in_features]
    if any(up.in_features == units for up, _ in pairs):
        raise ValueError(f"This encoder's feed-forward layers are already down to {units} units.")
    if not pairs or any(up.bias is None for up, _ in pairs):
        raise ValueError(
            f"Pruning needs an encoder built like BERT, not {type(transformer).__name__}."
        )
    return [_FeedForward(*pair) for pair in pairs]
