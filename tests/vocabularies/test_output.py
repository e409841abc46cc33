import pytest

from spacy_korqa.training.vocabularies.output import check_output, writing


def write(output, content):
    with writing(output, "vocab") as folder:
        (folder / "tokenizer.json").write_text(content)
        if content == "interrupted":
            raise KeyboardInterrupt


def test_a_command_replaces_only_its_own_output(tmp_path):
    write(tmp_path / "out", "first")
    write(tmp_path / "out", "second")
    assert (tmp_path / "out" / "tokenizer.json").read_text() == "second"
    with pytest.raises(ValueError, match="did not write"):
        check_output(tmp_path / "out", "adapt")
    (tmp_path / "out" / "notes.txt").touch()
    with pytest.raises(ValueError, match=r"notes\.txt"):
        check_output(tmp_path / "out", "vocab")
    with pytest.raises(ValueError, match="is a file"):
        check_output(tmp_path / "out" / "notes.txt", "vocab")


def test_an_interruption_leaves_the_earlier_output_or_none(tmp_path):
    write(tmp_path / "old", "whole")
    for name in ("old", "new"):
        with pytest.raises(KeyboardInterrupt):
            write(tmp_path / name, "interrupted")
    assert (tmp_path / "old" / "tokenizer.json").read_text() == "whole"
    assert not (tmp_path / "new").exists()
