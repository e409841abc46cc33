"""One pretraining run, from its settings to a saved encoder."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from accelerate import PartialState
from transformers import TrainerCallback, set_seed
from transformers.utils import logging

from ..memory import keep_freed_memory
from ..raw_text import describe_unread
from .checkpoints import Checkpoints
from .data import Data
from .encoders import open_encoder, open_tokenizer
from .objectives import OBJECTIVES, MaskedLM
from .output import Output
from .pieces import Vocabulary
from .progress import Progress
from .scores import describe
from .settings import Settings
from .stream import Shard
from .trainer import StreamTrainer, training_arguments
from .weights import prepare_weights


def pretrain(
    settings: Settings, folder: Path, *, eval_every: int | None = None, save_every: float = 300
) -> None:
    """Train into `folder`, with a checkpoint every `save_every` seconds."""
    keep_freed_memory()
    with _quiet_transformers():
        arguments = training_arguments(settings, folder)
        world = PartialState(cpu=arguments.use_cpu)
        output = Output(folder, settings, world.num_processes)
        if output.scores:
            world.print(f"This run is already finished: {folder}")
        else:
            _train(settings, output, arguments, world, eval_every, save_every)
        if world.is_main_process and (scores := output.scores):
            _show_scores(scores, settings)
        world.wait_for_everyone()
        world.destroy_process_group()


def _train(
    settings: Settings,
    output: Output,
    arguments: Any,
    world: PartialState,
    eval_every: int | None,
    save_every: float,
) -> None:
    set_seed(settings.seed)
    tokenizer = open_tokenizer(settings)
    model = OBJECTIVES[settings.objective](open_encoder(settings, tokenizer), settings)
    data = Data(settings, Vocabulary(tokenizer, model.encoder.config.vocab_size))
    if world.is_main_process:
        _show_plan(model, data, settings, world.num_processes)
    prepare_weights(model, settings, data.prior)
    shard = Shard(settings.seed, world.process_index, world.num_processes)
    batches = data.batches(shard)
    checkpoints = Checkpoints(output.checkpoint, batches, shard, save_every)
    callbacks: list[TrainerCallback] = [checkpoints]
    if world.is_main_process:
        # Scoring a batch costs a third of training on one, so this keeps it to a tenth of the time.
        sparing = max(settings.steps // 10, 3 * sum(map(len, data.held_out)))
        callbacks.insert(0, Progress(model, data, output, eval_every or sparing))
    world.wait_for_everyone()
    # Only now, so that a mistyped command leaves no folder.
    with output.claimed() if world.is_main_process else nullcontext():
        world.wait_for_everyone()
        trainer = StreamTrainer(model, arguments, settings, batches, callbacks)
        trainer.train(checkpoints.restore())
        if world.is_main_process:
            model.save(output.path)
            tokenizer.save_pretrained(output.path)
            output.finish(trainer.state.log_history[-1])
            print(f"Saved the encoder to {output.path}")


def _show_plan(model: MaskedLM, data: Data, settings: Settings, processes: int) -> None:
    if processes > 1:
        print(f"Training in {processes} processes")
    for corpus, share in zip(data.corpora, data.shares, strict=True):
        held_out = sum(section.chars for section in corpus.held_out)
        size = f"{corpus.chars:,} characters, {held_out:,} held out"
        print(f"{corpus.path}: {size}, {share:.0%} of the rows")
        if unread := describe_unread(corpus.path):
            print(f"{corpus.path}: {unread}")
    new = sum(weight.numel() for weight in model.parameters() if weight.requires_grad)
    if settings.start and new:
        print(f"The heads for {settings.objective} have {new:,} weights that start untrained.")


def _show_scores(scores: dict[str, Any], settings: Settings) -> None:
    for text, own in zip(settings.texts, scores["by_corpus"], strict=True):
        print(f"Held-out loss on {text}: {describe(own)}")


@contextmanager
def _quiet_transformers() -> Iterator[None]:
    """It would list each weight of a head that is dropped or new, and draw bars of its own."""
    verbosity, has_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if has_bars:
            logging.enable_progress_bar()
