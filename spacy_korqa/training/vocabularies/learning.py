"""Learn a new vocabulary: WordPiece, BPE, or a piece per syllable."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tokenizers import (
    Tokenizer,
    decoders,
    models,
    normalizers,
    pre_tokenizers,
    processors,
    trainers,
)
from transformers import TokenizersBackend

from ...models.torch.pretrained import load_tokenizer
from ...models.vocabulary import (
    HANGUL,
    bare_spec,
    frequent_characters,
    from_spec,
    split_words,
    standard_characters,
)
from .measures import Measures, measure
from .output import check_output, writing
from .sample import draw_sample
from .words import JAMO, analysed_words, joins_words, pre_tokenize

_UNITS = ("wordpiece", "bpe", "syllable")
_SPECIALS = {f"{role}_token": f"[{role.upper()}]" for role in ("pad", "unk", "cls", "sep", "mask")}
_CONTINUES = "##"
_BOUNDARY = "▁"  # between morphemes; it passes through BERT's normaliser and pre-tokenizer
_PRIVATE_USE = 0xF0000
_WORDS_PER_LINE = 1000


def build_vocabulary(
    text: Path,
    output: Path,
    *,
    unit: str,
    size: int,
    sample: int,
    morphemes: bool = False,
    test: Path | None = None,
    compare: tuple[str, ...] = (),
) -> list[Measures]:
    """Save a tokenizer to `output`, and measure it and those in `compare` on held-out text."""
    if unit not in _UNITS:
        raise ValueError(f"Expected one of the units {', '.join(_UNITS)}, got {unit!r}.")
    if morphemes and unit == "syllable":
        raise ValueError("Syllables never cross a morpheme's boundary: leave out --morphemes.")
    if size < (least := len(_SPECIALS) + len(_required_pieces(_blank()))):
        raise ValueError(
            f"A size of {size:,} is too small: the standard syllables, letters and special "
            f"pieces take {least:,}."
        )
    check_output(output, "vocab")
    others = [(name, load_tokenizer(name).backend_tokenizer) for name in compare]
    drawn = draw_sample(text, chars=sample, test=test)
    tokenizer = learn_tokenizer(drawn.train, unit=unit, size=size, morphemes=morphemes)
    with writing(output, "vocab") as folder:
        TokenizersBackend(
            tokenizer_object=tokenizer,
            model_input_names=["input_ids", "token_type_ids", "attention_mask"],
            **_SPECIALS,
        ).save_pretrained(folder)
    return [measure(name, each, drawn.test) for name, each in [(str(output), tokenizer), *others]]


def learn_tokenizer(paragraphs: list[str], *, unit: str, size: int, morphemes: bool) -> Tokenizer:
    tokenizer = _blank()
    stretches = _count_stretches(tokenizer, paragraphs, morphemes)
    pieces = [*_SPECIALS.values(), *_required_pieces(tokenizer)]
    room = size - len(pieces)
    # Rare characters leave at least half of the room to longer pieces.
    room = room if unit == "syllable" else room // 2
    pieces += _other_characters(tokenizer, stretches, set(pieces))[:room]
    merges = [] if unit == "syllable" else _learn_merges(stretches, pieces, size - len(pieces))
    pieces += [left + right.removeprefix(_CONTINUES) for left, right in merges]
    ids = {piece: i for i, piece in enumerate(dict.fromkeys(pieces))}
    options = {"unk_token": _SPECIALS["unk_token"], "continuing_subword_prefix": _CONTINUES}
    tokenizer.model = (
        models.BPE(ids, merges, **options) if unit == "bpe" else models.WordPiece(ids, **options)
    )
    spec = bare_spec(tokenizer)
    split_words(spec)
    tokenizer = from_spec(spec)
    tokenizer.add_special_tokens(list(_SPECIALS.values()))
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [SEP]",
        pair="[CLS] $A [SEP] $B:1 [SEP]:1",
        special_tokens=[(piece, ids[piece]) for piece in ("[CLS]", "[SEP]")],
    )
    return tokenizer


def _blank() -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    cased = normalizers.BertNormalizer(lowercase=False, strip_accents=False)
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), cased])
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.decoder = decoders.WordPiece(_CONTINUES)
    return tokenizer


def _count_stretches(tokenizer: Tokenizer, paragraphs: list[str], morphemes: bool) -> Counter[str]:
    """What no piece may cross, with `##` before a morpheme that does not start its word."""
    words = Counter(word for paragraph in paragraphs for word in _words(paragraph, morphemes))
    stretches: Counter[str] = Counter()
    for spelled, n in words.items():
        for stretch in pre_tokenize(tokenizer, spelled):
            for i, part in enumerate(filter(None, stretch.split(_BOUNDARY))):
                stretches[_CONTINUES + part if i else part] += n
    return stretches


def _words(paragraph: str, morphemes: bool) -> list[str]:
    if not morphemes:
        return paragraph.split()
    return [_BOUNDARY.join(chain(*word)) for word in analysed_words(paragraph)]


def _required_pieces(tokenizer: Tokenizer) -> list[str]:
    syllables = sorted(filter(HANGUL.match, standard_characters()))
    printable = map(chr, range(ord("!"), ord("~") + 1))
    return _in_each_place(tokenizer, [*printable, *JAMO, *"‘’“”…·", *syllables])


def _other_characters(tokenizer: Tokenizer, stretches: Counter[str], known: set[str]) -> list[str]:
    counts: Counter[str] = Counter()
    for stretch, n in stretches.items():
        for char in stretch:
            if char not in known:
                counts[char] += n
    ranked = sorted(frequent_characters(counts), key=lambda char: (-counts[char], char))
    return _in_each_place(tokenizer, ranked)


def _in_each_place(tokenizer: Tokenizer, chars: list[str]) -> list[str]:
    return [
        mark + char
        for char in chars
        for mark in (["", _CONTINUES] if joins_words(tokenizer, char) else [""])
    ]


def _learn_merges(stretches: Counter[str], alphabet: list[str], room: int) -> list[tuple[str, str]]:
    """The trainer sees each piece of the alphabet as one private character.

    With its own `##`, it would take each morpheme for the start of a word, and break ties
    differently on each run.
    """
    codes = {piece: chr(_PRIVATE_USE + i) for i, piece in enumerate(alphabet)}
    pieces = {code: piece for piece, code in codes.items()}

    def lines() -> Iterator[str]:
        for stretch, n in stretches.items():
            first = len(_CONTINUES) + 1 if stretch.startswith(_CONTINUES) else 1
            parts = [stretch[:first], *(_CONTINUES + char for char in stretch[first:])]
            coded = "".join(codes.get(part, " ") for part in parts) + " "
            for done in range(0, n, _WORDS_PER_LINE):
                yield coded * min(n - done, _WORDS_PER_LINE)

    def decoded(coded: str) -> str:
        return pieces[coded[0]] + "".join(pieces[code][-1] for code in coded[1:])

    learner = Tokenizer(models.BPE())
    learner.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    trainer = trainers.BpeTrainer(
        vocab_size=len(codes) + room,
        min_frequency=2,
        initial_alphabet=list(pieces),
        show_progress=False,
    )
    learner.train_from_iterator(lines(), trainer)
    merges = json.loads(learner.to_str())["model"]["merges"]
    return [(decoded(left), decoded(right)) for left, right in merges]
