from spacy_korqa.inputs.features import CHAR_ID, encode
from spacy_korqa.inputs.pairs import Pair
from spacy_korqa.qa.supervision import pick_targets
from spacy_korqa.text.analysis import Analysis
from tests.support import SENTENCE

PASSAGE = "비가 많이 내렸다. " * 30 + SENTENCE


def test_targets_point_at_the_answer_or_at_no_answer(nlp):
    piecer = nlp.get_pipe("korqa_qa").piecer
    question, passage, answer = (
        encode(Analysis.from_text(text), piecer) for text in ("어디에서 열었나?", PASSAGE, "부산")
    )
    pair = Pair(question, passage, piecer.template, size=96, overlap=24)
    start = PASSAGE.index("부산")

    (window, (first, last)), distractor = pick_targets(pair, (start, start + 2), distract=True)
    assert window.chars[first : last + 1, CHAR_ID].tolist() == answer.chars[:, CHAR_ID].tolist()
    assert distractor.rows == (0, 0)
    assert answer.chars[0, CHAR_ID] not in distractor.window.chars[:, CHAR_ID]
    assert [target.rows for target in pick_targets(pair, None, distract=True)] == [(0, 0)]
