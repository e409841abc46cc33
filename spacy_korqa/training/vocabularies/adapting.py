"""Adapt a pretrained encoder to a text: trim its vocabulary, and add the text's own pieces."""

import json
import math
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer
from transformers import TokenizersBackend

from ...models.torch.pretrained import load_config, load_tokenizer
from ...models.vocabulary import Cut, Spec, bare_spec, cut_vocabulary, from_spec, special_ids
from .choosing import choose_pieces
from .growing import Grower, check_can_grow, with_final_stops
from .measures import Measures, measure
from .output import check_output, writing
from .sample import draw_sample
from .weights import load_with_heads, remap_rows
from .words import count_analysed_words


def adapt_encoder(
    encoder: str,
    text: Path,
    output: Path,
    *,
    size: int,
    add: int,
    sample: int,
    strict: bool = False,
    layers: int | None = None,
    test: Path | None = None,
) -> list[Measures]:
    """Save the adapted encoder to `output`, and measure both tokenizers on held-out text."""
    check_output(output, "adapt")
    config, source = load_config(encoder, layers), load_tokenizer(encoder)
    original = source.backend_tokenizer
    if add:
        check_can_grow(encoder, original)
    if len(source) > config.vocab_size:
        raise ValueError(f"{encoder} has {len(source):,} pieces but {config.vocab_size:,} rows.")
    model = load_with_heads(encoder, config)
    drawn = draw_sample(text, chars=sample, test=test)

    cut = cut_vocabulary(original, drawn.train, size=size - add, specials=special_ids(original))
    if len(cut.sources) + add > size:
        raise ValueError(
            f"A size of {size:,} is too small: {len(cut.sources):,} pieces of {encoder} have to "
            f"stay, and --add asks for {add:,} more. Raise --size or lower --add."
        )
    tokenizer, parts = (
        _grow(cut.tokenizer, drawn.train, add, strict) if add else (cut.tokenizer, [])
    )
    remap_rows(model, cut.sources, parts)
    adapted = _with_specials(tokenizer, source, cut)
    _renumber_config(model.config, cut, adapted.pad_token_id)
    with writing(output, "adapt") as folder:
        model.save_pretrained(folder)
        adapted.save_pretrained(folder)
    return [measure(encoder, original, drawn.test), measure(str(output), tokenizer, drawn.test)]


def _grow(
    base: Tokenizer, paragraphs: list[str], count: int, strict: bool
) -> tuple[Tokenizer, list[list[int]]]:
    """The tokenizer with up to `count` more pieces, and the parts of each."""
    grower = Grower(base if strict else with_final_stops(base))
    characters = grower.missing_characters(paragraphs)[: math.ceil(count / 4)]
    parts = list(map(grower.parts, characters))
    grower = Grower(grower.grown(characters))
    words = count_analysed_words(paragraphs, strict=strict)
    pieces = choose_pieces(grower, words, count - len(characters))
    return grower.grown(pieces), [*parts, *map(grower.parts, pieces)]


def _with_specials(tokenizer: Tokenizer, source: Any, cut: Cut) -> TokenizersBackend:
    """Under the generic class, since transformers rebuilds the others without our changes."""
    old = json.loads(source.backend_tokenizer.to_str())
    spec = bare_spec(tokenizer)
    spec["added_tokens"] = [
        token | {"id": cut.new_ids[token["id"]]}
        for token in old["added_tokens"]
        if token["special"]
    ]
    spec["post_processor"] = old["post_processor"]
    _renumber_template(spec["post_processor"] or {}, cut.new_ids)
    return TokenizersBackend(
        tokenizer_object=from_spec(spec),
        model_input_names=source.model_input_names,
        model_max_length=source.model_max_length,
        **source.special_tokens_map,
    )


def _renumber_template(processor: Spec, new_ids: dict[int, int]) -> None:
    for step in processor.get("processors", [processor]):
        for token in step.get("special_tokens", {}).values():
            token["ids"] = [new_ids[i] for i in token["ids"]]
        for role in step.keys() & {"cls", "sep"}:
            step[role][1] = new_ids[step[role][1]]


def _renumber_config(config: Any, cut: Cut, pad_id: int | None) -> None:
    for key, old in config.to_dict().items():
        if key.endswith("_token_id") and isinstance(old, int):
            setattr(config, key, cut.new_ids.get(old))
    if pad_id is not None:
        config.pad_token_id = pad_id
    if getattr(config, "tokenizer_class", None):
        config.tokenizer_class = TokenizersBackend.__name__
