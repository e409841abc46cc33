import json
import sys
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from spacy_korqa.cli import display
from spacy_korqa.plain.escaping import escaped
from tests.support import SENTENCE, messy_texts

CONTROLS = "\x1b]0;title\x07\x9b2J\u202e"


def test_controls_and_markup_stay_text(korqa):
    name = f"[red]{CONTROLS}\n.txt"
    Path(name).write_text(SENTENCE.replace("서점", f"[bold]{CONTROLS} 서점"), "utf-8")
    for command in (["ents"], ["ask", "누가 서점을 열었나요?"], ["ents", f"no{name}"]):
        output = korqa(*command, name).output
        assert r"[red]\u001b]0;title\u0007\u009b2J\u202e\u000a.txt" in output
        assert all(char.isprintable() or char in "\t\n" for char in output)
    assert json.loads(korqa("ents", name, "--json").stdout)["file"] == name


@given(messy_texts | st.text(CONTROLS + "\\\u2028\x85"))
def test_escaped_json_is_one_line_with_the_same_value(text):
    line = escaped(json.dumps(text, ensure_ascii=False))
    assert json.loads(line) == text
    assert line.splitlines() == [line]


def test_an_endless_sentence_is_cut_around_the_answer(capsys):
    sentence = {"text": "가" * 900 + "부\n산" + "나" * 900, "start_char": 10}
    place = {"file": "a", "page": None, "start_char": 910, "end_char": 913}
    display.print_answer({"text": "부\n산", "score": 0.5, "sentence": sentence, **place})
    assert (
        capsys.readouterr().out == f"부 산\n…{'가' * 200}[부 산]{'나' * 200}…\na\t910:913\t0.50\n"
    )


def test_no_color_turns_a_terminals_colour_off(capsys, monkeypatch):
    entity = {"text": "부산", "label": "LC", "start_char": 0, "end_char": 2, "score": None}
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    for setting, is_coloured in (("", True), ("1", False)):
        monkeypatch.setenv("NO_COLOR", setting)
        display.print_entities("a", [entity | {"page": None}])
        assert ("\x1b[" in capsys.readouterr().out) == is_coloured
