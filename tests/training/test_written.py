import csv

import pytest
from spacy.vocab import Vocab

from scripts.join_questions import checksum, join
from spacy_korqa.corpora.labelled import read_references
from spacy_korqa.inputs.gold import GoldQuestion, gold_questions
from tests.support import ROOT, SAMPLES

WRITTEN = ROOT / "assets" / "written"
PASSAGES = SAMPLES / "questions.json"


def test_questions_replace_those_of_their_passage_and_the_rest_are_counted(tmp_path, capsys):
    text = read_references(PASSAGES, Vocab())[1].text
    rows = [f"{checksum(text)},2,5,누가?", f'{checksum(text)},,,"왜, 언제?"', "0123456789,0,1,뭐?"]
    (tmp_path / "q.csv").write_text("\n".join(["passage,start,end,question", *rows]), "utf-8")
    join(tmp_path / "q.csv", PASSAGES, tmp_path / "new" / "out.spacy")
    [doc] = read_references(tmp_path / "new" / "out.spacy", Vocab())
    assert doc.text == text
    assert gold_questions(doc) == [GoldQuestion("누가?", ((2, 5),)), GoldQuestion("왜, 언제?", ())]
    assert "1 texts, 2 of 3 questions" in capsys.readouterr().out


def test_a_corpus_with_none_of_the_passages_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="none of the passages"):
        join(WRITTEN / "questions-1.csv", PASSAGES, tmp_path / "out.spacy")
    assert not list(tmp_path.iterdir())


def test_the_written_data_is_as_large_as_its_page_says():
    def lines(pattern):
        return [path.read_text("utf-8").splitlines() for path in WRITTEN.glob(pattern)]

    starts = [row["start"] for each in lines("*.csv") for row in csv.DictReader(each)]
    office = read_references(WRITTEN / "office.json", Vocab())
    page = (ROOT / "assets" / "README.md").read_text("utf-8")
    assert f"{sum(map(len, lines('*.txt'))):,} sentences" in page
    assert f"{len(starts):,} questions" in page
    assert f"{starts.count(''):,} have no answer" in page
    assert f"{sum(len(gold_questions(doc)) for doc in office):,} questions" in page
