"""Label Studio's full JSON, in which a task holds its data and each annotator's results."""

from .json_values import JsonObject
from .sources import Source


def is_task(row: JsonObject) -> bool:
    return isinstance(row.get("data"), dict)


def flat_task(source: Source, task: JsonObject) -> JsonObject | None:
    """The task's texts with the `spans` of its ground truth, or else of its latest annotation."""
    field = "completions" if "completions" in task else "annotations"
    annotations = task.objects(field) if field in task else []
    finished = [annotation for annotation in annotations if not annotation.get("was_cancelled")]
    if not finished:
        source.count(f"tasks left out as {'skipped' if annotations else 'not annotated'}")
        return None
    source.count("further annotations of a task left out", len(finished) - 1)
    chosen = max(finished, key=_precedence)
    results = chosen.objects("result")
    values = [result.field("value", dict) for result in results if "value" in result]
    spans = [value for value in values if "labels" in value]
    source.count("results left out that are no spans", len(results) - len(spans))
    # The data may hold the spans and answers of the file that was imported.
    flat = JsonObject({k: v for k, v in task["data"].items() if isinstance(v, str)}, spans=spans)
    flat.pop("answer", None)
    flat.line = task.line
    return flat


def _precedence(annotation: JsonObject) -> tuple[bool, str]:
    changed = annotation.get("updated_at") or annotation.get("created_at")
    return bool(annotation.get("ground_truth")), str(changed or "")
