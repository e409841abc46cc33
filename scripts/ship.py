"""Put a pipeline from `spacy package` into its tracked folder, beside the model card."""

import argparse
import shutil
from pathlib import Path


def ship(package: Path, tracked: Path) -> None:
    module = tracked.name
    for name in (module, "build"):  # pip would pack stale weights from an old build
        shutil.rmtree(tracked / name, ignore_errors=True)
    generated_card = shutil.ignore_patterns("README.md")
    shutil.copytree(package / module, tracked / module, ignore=generated_card)
    for name in ("setup.py", "meta.json", "MANIFEST.in"):
        shutil.copy(package / name, tracked)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", type=Path)
    parser.add_argument("tracked", type=Path)
    args = parser.parse_args()
    ship(args.package, args.tracked)
