"""Fit a pretrained tokenizer to Korean: drop the pieces it never uses, add missing characters."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from spacy.util import minibatch
from tokenizers import Tokenizer

from ..inputs.pieces import Piecer, Template
from ..text.files import read_text_fields

Spec = dict[str, Any]  # the content of a `tokenizer.json`

HANGUL = re.compile("[가-힣]+")
KOREAN_PIECE = re.compile("[가-힣]+[.,]?")  # An adapted encoder has endings with their stop.
_WORD_MARKS = re.compile("^(##|▁)")
_LOOKALIKES = dict(zip("‘’“”…–—―ㆍ`", "''\"\".---·'", strict=True))
_INITIAL_AND_VOWEL, _INITIAL = 28, 28 * 21  # runs of syllables that share them, in Unicode
_OR_ONE_CHARACTER = "|."  # ends the word splitter's pattern


class Vocabulary(NamedTuple):
    """Piece `i` starts from the mean of the original embeddings `sources[i]`."""

    piecer: Piecer
    sources: list[list[int]]


class Cut(NamedTuple):
    """A tokenizer with no template, its pieces' sources, and the new id of each that stayed."""

    tokenizer: Tokenizer
    sources: list[list[int]]
    new_ids: dict[int, int]


def vocabulary_texts(texts: Iterable[str], jsonl: str | Path | None) -> Iterator[str]:
    """With the `text` fields of the file, if there is one."""
    more = read_text_fields(Path(jsonl)) if jsonl else ()
    return (unicodedata.normalize("NFC", text) for text in chain(texts, more))


def fit_vocabulary(original: Tokenizer, texts: Iterable[str], *, size: int) -> Vocabulary:
    """The cut vocabulary as our models read it, with only the special pieces that they use."""
    # No pre-tokenizer leaves a space in a word, so text cannot spell these names.
    return shrink_vocabulary(
        Piecer(original, _find_template(original)), texts, size=size, special_prefix=" "
    )


def shrink_vocabulary(
    piecer: Piecer, texts: Iterable[str], *, size: int, special_prefix: str = ""
) -> Vocabulary:
    parts = vars(piecer.template).values()
    specials = {i for part in parts for i in part}
    cut = cut_vocabulary(
        piecer.tokenizer, texts, size=size, specials=specials, special_prefix=special_prefix
    )
    template = Template(*([cut.new_ids[i] for i in part] for part in parts))
    return Vocabulary(Piecer(cut.tokenizer, template, piecer.words), cut.sources)


def cut_vocabulary(
    original: Tokenizer,
    texts: Iterable[str],
    *,
    size: int,
    specials: set[int],
    special_prefix: str = "",
    common: frozenset[str] | None = None,
) -> Cut:
    """Keep Hangul and the standard characters, then the most used other pieces up to `size`.

    The `common` characters of a corpus stay too. If they are given, only they are sure of a
    piece that continues a word: WordPiece's splitter starts a new word at any other.
    """
    spec = bare_spec(original)
    model = spec["model"]
    if model["type"] not in ("WordPiece", "Unigram", "BPE"):
        raise ValueError(f"Expected a WordPiece, Unigram or BPE tokenizer, got {model['type']}.")
    ids = original.get_vocab(with_added_tokens=False)
    unknown = unknown_id(model)
    specials = specials if unknown is None else specials | {unknown}

    piece_counts, char_counts = _count(from_spec(spec), texts)
    alphabet = standard_characters() | (common or frequent_characters(char_counts))
    inner = common or alphabet
    reserved = specials | special_ids(original)
    plain = {piece: i for piece, i in ids.items() if i not in reserved}
    added = {} if model["type"] == "BPE" else _missing(original, model, plain, alphabet, inner)
    room = size - len(added) - len(specials)
    kept = _choose(model, plain, piece_counts, alphabet, inner, room)

    named = {f"{special_prefix}{original.id_to_token(i)}": i for i in sorted(specials)} | kept
    new_ids = {old: new for new, old in enumerate(named.values())}
    _rewrite(model, named, list(added), None if unknown is None else new_ids[unknown])
    split_words(spec)
    sources = [[i] for i in named.values()] + list(added.values())
    return Cut(from_spec(spec), sources, new_ids)


