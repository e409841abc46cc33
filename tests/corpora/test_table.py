import unicodedata

import pytest

from spacy_korqa.corpora.log import Log
from spacy_korqa.inputs.gold import gold_questions
from tests.corpora.reading import read

PASSAGE = "부산은 항구다. 서점은 부산에 있다."
ROWS = f"{PASSAGE},서점은 어디에 있나?,부산\n{PASSAGE},누가 열었나?,\n"
HEADER = "passage,question,answer\n"


def questions(tmp_path, data, **options):
    return [(doc.text, gold_questions(doc)) for doc in read(tmp_path, "a.csv", data, **options)]


@pytest.mark.parametrize(
    "data",
    [
        HEADER + ROWS,
        f"지문,질문,정답\n{ROWS}".replace(",", ";").replace("\n", "\r\n").encode("cp949"),
        f'"Context", QUESTION ,Answer Text\n{ROWS}'.replace(",", "\t").encode("utf-16"),
        f"질문 모음,,\n\n{HEADER},,\n{ROWS}{HEADER}",
        HEADER + ROWS.replace(f"\n{PASSAGE}", "\n"),
        HEADER + ROWS.replace(",", " , "),
        unicodedata.normalize("NFD", f"본문,질문,답\n{ROWS}"),
    ],
    ids=range(7),
)
def test_as_people_save_it(tmp_path, data):
    log = Log()
    assert questions(tmp_path, data, log=log) == [
        (PASSAGE, [("서점은 어디에 있나?", ((13, 15),)), ("누가 열었나?", ())])
    ]
    assert log.counts["answers that occur several times, placed by their question"] == 1
    assert log.counts["questions with no answer"] == 1


def test_a_start_column_decides(tmp_path):
    data = f"answer_start,{HEADER}0.0,{PASSAGE},서점은 어디에 있나?,부산\n"
    assert questions(tmp_path, data) == [(PASSAGE, [("서점은 어디에 있나?", ((0, 2),))])]


def test_an_answer_starts_a_word_if_it_can(tmp_path):
    [(_, [question])] = questions(tmp_path, f"{HEADER}21개 중 1개,몇 개?,1개")
    assert question.answers == ((6, 8),)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (f'{HEADER}"가\n나",왜?,가\n다,왜?,라', "line 4: the answer '라' is not in the passage"),
        (
            f"start,{HEADER}1,가나,왜?,가",
            "line 2: .* at character 1, but counted from 0 it is at 0",
        ),
        (f"{HEADER}가, 나,왜?,가", "line 2: 4 cells under 3 columns"),
        (f'{HEADER}"가,왜?,가\n나,왜?,나', "line 2: unexpected end of data"),
        (f"{HEADER}가,,가", "line 2: the question is empty"),
        (f"text,{HEADER}", "line 1: two columns name the passage"),
        (ROWS, "expected a header with the columns passage, question and answer"),
    ],
    ids=range(7),
)
def test_faults(tmp_path, data, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, "a.csv", data)
