"""Line ends inside a word, as in text from a PDF: Korean lines may break after any syllable."""

import re

from kiwipiepy import Kiwi

from .breaks import as_spaces
from .normalize import Normalized, normalize

_BARE_LINE_END = re.compile(r"(?<=[가-힣0-9])(?:\r?\n|\f)(?=[가-힣0-9])")
_CONTEXT = 10  # characters on either side
_MARGIN = 1.0  # of Kiwi's log likelihood
_BOUND_TAGS = ("J", "E", "XS", "VCP")


def unwrap(kiwi: Kiwi, original: str) -> tuple[Normalized, list[int]]:
    """Normalise, and drop the spaces that stand for such a line end. Also gives their places."""
    normalized = normalize(original)
    text, found = normalized.text, []
    for line_end in _BARE_LINE_END.finditer(original):
        i, _ = normalized.touching(*line_end.span())
        if text[i] == " " and _is_one_word(
            kiwi, text[max(i - _CONTEXT, 0) : i], text[i + 1 : i + 1 + _CONTEXT]
        ):
            found.append(i)
    return normalized.without(found), found


def _is_one_word(kiwi: Kiwi, before: str, after: str) -> bool:
    if before[-1].isdigit() and after[0].isdigit():
        return False  # Joining two numbers would invent a third.
    [(_, apart)] = kiwi.analyze(as_spaces(f"{before} {after}"))
    [(tokens, together)] = kiwi.analyze(as_spaces(before + after))
    # Between two morphemes Kiwi has no preference, and then the second one decides.
    following = next((token.tag for token in tokens if token.start == len(before)), "")
    is_bound = following.startswith(_BOUND_TAGS) or (before[-1].isdigit() and following == "NNB")
    return together - apart > (-_MARGIN if is_bound else _MARGIN)
