from spacy_korqa.text import bulk, morphemes
from spacy_korqa.text.analysis import Analysis
from tests.support import SAMPLES, SENTENCE


def test_workers_give_what_one_thread_gives(monkeypatch):
    monkeypatch.setattr(bulk, "_BATCH_CHARS", 100)
    monkeypatch.setattr(morphemes, "_BLOCK_CHARS", 60)
    article = (SAMPLES / "article.txt").read_text("utf-8")
    texts = ["", SENTENCE, f"제목\n\n{article}", " \n", " " * 200, "가\t나\n\n다"]
    assert list(bulk.analyse_many(texts, (), threads=2)) == list(map(Analysis.from_text, texts))