def bare_spec(tokenizer: Tokenizer) -> Spec:
    """It only splits: it adds no pieces, drops none, and takes none for special."""
    spec: Spec = json.loads(tokenizer.to_str())
    spec.update(added_tokens=[], post_processor=None, truncation=None, padding=None)
    return spec


def from_spec(spec: Spec) -> Tokenizer:
    return Tokenizer.from_str(json.dumps(spec))


def unknown_id(model: Spec) -> int | None:
    if model["type"] == "Unigram":
        return model["unk_id"]
    return model["vocab"].get(model.get("unk_token"))


def special_ids(tokenizer: Tokenizer) -> set[int]:
    return {i for i, token in tokenizer.get_added_tokens_decoder().items() if token.special}


def frequent_characters(counts: Counter[str]) -> set[str]:
    return {char for char, n in counts.items() if n > 2}


def whole_vocabulary(original: Tokenizer) -> Piecer:
    """The same pieces under the same ids, except that text cannot spell a special one."""
    spec: Spec = json.loads(original.to_str())
    spec.update(post_processor=None, truncation=None, padding=None)
    model, added = spec["model"], spec["added_tokens"]
    for token in added:
        if token["special"] and model["type"] == "Unigram" and token["id"] < len(model["vocab"]):
            model["vocab"][token["id"]][0] = f" {token['content']}"
        if token["special"] and original.model.id_to_token(token["id"]) is None:
            token["content"] = f"\0{token['content']}"  # stays, so that later ids do not shift
    spec["added_tokens"] = [t for t in added if not t["special"] or t["content"].startswith("\0")]
    return Piecer(from_spec(spec), _find_template(original))


def _find_template(tokenizer: Tokenizer) -> Template:
    encoding = tokenizer.encode("a", "a")
    sides = encoding.sequence_ids
    first, second = ([i for i, side in enumerate(sides) if side == n] for n in (0, 1))
    ids = encoding.ids
    if first[0] == 0:
        raise ValueError("Expected an encoder whose inputs open with a piece such as [CLS].")
    return Template(ids[: first[0]], ids[first[-1] + 1 : second[0]], ids[second[-1] + 1 :])


def _count(tokenizer: Tokenizer, texts: Iterable[str]) -> tuple[Counter[int], Counter[str]]:
    pieces: Counter[int] = Counter()
    chars: Counter[str] = Counter()
    for batch in minibatch(texts, 256):
        chars.update("".join(batch))
        for encoding in tokenizer.encode_batch_fast(batch, add_special_tokens=False):
            pieces.update(encoding.ids)
    return pieces, chars


@cache
def standard_characters() -> frozenset[str]:
    """ASCII, Latin letters, and KS X 1001: its 2,350 syllables, 4,888 Hanja and symbols."""
    rows = range(0xA1, 0xFF)
    decoded = (bytes([row, cell]).decode("euc_kr", "ignore") for row in rows for cell in rows)
    composed = unicodedata.normalize("NFC", "".join(decoded))
    return frozenset(composed) | frozenset(map(chr, range(0x21, 0x180)))


def _choose(
    model: Spec,
    ids: dict[str, int],
    counts: Counter[int],
    alphabet: frozenset[str],
    inner: frozenset[str],
    size: int,
) -> dict[str, int]:
    def is_essential(piece: str) -> bool:
        bare = _WORD_MARKS.sub("", piece)
        if len(bare) == 1 and model["type"] == "WordPiece" and _is_hanja(bare):
            return piece == bare and bare in alphabet  # BERT sets each Hanja apart
        if model["type"] == "WordPiece" and piece != bare and not bare.isascii():
            return _is_korean(bare, inner)
        return (len(piece) == 1 and model["type"] == "BPE") or _is_korean(bare, alphabet)

    kept = set(filter(is_essential, ids))
    # Where there is room, unused pieces stay too: ASCII ones first, then other scripts and emoji.
    optional = sorted(
        ids.keys() - kept, key=lambda p: (-counts[ids[p]], not p.lstrip("▁Ġ").isascii(), ids[p])
    )
    kept.update(optional[: max(size - len(kept), 0)])
    for left, right in reversed(model.get("merges", [])):
        if _merged(model, left, right) in kept:
            kept.update((left, right))
    return {piece: ids[piece] for piece in sorted(kept, key=ids.__getitem__)}


