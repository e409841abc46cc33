import csv
import datetime
import decimal
import gzip
import io
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_korqa.batch.fields import Fields
from spacy_korqa.batch.job import Position, plan_job
from spacy_korqa.batch.rows import parse, text_and_question
from tests.batch.jobs import annotate, contents, numbered, read, write
from tests.support import SENTENCE

JSONL = '{"text": "부산, 서울"}\n{"text": "대구"}\n'
CSV = 'id,text\n1,"부산, 서울"\n2,대구\n'


def rows_of(name, content, encoding=None, **fields):
    job = plan_job(write(name, content), Path("out.jsonl"), Fields(**fields), encoding=encoding)
    return [row for batch in job.batches(Position()) for row in batch.rows]


def asked_in(name, content, **fields):
    rows, fields = rows_of(name, content, **fields), Fields(**fields)
    return [text_and_question(row, parse(row, fields), fields) for row in rows]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", JSONL.encode("utf-16")),
        ("a.jsonl", JSONL.encode("cp949")),
        ("a.jsonl", "\ufeff" + JSONL.replace("\n", "\r\n\r\n\ufeff")),
        ("a.jsonl", JSONL.replace("text", "Text")),
        ("A.JSONL.gz", gzip.compress(JSONL.encode(), mtime=0)),
        ("a.csv", CSV.encode("utf-8-sig")),
        ("a.csv", CSV.replace("\n", "\r").encode("cp949")),
        ("a.csv", "기사 목록,\n,\n" + CSV + ",\n\n"),
        ("a.csv", "sep=;\nid; TEXT \n1; 부산, 서울\n2; 대구"),
        ("a.csv", ";text\n0;부산, 서울\n1;대구"),
        ("a.csv", '"번\n호",본문\n1,"부산, 서울"\n"번\n호",본문\n2,대구'),
        ("a.csv", "text\n부산, 서울\n대구"),
        ("a.txt", "id\ttext\r\n1\t부산, 서울\r\n2\t대구\r\n".encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_as_people_save_it(name, content):
    assert asked_in(name, content) == [("부산, 서울", ""), ("대구", "")]


def test_columns_can_be_named():
    assert asked_in("a.csv", "글,질문\n가,왜\n", text="글") == [("가", "왜")]
    assert asked_in("a.csv", "text,b,q\n가,나,왜\n", text="b", question="q") == [("나", "왜")]


@pytest.mark.parametrize(
    ("name", "content", "fields", "message"),
    [
        ("a.jsonl", '{"body": "가"}\n' * 5, {}, r"no 'text', but \['body'\].*--column"),
        ("a.jsonl", JSONL, {"question": "q"}, "no 'q'.*--question-column"),
        ("a.json", '[\n {"text": "가"}\n]', {}, "a JSON array"),
        ("a.jsonl", CSV, {}, "line 1: not JSON"),
        ("a.csv", "id,body\n1,가\n", {}, "no column 'text'; it starts with 'id,body'"),
        ("a.csv", "kind,body\ntext,가\n", {}, "line 2 could name the texts' column, but"),
        ("a.csv", "text,text\n가,나\n", {}, "line 1: 'text' and 'text' could each be"),
        ("a.csv", "korqa,text\n가,나\n", {}, "--field"),
        ("a.csv", b"PK\3\4\0\0\xff" * 9, {}, "it is binary"),
        ("a.jsonl", JSONL.encode("utf-16-le"), {}, "no byte order mark"),
        ("a.xlsx", "PK", {}, "expected a .jsonl, .csv"),
        ("a.jsonl.gz", JSONL, {}, "not a whole gzip file"),
    ],
)
def test_a_fault_of_the_whole_file_stops_at_once(name, content, fields, message):
    with pytest.raises(ValueError, match=message):
        plan_job(write(name, content), Path("out.jsonl"), Fields(**fields))


@pytest.mark.parametrize("rows_before", [1, 60_000])
def test_stray_bytes_spoil_only_their_row(rows_before):
    good = '{"text": "부산에서"}\n'.encode()
    *_, bad, last = rows_of("a.jsonl", good * rows_before + b'{"text": "\xff"}\n' + good)
    assert (bad.line, bad.source) == (rows_before + 1, '{"text": "\\xff"}')
    assert "--encoding" in bad.fault
    assert last.source == '{"text": "부산에서"}'


@pytest.mark.parametrize("encoding", ["cp949", "utf-8-sig"])
def test_a_stray_byte_in_a_table_spoils_only_its_row(encoding):
    table = "번호,본문\r\n1,부산에 갔다\r\n2,@대구\r\n3,똠방각하\r\n".encode(encoding)
    first, bad, last = rows_of("a.csv", table.replace(b"@", b"\xff"), encoding=encoding)
    assert [json.loads(row.source)["본문"] for row in (first, last)] == ["부산에 갔다", "똠방각하"]
    assert (bad.line, bad.source) == (3, "2,\\xff대구")


def test_joined_files_in_two_encodings():
    rows = rows_of("a.jsonl", JSONL.encode() + JSONL.encode("cp949"))
    assert [bool(row.fault) for row in rows] == [False, False, True, True]


def test_a_wrong_encoding_is_not_blamed_on_the_column():
    source = write("a.csv", "본문\n가\n".encode("cp949"))
    with pytest.raises(ValueError, match="See --encoding"):
        plan_job(source, Path("out.jsonl"), encoding="utf-8")


def test_pandas_missing_question_is_none():
    assert asked_in("a.jsonl", '{"text": "가", "question": NaN}') == [("가", "")]


def test_utf16_that_ends_inside_a_character(light):
    source = write("a.jsonl", JSONL.encode("utf-16")[:-3])
    assert annotate(light, source, encoding="utf-16") == 1
    assert read()[1]["korqa"]["raw"] == '{"text": "대구"\\x7d'


def test_odd_headers_and_ragged_rows():
    rows = rows_of("a.csv", ",text,a,a,\n007, 가,1,2,\n1,나\n2,다,1,2,3\n3,라,1,2,3,4\n")
    assert [json.loads(row.source) for row in rows[:3]] == [
        {"column_1": "007", "text": " 가", "a": "1", "a_4": "2"},
        {"column_1": "1", "text": "나", "a": None, "a_4": None},
        {"column_1": "2", "text": "다", "a": "1", "a_4": "2", "column_5": "3"},
    ]
    assert rows[3].source == "3,라,1,2,3,4"
    assert "6 cells under 5 columns" in rows[3].fault


@pytest.mark.parametrize("below", ['3,다\n4,"라"\n', "3,다\n4,라\n"])
def test_an_unclosed_quote_costs_one_row(below):
    rows = rows_of("a.csv", f'id,text\n1,"가\r\n가"\n2,"나\n{below}')
    assert [(row.line, bool(row.fault)) for row in rows] == [(2, 0), (4, 1), (5, 0), (6, 0)]
    assert json.loads(rows[0].source)["text"] == "가\r\n가"
    assert rows[1].source == '2,"나'


def test_a_tsv_without_quoting():
    assert asked_in("a.tsv", 'id\ttext\n1\t"가" 했다\n') == [('"가" 했다', "")]


@pytest.mark.parametrize("label", ["", "\tx"])
def test_two_quotes_in_a_tsv_do_not_merge_its_rows(label):
    texts = ['"가', "나", '다"']
    lines = ["id\ttext", *(f"{i}\t{text}" for i, text in enumerate(texts))]
    table = "".join(f"{line}{label}\r\n" for line in lines)
    assert asked_in("a.tsv", table) == [(text, "") for text in texts]
    assert [row.line for row in rows_of("a.tsv", table)] == [2, 3, 4]


def test_one_column_without_quoting():
    texts = [text for text, _ in asked_in("a.csv", 'text\n"가", 했다\n"나\n다"\n')]
    assert texts == ['"가", 했다', "나\n다"]


def test_a_text_is_not_taken_for_the_header():
    assert asked_in("a.csv", "text\n가\n문서, 사진\n") == [("가", ""), ("문서, 사진", "")]


def test_a_long_cell():
    assert asked_in("a.csv", f"id,text\n1,{'가' * 200_000}\n") == [("가" * 200_000, "")]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=50)
