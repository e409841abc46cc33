"""Docs and pipelines that are saved, copied, or used from several places at once."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_korqa.text import morphemes
from tests.support import SENTENCE, SHIPPED, entities, python

WHO = "누가 서점을 열었나?"
NAMES = ["윤서아", "김도윤", "박하준이", "이수빈이", "한지우", "강태오"]
TEXTS = [SENTENCE.replace("윤서아", name) for name in NAMES]


def results(doc):
    return [(ent.text, ent.label_, ent._.score) for ent in doc.ents], doc._.answers(WHO, k=2)


@pytest.fixture(scope="module")
def expected(nlp):
    return [results(nlp(text)) for text in TEXTS]


def test_docs_survive_docbin_bytes_and_pickle(nlp, expected):
    doc = nlp(TEXTS[0])
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    [from_bin] = DocBin().from_bytes(data).get_docs(nlp.vocab)
    for copy in (
        from_bin,
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        pickle.loads(pickle.dumps(doc)),
    ):
        assert results(copy) == expected[0]


def test_a_saved_doc_says_which_pipeline_to_load(nlp, tmp_path):
    DocBin(docs=[nlp(SENTENCE)], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    (tmp_path / "nlp.pickle").write_bytes(pickle.dumps(nlp))
    program = f"""
import pickle, spacy
[doc] = spacy.tokens.DocBin().from_disk("docs.spacy").get_docs(spacy.blank("xx").vocab)
try:
    doc._.answer({WHO!r})
except ValueError as error:
    print(error)
nlp = pickle.load(open("nlp.pickle", "rb"))
print(doc._.answer({WHO!r}).text, nlp({SENTENCE!r}).ents)
"""
    complaint, answer = python("-c", program, cwd=tmp_path).stdout.splitlines()
    assert 'spacy.load("ko_korqa")' in complaint
    assert answer == "윤서아 (윤서아, 2021년 5월, 부산)"


def test_a_doc_saved_without_user_data_says_so_and_can_be_run_again(nlp):
    [doc] = DocBin(docs=[nlp(SENTENCE)]).get_docs(nlp.vocab)
    with pytest.raises(ValueError, match="store_user_data=True"):
        doc._.answer(WHO)
    assert nlp(doc)._.answer(WHO).text == "윤서아"


def test_a_part_of_a_doc_does_not_use_the_analysis_of_the_whole(nlp, expected):
    part = list(nlp(f"비가 그쳤다. {SENTENCE}").sents)[1].as_doc(copy_user_data=True)
    assert part._.answers(WHO, k=2) == expected[0][1]


def test_two_processes(nlp, expected):
    assert [results(doc) for doc in nlp.pipe(TEXTS, n_process=2, batch_size=2)] == expected


def test_threads_share_a_pipeline(nlp, expected):
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda text: results(nlp(text)), TEXTS * 6)) == expected * 6


def test_a_thread_goes_on_after_the_main_one_has_returned():
    program = f"""
import spacy, threading
nlp = spacy.load({str(SHIPPED)!r})
def work():
    threading.main_thread().join()
    print(nlp({SENTENCE!r}).ents)
threading.Thread(target=work).start()
"""
    assert python("-c", program).stdout.strip() == "(윤서아, 2021년 5월, 부산)"


def test_the_number_of_threads_changes_nothing(expected):
    config = {"components.korqa_ner.threads": 1, "components.korqa_qa.threads": 1}
    assert [results(doc) for doc in spacy.load(SHIPPED, config=config).pipe(TEXTS)] == expected


def test_a_pipeline_survives_bytes(nlp, expected):
    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert results(copy(TEXTS[0])) == expected[0]


def test_two_pipelines_of_one_name_each_answer_with_their_own_model(nlp, tiny_config):
    tiny = spacy.training.initialize.init_nlp(tiny_config("qa", 1))
    tiny.meta["name"] = "korqa"
    strict = spacy.load(SHIPPED, config={"components.korqa_qa.threshold": 1.0})
    docs = [pipeline(SENTENCE) for pipeline in (nlp, tiny, strict)]
    assert [answer and answer.text for answer in (d._.answer(WHO) for d in docs)] == [
        "윤서아",
        None,
        None,
    ]
    assert docs[1]._.answers(WHO, k=1)[0].score < 0.25 < docs[2]._.answers(WHO, k=1)[0].score
    tiny.get_pipe("korqa_qa").threshold = 0.0
    assert docs[1]._.answer(WHO).score < 0.25


@pytest.mark.parametrize("is_own_tokenizer", [True, False])
def test_any_tokenizer_gives_the_same_results_from_one_run_of_kiwi(
    nlp, monkeypatch, is_own_tokenizer
):
    host = nlp
    if not is_own_tokenizer:
        host = spacy.blank("xx")
        for name in nlp.pipe_names:
            host.add_pipe(name, source=nlp)
    analysed, analyse = [], morphemes._analyse_paragraph
    monkeypatch.setattr(
        morphemes, "_analyse_paragraph", lambda *a: analysed.append(a[1]) or analyse(*a)
    )

    doc = host(f"비가 그쳤다. {SENTENCE}")
    answer = doc._.answer(WHO)
    assert entities(doc) == [("윤서아", "PS"), ("2021년 5월", "DT"), ("부산", "LC")]
    assert (answer.text, answer.sent.text) == ("윤서아", SENTENCE)
    assert analysed == [doc.text, WHO]


def test_the_reader_works_without_the_recognizer(expected):
    nlp = spacy.load(SHIPPED, exclude=["korqa_ner"])
    assert results(nlp(TEXTS[0])) == ([], expected[0][1])
