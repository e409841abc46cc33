"""A component's stored form: named files, and a manifest with their checksums."""

import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

FORMAT = 2
MANIFEST = "manifest.json"
_FIX = "Reinstall the pipeline, or copy or export it again."


def with_manifest(files: dict[str, bytes], settings: dict[str, Any]) -> dict[str, bytes]:
    checksums = {name: zlib.crc32(data) for name, data in sorted(files.items())}
    manifest = {"format": FORMAT, "settings": settings, "crc32": checksums}
    return files | {MANIFEST: json.dumps(manifest, indent=1, ensure_ascii=False).encode()}


def read_checked(
    read: Callable[[str], bytes], folder: Path
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The manifest and the files that it lists, and its settings. Errors name `folder`."""

    def read_present(name: str) -> bytes:
        try:
            return read(name)
        except (FileNotFoundError, KeyError):
            raise ValueError(f"{folder / name} is missing. {_FIX}") from None

    files = {MANIFEST: read_present(MANIFEST)}
    try:
        manifest = json.loads(files[MANIFEST])
    except ValueError:
        raise ValueError(f"{folder / MANIFEST} is truncated or damaged. {_FIX}") from None
    if (stored := manifest["format"]) != FORMAT:
        fix = (
            "Upgrade spacy-korqa." if stored > FORMAT else "No release wrote that: train it again."
        )
        raise ValueError(
            f"{folder} is stored in format {stored}, and this spacy-korqa reads "
            f"format {FORMAT}. {fix}"
        )
    for name, checksum in manifest["crc32"].items():
        files[name] = read_present(name)
        if zlib.crc32(files[name]) != checksum:
            raise ValueError(f"{folder / name} is truncated or damaged. {_FIX}")
    return files, manifest["settings"]
