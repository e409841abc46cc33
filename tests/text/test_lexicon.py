import json
import unicodedata

import pytest

from spacy_korqa.text.files import read_lines
from spacy_korqa.text.lexicon import Lexicon, load_lexicon
from tests.support import ROOT


def test_relations_hold_both_ways():
    lexicon = load_lexicon()
    assert lexicon.antonyms("크다") == ("작다",)
    assert lexicon.antonyms("감소") == ("증가",)
    assert lexicon.synonyms("책방") == ("서점",)
    assert lexicon.antonyms("책방") == lexicon.synonyms("없는말") == ()


def test_two_opposites_of_a_word_are_not_each_others():
    lexicon = load_lexicon()
    assert lexicon.antonyms("좋다") == ("나쁘다", "싫다")
    assert lexicon.antonyms("싫다") == ("좋다",)


def test_there_are_200_antonym_pairs():
    lexicon = load_lexicon()
    words = " ".join(read_lines(ROOT / "spacy_korqa" / "text" / "lexicon.tsv")).split()
    assert len({frozenset((w, other)) for w in words for other in lexicon.antonyms(w)}) >= 200


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "content",
    [
        "antonym\t입고\t출고\nsynonym\t서점\t서림\n",
        "# 물류\r\n\r\nAntonym 입고 출고  # 창고\r\n유의어 서점 서림",
        '"반의어","입고","출고",\n,,,\nsynonym;서점;서림',
    ],
)
def test_a_users_file_adds_to_the_bundled_one(tmp_path, content, encoding):
    (tmp_path / "words.txt").write_bytes(content.encode(encoding))
    lexicon = load_lexicon(tmp_path / "words.txt")
    assert lexicon.antonyms("출고") == ("입고",)
    assert lexicon.synonyms("서점") == ("책방", "서림")
    assert load_lexicon().antonyms("출고") == ()


def test_a_users_entries_overrule_and_survive_json(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text(unicodedata.normalize("NFD", "synonym 크다 작다"), "utf-8")
    lexicon = Lexicon(json.loads(json.dumps(load_lexicon(path).extra)))
    assert lexicon.antonyms("크다") == ()
    assert lexicon.synonyms("작다") == ("크다", "조그맣다")


@pytest.mark.parametrize("line", ["입고 출고", "antonym 입고", "antonym 입고 입고", "near 가 나"])
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "words.txt").write_text(f"synonym 가 나\n{line}\n", "utf-8")
    with pytest.raises(ValueError, match=r"words\.txt, line 2: expected antonym or synonym"):
        load_lexicon(tmp_path / "words.txt")
