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


@pytest.mark.parametrize("mark", ["- ", "• ", "2. ", "2) ", "②", "## ", "| ", "담당 부서: "])
def test_an_item_is_not_the_rest_of_a_full_line(mark):
    line = "다음 회의는 부산에서 열기로 하고 진행은 윤서아"
    assert normalize(f"{line}\n{mark}홍보팀").text == f"{line}\t{mark}홍보팀"


@pytest.mark.parametrize("rest", ["5. 17. 열었다.", "-3도였다.", "10:30에 열었다.", "3.5배다."])
def test_a_number_that_starts_a_wrapped_line_is_no_item(rest):
    line = "윤서아가 부산에서 연 서점의 기록을 보면 2021."
    assert normalize(f"{line}\n{rest}").text == f"{line} {rest}"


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
