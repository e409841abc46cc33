import pickle

import pytest
import spacy

from spacy_korqa.text.user_dict import read_user_dict
from tests.support import KIWI

TEXT = "파도책방에서 만나요."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
@pytest.mark.parametrize(
    "content",
    [
        "파도책방\n한빛 전자\tNNG\t2\n",
        "# 상호\r\n\r\n파도책방\tnnp\t\r\n한빛 전자\tnng\t2.0",
        '"파도책방",,\n한빛 전자, NNG, 2\n,,\n',
        "파도책방;NNP\r한빛 전자;NNG;2",
        "파도책방 NNP\n한빛 전자 NNG 2",
    ],
)
def test_files_as_people_save_them(tmp_path, content, encoding):
    path = tmp_path / "words.txt"
    path.write_bytes(content.encode(encoding))
    assert read_user_dict(path) == (("파도책방", "NNP", 0.0), ("한빛 전자", "NNG", 2.0))


@pytest.mark.parametrize("line", ["책방\t명사", "책방\tNNP\t높음", "책방\tNNP\t1\t2", "\tNNP\t1"])
def test_a_bad_line_is_named(tmp_path, line):
    path = tmp_path / "words.txt"
    path.write_text(f"파도\n{line}\n", "utf-8")
    with pytest.raises(ValueError, match=r"words\.txt, line 2"):
        read_user_dict(path)


def test_a_name_that_ends_like_a_tag_stays_whole(tmp_path):
    (tmp_path / "words.txt").write_text("아이폰 SE\n신갈 IC", "utf-8")
    assert [word.form for word in read_user_dict(tmp_path / "words.txt")] == [
        "아이폰 SE",
        "신갈 IC",
    ]


def test_words_change_only_their_pipeline_and_travel_with_it(tmp_path, blank):
    path = tmp_path / "words.txt"
    path.write_text("파도책방\n", "utf-8")
    tokenizer = {**KIWI["nlp"]["tokenizer"], "user_dict": str(path)}
    custom = spacy.blank("ko", config={"nlp": {"tokenizer": tokenizer}})
    assert custom(TEXT)[0].text == "파도책방"
    assert blank(TEXT)[0].text == "파도"

    custom.to_disk(tmp_path / "pipeline")
    with pytest.raises(FileNotFoundError, match=r"none\.txt"):
        spacy.load(tmp_path / "pipeline", config={"nlp.tokenizer.user_dict": "none.txt"})
    path.write_text("사과\n", "utf-8")
    assert spacy.load(tmp_path / "pipeline")(TEXT)[0].text == "파도책방"
    assert pickle.loads(pickle.dumps(custom))(TEXT)[0].text == "파도책방"
