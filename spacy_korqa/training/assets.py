"""Fetch a project's assets, and stop at the first that is missing or broken.

`spacy project assets` reports such a failure, but still exits with 0.
"""

import gzip
import hashlib
import json
import zlib
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from weasel.util import load_project_config

from ..text.replacing import replace_file

_TIMEOUT_SECONDS = 60


def fetch_assets(project: Path, into: Path, *, local: Path | None = None) -> Iterator[Path]:
    """Download each asset, or take it from its `local` name in that folder."""
    into.mkdir(parents=True, exist_ok=True)
    for asset in load_project_config(project)["assets"]:
        target = into / Path(asset["dest"]).name
        source = local / asset["local"] if local else asset["url"]
        try:
            data = _read_local(source, target) if local else _download(asset)
            _check(data, asset)
        except (OSError, EOFError, zlib.error, HTTPException, ValueError) as error:
            raise ValueError(
                f"Cannot fetch the asset {target.name} from {source}: {error}"
            ) from None
        replace_file(target, data)
        yield target


def _read_local(path: Path, target: Path) -> bytes:
    is_packed = path.suffix == ".gz" != target.suffix
    return gzip.decompress(path.read_bytes()) if is_packed else path.read_bytes()


def _download(asset: dict[str, Any]) -> bytes:
    """`parts` counts each split's numbered SQuAD files, which are joined."""
    if "parts" not in asset:
        return _read_url(asset["url"])
    urls = (
        asset["url"].format(split=split, part=part)
        for split, count in asset["parts"].items()
        for part in range(count)
    )
    articles = [article for url in urls for article in json.loads(_read_url(url))["data"]]
    return json.dumps({"data": articles}, ensure_ascii=False).encode()


def _read_url(url: str) -> bytes:
    with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
        return response.read()


def _check(data: bytes, asset: dict[str, Any]) -> None:
    if not data:
        raise ValueError("it is empty")
    found = hashlib.md5(data, usedforsecurity=False).hexdigest()
    if found != asset.get("checksum", found):
        raise ValueError(f"expected the MD5 checksum {asset['checksum']}, got {found}")
