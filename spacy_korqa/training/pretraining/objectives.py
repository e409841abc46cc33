"""The losses of each objective, around transformers' own models."""

import math
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from .batches import Batch
from .encoders import GENERATOR, first_position, open_generator
from .masking import CHOSEN
from .settings import Objective, Settings

PIECES, NEXT_SENTENCE, REPLACED = "pieces", "next_sentence", "replaced"

_WEIGHTS = {PIECES: 1, NEXT_SENTENCE: 1, REPLACED: 50}
_LANGUAGES = "languages.safetensors"


class Losses(NamedTuple):
    """One for each target."""

    values: Tensor
    targets: Tensor


class MaskedLM(nn.Module):
    accepts_loss_kwargs = False  # so `Trainer` averages the batches of an update

    def __init__(self, encoder: Any, settings: Settings) -> None:
        super().__init__()
        self.encoder = encoder

    @property
    def predictor(self) -> Any:
        """The model that predicts pieces."""
        return self.encoder

    def forward(self, **tensors: Tensor) -> dict[str, Tensor]:
        means = (
            _WEIGHTS[name] * losses.values.sum() / max(len(losses.values), 1)
            for name, losses in self.losses(Batch(**tensors)).items()
        )
        return {"loss": torch.stack(list(means)).sum()}

    def losses(self, batch: Batch) -> dict[str, Losses]:
        return {PIECES: _piece_losses(self._predict(batch).logits[0], batch)}

    def save(self, folder: Path) -> None:
        self.encoder.save_pretrained(folder)

    def _predict(self, batch: Batch) -> Any:
        inputs = {"input_ids": batch.inputs, "attention_mask": batch.is_present}
        return _run_at(self.predictor, batch.is_target, **inputs)


class NextSentenceLM(MaskedLM):
    def losses(self, batch: Batch) -> dict[str, Losses]:
        outputs = _run_at(
            self.encoder,
            batch.is_target,
            input_ids=batch.inputs,
            attention_mask=batch.is_present,
            token_type_ids=batch.is_second.long().clamp(
                max=self.encoder.config.type_vocab_size - 1
            ),
        )
        return {
            PIECES: _piece_losses(outputs.prediction_logits[0], batch),
            NEXT_SENTENCE: _choice_losses(outputs.seq_relationship_logits, batch.next_sentence),
        }


class CausalLM(MaskedLM):
    """Only the attention mask is causal, so what it saves is an ordinary encoder."""

    def __init__(self, encoder: Any, settings: Settings) -> None:
        super().__init__(encoder, settings)
        if not self._is_causal():
            family = encoder.config.model_type
            raise ValueError(f"clm hides the later pieces, which a {family} model cannot.")

    def _predict(self, batch: Batch) -> Any:
        before_target = batch.is_target.roll(-1, 1)  # A row opens with a special piece.
        return _run_at(self.encoder, before_target, **_causal_inputs(batch.inputs))

    @torch.no_grad()
    def _is_causal(self) -> bool:
        ids = torch.tensor([[5, 6, 7, 8], [5, 6, 7, 9]]) % self.encoder.config.vocab_size
        try:
            hidden = self.encoder.eval().base_model(**_causal_inputs(ids))[0]
        except (RuntimeError, ValueError, IndexError):  # It takes only a mask of padding.
            return False
        return torch.allclose(hidden[0, :-1], hidden[1, :-1], atol=1e-5)


