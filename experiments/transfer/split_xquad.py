"""Make the four files of the `translate` workflow from XQuAD, with Chinese as the target.

The two that stand for translations lose their offsets, which a translator cannot keep.
"""

import argparse
import copy
from pathlib import Path
from typing import Any

import srsly

from spacy_korqa.corpora.references import is_held_out

TEST_SHARE = 0.3


def without_offsets(articles: list[Any]) -> list[Any]:
    articles = copy.deepcopy(articles)
    for paragraph in (paragraph for article in articles for paragraph in article["paragraphs"]):
        for answer in (answer for entry in paragraph["qas"] for answer in entry["answers"]):
            del answer["answer_start"]
    return articles


def split(path: Path) -> tuple[list[Any], list[Any]]:
    content: Any = srsly.read_json(path)
    test = [article for article in content["data"] if is_held_out(article["title"], TEST_SHARE)]
    return [article for article in content["data"] if article not in test], test


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds xquad-en.json and xquad-zh.json")
    folder = parser.parse_args().folder
    (en_train, en_test), (zh_train, zh_test) = (
        split(folder / f"xquad-{language}.json") for language in ("en", "zh")
    )
    for name, articles in {
        "train": en_train,
        "train-translated": without_offsets(zh_train),
        "test": zh_test,
        "test-translated": without_offsets(en_test),
    }.items():
        srsly.write_json(folder / f"xquad-{name}.json", {"data": articles})
