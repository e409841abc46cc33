import html
import json
import re
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from spacy.training import Example

from spacy_korqa.extras import MissingExtraError
from spacy_korqa.reports import plot_answer, plot_attention, plot_label_attention
from tests.reports.marked import marked_doc
from tests.support import ROOT, SAMPLES, SENTENCE, messy_texts

QUESTION = "서점은 어디에서 열렸나요?"


def columns(picture):
    """The drawing's group for each character, by that character."""
    groups = ElementTree.fromstring(picture.markup).findall(".//*[@class='char']")
    return [(group.findtext("{*}text"), group) for group in groups]


def highlighted(picture):
    return "".join(char for char, group in columns(picture) if group.findall("*[@class='best']"))


def bertviz_data(picture):
    return json.loads(re.search("const params = (.*?); // ", html.unescape(picture.markup))[1])


def untrained(config):
    nlp = spacy.util.load_model_from_config(config.interpolate(), auto_fill=True)
    reference = marked_doc(nlp.vocab, "[윤서아:PS]는 [부산:LC]에")
    nlp.initialize(lambda: [Example(nlp.make_doc(reference.text), reference)])
    return nlp


@pytest.fixture(scope="module")
def lan(tiny_config):
    return untrained(tiny_config("ner-lan", 1, **{"components.korqa_ner.model.width": 16}))


def test_the_tallest_bars_are_the_answers_edges(nlp):
    picture = plot_answer(nlp, SENTENCE, QUESTION)
    chars, groups = zip(*columns(picture), strict=True)
    heights = [[float(bar.get("height")) for bar in g.findall("{*}rect")[-2:]] for g in groups]
    assert "".join(chars) == SENTENCE
    assert [chars[i] for i in np.argmax(heights, axis=0)] == ["부", "산"]
    assert highlighted(picture) == "부산"


def test_of_a_long_text_the_answers_window_is_drawn(nlp):
    text = (SAMPLES / "article.txt").read_text("utf-8") * 3 + " 고양이의 이름은 구름이다."
    answer = nlp(text)._.answer("고양이의 이름은?")
    picture = plot_answer(nlp, text, "고양이의 이름은?")
    assert highlighted(picture) == answer.text
    assert len(columns(picture)) < answer.start_char
    assert f"{100 * answer.score:.1f}% sure" in picture.markup


@settings(max_examples=10)
@given(messy_texts)
def test_any_text_makes_valid_svg(nlp, text):
    assert columns(plot_answer(nlp, f"<{text}", f"<&{text}?"))[0][0] == "<"


def test_attention_is_the_exported_encoders_and_leaves_it_exported(nlp):
    (view,) = bertviz_data(plot_attention(nlp, SENTENCE, layers=[0, 1]))["attention"]
    pieces, weights = view["left_text"], np.array(view["attn"])
    assert "".join(pieces[1:-1]).replace(" ", "") == SENTENCE.replace(" ", "")
    assert weights.shape == (2, 12, len(pieces), len(pieces))
    np.testing.assert_allclose(weights.sum(axis=-1), 1, atol=0.02)
    assert nlp.get_pipe("korqa_ner").is_exported


def test_label_attention_has_a_row_per_tag_and_averages_the_heads(lan):
    def percentages(**options):
        cells = [
            g.findall(".//{*}title")
            for _, g in columns(plot_label_attention(lan, "부산에", **options))
        ]
        tags, shares = np.moveaxis([[c.text[:-1].split() for c in row] for row in cells], -1, 0)
        assert tags.tolist() == [["O", "B-LC", "I-LC", "B-PS", "I-PS"]] * 3
        return shares.astype(float)

    mean, heads = percentages(), [percentages(head=head) for head in range(4)]
    np.testing.assert_allclose(mean.sum(axis=1), 100, atol=0.3)
    np.testing.assert_allclose(np.mean(heads, axis=0), mean, atol=0.11)
    assert not np.allclose(heads[0], heads[1], atol=0.11)


def test_a_listener_has_attention_to_labels_only(tiny_encoder):
    overrides = {
        "components.transformer.model.name": str(tiny_encoder),
        "components.korqa_ner.model.@architectures": "korqa.LANHead.v1",
    }
    nlp = untrained(spacy.util.load_config(ROOT / "configs/ner-listener.cfg", overrides=overrides))
    assert "".join(char for char, _ in columns(plot_label_attention(nlp, SENTENCE))) == SENTENCE
    with pytest.raises(ValueError, match="shares a transformer"):
        plot_attention(nlp, SENTENCE)


def test_a_picture_is_saved_under_its_own_suffix(lan, tmp_path):
    picture = plot_label_attention(lan, "부산에")
    picture.save(tmp_path / "labels.svg")
    assert ">부</text>" in (tmp_path / "labels.svg").read_text("utf-8")
    with pytest.raises(ValueError, match=r"saved as \.svg"):
        picture.save(tmp_path / "labels.png")


def test_what_cannot_be_drawn_is_explained(nlp, lan, monkeypatch):
    for message, draw in {
        "The text is empty": lambda: plot_answer(nlp, " ", QUESTION),
        "needs korqa_qa": lambda: plot_answer(lan, SENTENCE, QUESTION),
        "Only korqa.LANHead.v1": lambda: plot_label_attention(nlp, SENTENCE),
        "the heads 0 to 3": lambda: plot_label_attention(lan, SENTENCE, head=4),
        "the windows 0 to 0": lambda: plot_label_attention(lan, SENTENCE, window=1),
        "the layers 0 to 0": lambda: plot_attention(lan, SENTENCE, layers=[1]),
    }.items():
        with pytest.raises(ValueError, match=message):
            draw()
    monkeypatch.setitem(sys.modules, "bertviz", None)
    with pytest.raises(MissingExtraError, match=r"\[plot\]"):
        plot_attention(nlp, SENTENCE)
