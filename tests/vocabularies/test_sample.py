import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_korqa.training.vocabularies.sample import draw_sample

documents = st.lists(st.text("가나다", min_size=1, max_size=5), min_size=1, max_size=3)


@settings(max_examples=30)
@given(st.lists(documents.map("\n".join), min_size=1, max_size=20), st.integers(1, 60))
def test_a_sample_is_bounded_and_apart_from_its_test(tmp_path_factory, corpus, chars):
    path = tmp_path_factory.getbasetemp() / "sampled.txt"
    samples = []
    for ordered in (corpus, corpus[::-1]):
        path.write_text("\n\n".join(ordered), "utf-8")
        samples.append(draw_sample(path, chars=chars))
    train, test, _ = samples[0]
    assert samples[0] == samples[1]
    assert 0 < sum(map(len, train)) < chars + 5
    assert not set(train) & set(test)
    assert bool(test) == (len(set("\n".join(corpus).split())) > 1)


def test_a_text_cannot_be_its_own_test(text):
    with pytest.raises(ValueError, match="nothing to learn from"):
        draw_sample(text, chars=100, test=text)
