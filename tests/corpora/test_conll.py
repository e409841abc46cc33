import pytest

from tests.corpora.reading import read, read_entities

WORDS = ["서울", "시청", "부산", "에서", '"']
EXPECTED = [('서울 시청 부산 에서 "', [("서울 시청", "LC"), ("부산", "LC")])] * 2
BIO = "B-LC I-LC B-LC O O"


def conll(tags=BIO, row="{word}\t{tag}", head=""):
    pairs = enumerate(zip(WORDS, tags.split(), strict=True), start=1)
    rows = "".join(row.format(n=n, word=word, tag=tag) + "\n" for n, (word, tag) in pairs)
    return f"{head}{rows}\n{rows}"


@pytest.mark.parametrize(
    "data",
    [
        conll(),
        conll().lower(),
        conll("I-LC I-LC B-LC O O"),
        conll("B-LC E-LC S-LC O O"),
        conll("B-LC L-LC U-LC O O"),
        conll("LC_B LC_I LC_B - -", "{n}\t{word}\t{tag}"),
        conll("LC-B LC-I LC-B O O"),
        conll(row="{word} NNP B-NP {tag}", head="-DOCSTART- -X- -X- O\n\n"),
        conll(row="{n}\t{word}\t{tag}\t0.9\t-", head="# sent_id = 1\n# text = 가 - 나\n"),
        conll(row="{word},{tag},", head="token,tag\n"),
        (" ".join(WORDS) + "\tLC-B LC-I LC-B O O\n") * 2,
    ],
    ids=range(11),
)
def test_schemes_and_layouts(tmp_path, data):
    assert read_entities(tmp_path, "a.txt", data) == EXPECTED


def test_a_hash_can_be_a_token(tmp_path):
    [doc] = read(tmp_path, "a.conll", "오늘 O\n# O\n#부산 B-LC\n여행 O\n")
    assert doc.text == "오늘 # #부산 여행"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (conll("B-LC X-LC B-LC O O"), r"(?s)line 2: expected a tag .* 'X-LC'.*line 8"),
        (conll().replace("시청\tI-LC", "시청"), "line 2: expected 2 columns"),
        (conll().replace("\n시청", "\n\n시청"), "line 3: a sentence starts with I-LC"),
        ("서울 시청 앞\tLC-B LC-I\n", "line 1: expected a tag for each of 3 words, got 2"),
    ],
    ids=range(4),
)
def test_faults(tmp_path, data, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, "a.conll", data)
