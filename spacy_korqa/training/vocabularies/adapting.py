"""Adapt a pretrained encoder to a text: trim its vocabulary, and add the text's own pieces."""

import json
import math
from collections import Counter
from functools import partial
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
from .sample import Sample, draw_sample
from .weights import load_with_heads, remap_rows
from .words import analysed_words

# Of the rows that are free. The others go to the encoder's own numbers and foreign words.
_ADDED_SHARE = 0.85
_DEFAULT_SIZE = 23_900  # a fifth of multilingual BERT's
_SPARE_ROWS = 10_000  # for a Korean encoder, whose own pieces are more than that


def adapt_encoder(
    encoder: str,
    text: Path,
    output: Path,
    *,
    sample: int,
    size: int | None = None,
    add: int | None = None,
    strict: bool = False,
    layers: int | None = None,
    test: Path | None = None,
) -> list[Measures]:
    """Save the adapted encoder to `output`, and measure both tokenizers on held-out text."""
    check_output(output, "adapt")
    config, source = load_config(encoder, layers), load_tokenizer(encoder)
    original = source.backend_tokenizer
    if add != 0:
        check_can_grow(encoder, original)
    if len(source) > config.vocab_size:
        raise ValueError(f"{encoder} has {len(source):,} pieces but {config.vocab_size:,} rows.")
    drawn = draw_sample(text, chars=sample, test=test)
    trim = partial(
        cut_vocabulary, original, specials=special_ids(original), common=frozenset(drawn.characters)
    )
    staying = len(trim([], size=0).sources)
    if size is None:
        least = staying + (add or 0)
        size = _DEFAULT_SIZE if least <= _DEFAULT_SIZE else least + _SPARE_ROWS
    add = _count_to_add(add, size, staying=staying)
    model = load_with_heads(encoder, config)

    cut = trim(drawn.train, size=size - add)
    add = min(add, size - len(cut.sources))
    tokenizer, parts = _grow(cut.tokenizer, drawn, add, strict) if add > 0 else (cut.tokenizer, [])
    remap_rows(model, cut.sources, parts)
    adapted = _with_specials(tokenizer, source, cut)
    _renumber_config(model.config, cut, adapted.pad_token_id)
    with writing(output, "adapt") as folder:
        model.save_pretrained(folder)
        adapted.save_pretrained(folder)
    return [measure(encoder, original, drawn.test), measure(str(output), tokenizer, drawn.test)]


def _count_to_add(asked: int | None, size: int, *, staying: int) -> int:
    if staying + (asked or 0) > size:
        more = f", and --add asks for {asked:,} more" if asked else ""
        raise ValueError(
            f"A size of {size:,} is too small: {staying:,} pieces have to stay{more}. Raise --size."
        )
    return int((size - staying) * _ADDED_SHARE) if asked is None else asked


def _grow(
    base: Tokenizer, drawn: Sample, count: int, strict: bool
) -> tuple[Tokenizer, list[list[int]]]:
    """The tokenizer with up to `count` more pieces, and the parts of each."""
    grower = Grower(base if strict else with_final_stops(base))
    characters = grower.missing_characters(drawn.characters)[: math.ceil(count / 4)]
    parts = list(map(grower.parts, characters))
    grower = Grower(grower.grown(characters))
    # Once a paragraph, so that a word which one text repeats does not pass for a common one.
    words = Counter(w for each in drawn.train for w in set(analysed_words(each, strict=strict)))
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
