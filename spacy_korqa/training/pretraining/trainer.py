"""transformers' `Trainer`, set up for a stream that already knows its process and its place."""

from pathlib import Path
from typing import Any

import torch
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments

from ...models.torch.runner import has_native_bf16
from .batches import Batch
from .objectives import MaskedLM
from .settings import Settings
from .stream import BatchStream
from .weights import create_optimizer


class _Arguments(TrainingArguments):
    @property
    def n_gpu(self) -> int:
        """One to a process. `DataParallel` would share the hook that picks the targets."""
        return min(super().n_gpu, 1)


def training_arguments(settings: Settings, output: Path) -> TrainingArguments:
    """Under `torchrun` or `accelerate launch`, this joins the other processes."""
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    return _Arguments(
        output_dir=str(output),
        max_steps=settings.steps,
        per_device_train_batch_size=settings.recipe.batch_size,
        gradient_accumulation_steps=settings.accumulate,
        warmup_steps=settings.recipe.warmup,
        seed=settings.seed,
        use_cpu=device.type == "cpu",
        bf16=has_native_bf16(device),
        ignore_data_skip=True,
        save_strategy="no",
        logging_strategy="no",
        logging_nan_inf_filter=False,
        disable_tqdm=True,
        report_to="none",
    )


class StreamTrainer(Trainer):
    def __init__(
        self,
        model: MaskedLM,
        arguments: TrainingArguments,
        settings: Settings,
        batches: BatchStream,
        callbacks: list[TrainerCallback],
    ) -> None:
        optimizer = create_optimizer(model.to(arguments.device), settings.recipe)
        super().__init__(model, arguments, callbacks=callbacks, optimizers=(optimizer, None))
        self.remove_callback(PrinterCallback)
        self._batches = batches

    def get_train_dataloader(self) -> Any:
        """Not accelerate's loader, which reads ahead, and has one process read for all."""
        return map(Batch._asdict, self._batches)

    def log(self, *args: Any, **kwargs: Any) -> None:
        """The history holds only the held-out scores."""
