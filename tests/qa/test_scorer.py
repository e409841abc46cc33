from pathlib import Path

import pytest
import srsly

from spacy_korqa.qa.scorer import character_f1, exact_match


@pytest.mark.parametrize(
    "case", list(srsly.read_jsonl(Path(__file__).with_name("metric-cases.jsonl")))
)
def test_agrees_with_korquads_own_script(case):
    assert exact_match(case["prediction"], case["gold"]) == case["em"]
    assert character_f1(case["prediction"], case["gold"]) == pytest.approx(case["f1"], abs=1e-3)
