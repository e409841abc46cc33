from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from spacy_korqa.inputs.windows import plan_windows


def test_a_long_sentence_is_read_in_overlapping_windows():
    assert plan_windows(22, [0], size=10, overlap=3, fill=False) == [(0, 10), (7, 17), (14, 22)]


def test_a_window_starts_with_the_unfinished_sentence():
    assert plan_windows(15, [0, 7], size=10, overlap=3, fill=False) == [(0, 7), (7, 15)]
    assert plan_windows(15, [0, 7], size=10, overlap=3, fill=True) == [(0, 10), (7, 15)]


@given(
    st.lists(st.integers(1, 40), max_size=12), st.integers(2, 30), st.integers(0, 40), st.booleans()
)
def test_every_piece_is_read_and_a_sentence_that_fits_is_read_whole(lengths, size, overlap, fill):
    bounds = [sum(lengths[:i]) for i in range(len(lengths) + 1)]
    windows = plan_windows(bounds[-1], bounds[:-1], size=size, overlap=overlap, fill=fill)
    assert all(0 < end - start <= size for start, end in windows)
    assert {i for window in windows for i in range(*window)} == set(range(bounds[-1]))
    for first, last in pairwise(bounds):
        assert last - first > size or any(start <= first and last <= end for start, end in windows)
