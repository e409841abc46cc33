import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_korqa.text.analysis import Analysis

TEXT = "정부는 지난해 부산광역시에서 열린 국제회의의 결과를 2021년 5월 보고서로 발표했다."


@pytest.mark.parametrize(
    "wrapped",
    [
        TEXT.replace("국제회의", "국제회\n의"),
        TEXT.replace("회의의", "회의\r\n의"),
        TEXT.replace("국제회의", "국제회\f의"),
        TEXT.replace("2021년", "2021\n년"),
        TEXT.replace("열린 ", "열린\n"),
        TEXT.replace("결과를 ", "결과를 \n"),
    ],
)
def test_a_line_end_is_a_space_only_between_words(wrapped):
    assert Analysis.from_text(wrapped).text == TEXT


def test_two_numbers_stay_apart():
    assert Analysis.from_text("올해 서점에서 팔린 책의 수는 120\n350이었다.").text.endswith(
        "120 350이었다."
    )


@given(st.integers(15, 30))
def test_a_stored_analysis_keeps_its_joins(width):
    text = "\n".join((TEXT * 3)[at : at + width] for at in range(0, 3 * len(TEXT), width))
    analysis = Analysis.from_text(text)
    assert Analysis.from_bytes(text, analysis.to_bytes()) == analysis
    assert len(analysis.codes) == len(analysis.text)
