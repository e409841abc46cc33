import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given

from spacy_korqa.text.normalize import normalize
from tests.support import messy_texts


@pytest.mark.parametrize(
    ("original", "expected"),
    [
        (unicodedata.normalize("NFD", "한국 서울"), "한국 서울"),
        ("  가\t\t나\r\n다\u00a0", "가\t나\t다"),
        (
            "윤서아는 지난 2021년\r\n5월 부산에서 서점을 열었다.",
            "윤서아는 지난 2021년 5월 부산에서 서점을 열었다.",
        ),
        (
            "삼성전자\n이재용 회장은 어제 부산에서 기자들을 만났다.",
            "삼성전자\t이재용 회장은 어제 부산에서 기자들을 만났다.",
        ),
        ("가\r\n \r\n나", "가\n나"),
        ("\ufeff서\u200b울\x00", "서울"),
        ("가 \u200b 나", "가 나"),
        ("", ""),
    ],
)
def test_normal_form(original, expected):
    assert normalize(original).text == expected


def test_half_an_emoji_is_named():
    with pytest.raises(ValueError, match="surrogate pair at character 2"):
        normalize("서울\ud83d")


def test_spans_map_both_ways():
    original = "\t" + unicodedata.normalize("NFD", "한국") + "  서울"
    normalized = normalize(original)
    assert normalized.to_original(0, 2) == (1, 7)
    assert normalized.to_original(3, 5) == (9, 11)
    assert normalized.from_original(7, 11) == (3, 5)


@given(messy_texts)
def test_characters_map_to_ordered_spans_that_cover_every_letter(original):
    normalized = normalize(original)
    spans = list(zip(normalized.starts, normalized.ends, strict=True))
    assert len(spans) == len(normalized.text)
    assert all(before[1] <= after[0] for before, after in pairwise(spans))
    covered = {i for start, end in spans for i in range(start, end)}
    assert covered >= {i for i, char in enumerate(original) if char.isalnum()}