class TranslationLM(MaskedLM):
    """The language of TEXT has the zero embedding, so the saved encoder reads it with none."""

    def __init__(self, encoder: Any, settings: Settings) -> None:
        super().__init__(encoder, settings)
        words = encoder.get_input_embeddings().weight.detach()
        languages = torch.randn(len(settings.translations), words.shape[1]) * words[:1000].std()
        if settings.start and (path := Path(settings.start) / _LANGUAGES).exists():
            saved = load_file(path)["languages"][: len(languages)]
            languages[: len(saved)] = saved
        self.languages = nn.Parameter(languages)

    def save(self, folder: Path) -> None:
        super().save(folder)
        save_file({"languages": self.languages.detach().cpu()}, folder / _LANGUAGES)

    def _predict(self, batch: Batch) -> Any:
        is_first = batch.is_present & ~batch.is_second
        counts = torch.where(is_first, is_first.cumsum(1), batch.is_second.cumsum(1))
        languages = functional.embedding(batch.corpus, self.languages)[:, None]
        words = self.encoder.get_input_embeddings()(batch.inputs)
        return _run_at(
            self.encoder,
            batch.is_target,
            inputs_embeds=words + languages * batch.is_second[..., None],
            position_ids=(counts - 1) * batch.is_present + first_position(self.encoder),
            # With no mask, transformers takes a restart for another text, and keeps the two apart.
            attention_mask=batch.is_present,
        )


class Electra(MaskedLM):
    """A generator fills the masks, and the encoder tells which pieces were replaced."""

    def __init__(self, encoder: Any, settings: Settings) -> None:
        super().__init__(encoder, settings)
        self.generator = open_generator(encoder, settings.start)
        self.generator.electra.embeddings = encoder.electra.embeddings
        self.generator.get_output_embeddings().weight = encoder.get_input_embeddings().weight
        bias = encoder.discriminator_predictions.dense_prediction.bias
        if bias.requires_grad:
            # From even odds, a new encoder first learns to give every piece the same vector.
            nn.init.constant_(bias, math.log(CHOSEN / (1 - CHOSEN)))

    @property
    def predictor(self) -> Any:
        return self.generator

    def losses(self, batch: Batch) -> dict[str, Losses]:
        logits = self._predict(batch).logits[0]
        filled = batch.originals.masked_scatter(batch.is_target, _sample(logits.detach()))
        scores = self.encoder(input_ids=filled, attention_mask=batch.is_present).logits
        is_replaced = (filled != batch.originals)[batch.is_text].float()
        losses = functional.binary_cross_entropy_with_logits(
            scores[batch.is_text].float(), is_replaced, reduction="none"
        )
        return {REPLACED: Losses(losses, is_replaced), PIECES: _piece_losses(logits, batch)}

    def save(self, folder: Path) -> None:
        super().save(folder)
        self.generator.save_pretrained(folder / GENERATOR)


OBJECTIVES: dict[Objective, type[MaskedLM]] = {
    Objective.MLM: MaskedLM,
    Objective.MLM_NSP: NextSentenceLM,
    Objective.CLM: CausalLM,
    Objective.TLM: TranslationLM,
    Objective.ELECTRA: Electra,
}


def _run_at(model: Any, places: Tensor, **inputs: Tensor) -> Any:
    """Run the head only at `places`, as one row: it is most of a small model's work.

    Each family builds its head in its own way, but all feed it the body's first output.
    """

    def select(module: nn.Module, arguments: Any, outputs: Any) -> None:
        outputs.last_hidden_state = outputs.last_hidden_state[places][None]

    with model.base_model.register_forward_hook(select):
        return model(**inputs, return_dict=True)


def _causal_inputs(ids: Tensor) -> dict[str, Tensor]:
    """Padding comes last, so this hides it too."""
    rows, length = ids.shape
    later = torch.full((length, length), -torch.inf, device=ids.device).triu(1)
    return {"input_ids": ids, "attention_mask": later.expand(rows, 1, -1, -1)}


def _piece_losses(logits: Tensor, batch: Batch) -> Losses:
    return _choice_losses(logits, batch.originals[batch.is_target])


def _choice_losses(logits: Tensor, targets: Tensor) -> Losses:
    return Losses(functional.cross_entropy(logits.float(), targets, reduction="none"), targets)


def _sample(logits: Tensor) -> Tensor:
    """One random number a row, where `torch.multinomial` draws one for every piece."""
    totals = logits.float().softmax(-1).cumsum(-1)
    draws = torch.rand_like(totals[:, -1:]) * totals[:, -1:]
    return torch.searchsorted(totals, draws)[:, 0].clamp(max=logits.shape[1] - 1)
