import json
from pathlib import Path

from spacy_korqa.batch.fields import Fields
from spacy_korqa.batch.job import plan_job
from spacy_korqa.batch.running import run_job


def write(name, content):
    """`content` is bytes, text, or rows for JSONL."""
    if not isinstance(content, str | bytes):
        content = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in content)
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def numbered(count, *, bad=()):
    return [{"id": i, "text": None if i in bad else f"부산 {i}"} for i in range(count)]


def annotate(nlp, source, output="out.jsonl", *, batch_rows=3, encoding=None, **fields):
    """Returns the number of bad rows."""
    job = plan_job(
        Path(source), Path(output), Fields(**fields), encoding=encoding, batch_rows=batch_rows
    )
    return run_job(nlp, job)


def read(name="out.jsonl"):
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
