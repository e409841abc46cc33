import gzip
import hashlib

import pytest
import srsly

from spacy_korqa.training.assets import fetch_assets
from tests.support import ROOT, python

CONTENT = "서\tO\n".encode()


@pytest.fixture
def project(tmp_path):
    asset = {
        "dest": "assets/train.tsv",
        "url": (tmp_path / "official.tsv").as_uri(),
        "local": "copy.tsv.gz",
        "checksum": hashlib.md5(CONTENT).hexdigest(),
    }
    srsly.write_yaml(tmp_path / "project.yml", {"assets": [asset]})
    return tmp_path


def fetch(project, **options):
    return [path.read_bytes() for path in fetch_assets(project, project / "out", **options)]


def test_from_its_address_or_a_local_folder(project):
    (project / "copy.tsv.gz").write_bytes(gzip.compress(CONTENT))
    assert fetch(project, local=project) == [CONTENT]
    (project / "official.tsv").write_bytes(CONTENT)
    assert fetch(project) == [CONTENT]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(gzip.compress(b"other"), "MD5"), (gzip.compress(CONTENT)[:-4], "ended"), (b"", "empty")],
    ids=["changed", "truncated", "empty"],
)
def test_a_broken_asset_is_named_and_not_kept(project, data, cause):
    (project / "copy.tsv.gz").write_bytes(data)
    with pytest.raises(ValueError, match=rf"train\.tsv.*copy\.tsv\.gz.*{cause}"):
        fetch(project, local=project)
    assert not list((project / "out").iterdir())


def test_a_missing_asset_stops_the_workflow(tmp_path):
    folders = ["--vars.data", tmp_path, "--vars.work", tmp_path]
    result = python("-m", "spacy", "project", "run", "all", ROOT, *folders, check=False)
    assert result.returncode != 0
    assert "klue-ner-train.tsv" in result.stderr
    assert "Traceback" not in result.stderr
    assert not (tmp_path / "corpus").exists()


def test_numbered_parts_are_joined(tmp_path):
    for name in ("train_00", "train_01", "dev_00"):
        srsly.write_json(tmp_path / f"{name}.json", {"data": [{"title": name}]})
    url = f"{tmp_path.as_uri()}/{{split}}_{{part:02}}.json"
    asset = {"dest": "all.json", "url": url, "parts": {"dev": 1, "train": 2}}
    srsly.write_yaml(tmp_path / "project.yml", {"assets": [asset]})
    [joined] = map(srsly.json_loads, fetch(tmp_path))
    assert [article["title"] for article in joined["data"]] == ["dev_00", "train_00", "train_01"]
