"""The formats by name, and which one a file is in."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from .conll import has_tag, read_conll
from .docbin import read_docbin
from .inline import labels_in, read_inline
from .klue import is_character_row, read_klue
from .kmou import read_kmou
from .records import Record
from .sources import Source
from .spans import read_spans
from .squad import read_squad
from .table import find_header, read_table

READERS: dict[str, Callable[[Source], Iterator[Record]]] = {
    "klue": read_klue,
    "kmou": read_kmou,
    "inline": read_inline,
    "conll": read_conll,
    "spans": read_spans,
    "docbin": read_docbin,
    "squad": read_squad,
    "csv": read_table,
}

# Where the content is too broken to tell, the name picks the reader that can say what is wrong.
_BY_SUFFIX = {".tsv": "klue", ".csv": "csv", ".conll": "conll", ".iob": "conll", ".bio": "conll"}
_SAMPLE_ROWS = 500


def detect_format(source: Source) -> str:
    if source.suffix == ".spacy":
        return "docbin"
    if source.suffix in (".xlsx", ".xls"):
        raise ValueError(f"{source.name} is a workbook: save its sheet as CSV.")
    if source.suffix in (".json", ".jsonl") or re.match(r'\s*(\[\s*)?\{\s*"', source.text):
        is_squad = re.search(r'"paragraphs"\s*:|"data"\s*:\s*\[', source.text, re.IGNORECASE)
        return "squad" if is_squad else "spans"
    lines = list(islice(filter(str.strip, source.lines), _SAMPLE_ROWS))
    if re.search(r"^## \d+\s*\n## .*\n## ", "\n".join(lines), re.MULTILINE):
        return "kmou"
    if find_header(source):
        return "csv"
    rows = [line for line in lines if not line.lstrip('"').startswith("#") and line.strip(',;"')]
    tagged = [row for row in rows if has_tag(row) and not labels_in(row)]
    if len(tagged) * 2 > len(rows):
        # Half of Korean morphemes are one character too, but only KLUE has rows for the spaces.
        characters = list(filter(is_character_row, tagged))
        has_spaces = any(re.match(r'"? "?[\t,;]', row) for row in characters)
        return "klue" if has_spaces or len(characters) > 0.9 * len(tagged) else "conll"
    if labels_in(source.text) or not lines:
        return "inline"
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    raise ValueError(
        f"{source.name} has no tags, marks, spans or header that tell its format. "
        f"Name one with --format: {', '.join(READERS)}."
    )