@given(st.lists(st.text('가a ,;|\t"\r\n\u2028', max_size=8)), st.sampled_from(",;\t|"))
def test_what_csv_writes_is_read_back(texts, separator):
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    assert [text for text, _ in asked_in("a.csv", table.getvalue())] == texts


def test_a_folder_gives_a_folder(light):
    write("in/a.jsonl", numbered(4))
    write("in/b.jsonl", "")
    write("in/deep/c.csv.gz", gzip.compress(CSV.encode()))
    for aside in ("_SUCCESS", "_meta.json", ".a.jsonl", "README.txt"):
        write(f"in/{aside}", "x")
    annotate(light, "in", "out")
    counts = {name: data.count(b"\n") for name, data in contents("out").items()}
    assert counts == {"a.jsonl": 4, "b.jsonl": 0, "deep/c.jsonl": 2}


def test_two_shards_may_not_share_an_output(light):
    write("in/a.jsonl", JSONL)
    write("in/a.csv", CSV)
    with pytest.raises(ValueError, match=r"would be written as a\.jsonl"):
        annotate(light, "in", "out")


def test_parquet_keeps_its_types_and_gains_what_jsonl_does(nlp):
    rows = [{"text": SENTENCE, "question": "누가 서점을 열었나?"}, {"text": None, "question": None}]
    table = pa.Table.from_pylist(rows)
    for name, values in {
        "big": pa.array([2**64 - 1, None], pa.uint64()),
        "price": pa.array([decimal.Decimal("1.10"), None]),
        "day": pa.array([datetime.date(2021, 5, 1), None]),
        "blob": pa.array([b"\xff", b""]),
    }.items():
        table = table.append_column(name, values)
    pq.write_table(table, "in.parquet")
    assert annotate(nlp, "in.parquet", "out.parquet", batch_rows=1) == 1
    annotate(nlp, write("in.jsonl", rows))
    written = pq.read_table("out.parquet")
    assert written.drop_columns("korqa") == table
    empty = dict.fromkeys(["entities", "answer", "error", "line"])
    assert written["korqa"].to_pylist() == [empty | row["korqa"] for row in read()]