def _merged(model: Spec, left: str, right: str) -> str:
    return left + right.removeprefix(model["continuing_subword_prefix"] or "")


def _is_korean(bare: str, alphabet: frozenset[str]) -> bool:
    return not bare or bare in alphabet or bool(KOREAN_PIECE.fullmatch(bare))


def _is_hanja(char: str) -> bool:
    return unicodedata.name(char, "").startswith("CJK")


def _missing(
    original: Tokenizer,
    model: Spec,
    ids: dict[str, int],
    alphabet: frozenset[str],
    inner: frozenset[str],
) -> dict[str, list[int]]:
    """The syllables and punctuation that have no piece, each with the pieces most like it."""
    normalizer = original.normalizer
    added = {}
    for char in sorted(alphabet):
        is_syllable = bool(HANGUL.match(char))
        reaches_model = not normalizer or normalizer.normalize_str(char) == char
        if not reaches_model or not (is_syllable or char in _LOOKALIKES):
            continue
        continuation = model.get("continuing_subword_prefix") or ""
        for mark in sorted({"", continuation if char.isalpha() and char in inner else ""}):
            if mark + char not in ids:
                groups = _similar_syllables(char) if is_syllable else [_LOOKALIKES[char]]
                known = ([ids[mark + c] for c in group if mark + c in ids] for group in groups)
                added[mark + char] = next(filter(None, known), [unknown_id(model) or 0])
    return added


def _similar_syllables(syllable: str) -> list[str]:
    """Those with the same initial and vowel, then those with the same initial."""
    index = ord(syllable) - ord("가")
    runs = [(ord(syllable) - index % run, run) for run in (_INITIAL_AND_VOWEL, _INITIAL)]
    return ["".join(map(chr, range(first, first + run))) for first, run in runs]


def _rewrite(model: Spec, kept: dict[str, int], added: list[str], unknown: int | None) -> None:
    pieces = [*kept, *added]
    if model["type"] == "Unigram":
        scores = [model["vocab"][i][1] for i in kept.values()]
        scores += [min(scores)] * len(added)
        model.update(vocab=list(zip(pieces, scores, strict=True)), unk_id=unknown)
        return
    model["vocab"] = {piece: i for i, piece in enumerate(pieces)}
    model["unk_token"] = None if unknown is None else pieces[unknown]
    if model["type"] == "BPE":
        model["merges"] = [
            pair for pair in model["merges"] if {*pair, _merged(model, *pair)} <= kept.keys()
        ]


def split_words(spec: Spec) -> None:
    """WordPiece gives up on a whole word that is long or holds one unknown character: cut it."""
    if spec["model"]["type"] != "WordPiece":
        return
    present = spec["pre_tokenizer"]
    steps = present.get("pretokenizers", [present]) if present else []
    others = [step for step in steps if not _is_word_splitter(step)]
    splitters = [*others, _word_splitter(spec["model"])]
    spec["pre_tokenizer"] = {"type": "Sequence", "pretokenizers": splitters}


def _is_word_splitter(step: Spec) -> bool:
    return step.get("pattern", {}).get("Regex", "").endswith("}" + _OR_ONE_CHARACTER)


def _word_splitter(model: Spec) -> Spec:
    def characters(mark: str) -> str:
        chars = (piece[-1] for piece in model["vocab"] if piece[:-1] == mark)
        return "[" + "".join(f"\\x{{{ord(char):x}}}" for char in chars) + "]"

    opening, inner = characters(""), characters(model["continuing_subword_prefix"])
    word = f"{opening}{inner}{{0,{model['max_input_chars_per_word'] - 1}}}{_OR_ONE_CHARACTER}"
    return {"type": "Split", "pattern": {"Regex": word}, "behavior": "Isolated", "invert": False}
