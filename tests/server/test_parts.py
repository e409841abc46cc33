"""The queue, the cache and the vocabulary."""

import asyncio
import weakref

from hypothesis import given
from hypothesis import strategies as st

from spacy_korqa.server.cache import Analysed, Cache
from spacy_korqa.server.lane import Lane
from spacy_korqa.server.limits import Limits
from spacy_korqa.server.renewal import RenewedPipeline, copy_pipeline


@given(st.lists(st.integers(-2, 12), max_size=30), st.integers(1, 3))
def test_each_item_gets_its_own_result_from_a_bounded_batch(numbers, threads):
    batches = []

    def invert(batch):
        batches.append(batch)
        return [1 / number for number in batch]

    async def run_all():
        lane = Lane(invert, Limits(short_chars=10), threads=threads, batch_size=4)
        runs = (lane.run(number, chars=abs(number)) for number in numbers)
        return await asyncio.gather(*runs, return_exceptions=True)

    for number, result in zip(numbers, asyncio.run(run_all()), strict=True):
        assert result == 1 / number if number else isinstance(result, ZeroDivisionError)
    for batch in batches:
        assert len(batch) == 1 or (len(batch) <= 4 and sum(map(abs, batch)) <= 10)


@given(st.lists(st.text("ab", max_size=12)))
def test_the_cache_is_bounded_and_keeps_the_newest(texts):
    cache = Cache(texts=3, chars=10)
    for text in texts:
        cache.put(text, Analysed(text, None))
        kept = {each for each in texts if cache.get(each, with_entities=False)}
        assert text in kept
        assert cache.chars == sum(map(len, kept))
        assert len(kept) == 1 or (len(kept) <= 3 and cache.chars <= 10)


def test_the_cache_gains_entities_and_never_loses_them():
    cache, bare, whole = Cache(texts=3, chars=10), Analysed("doc", None), Analysed("doc", [])
    cache.put("a", bare)
    assert cache.get("a", with_entities=True) is None
    cache.put("a", whole)
    cache.put("a", bare)
    assert cache.get("a", with_entities=True) is whole


def test_the_vocabulary_stops_growing_and_old_docs_stay_whole(nlp):
    pipeline = RenewedPipeline(nlp, every_chars=1000)
    first = weakref.ref(pipeline.to_read(0))
    old = first()("파도책방은 부산에 있다.")
    sizes = []
    for start in range(0, 2000, 100):
        text = " ".join(map(str, range(10_000 + start, 10_100 + start)))
        sizes.append(len(pipeline.to_read(len(text)).make_doc(text).vocab.strings))
    assert max(sizes) < len(nlp.vocab.strings) + 500
    assert first() is None
    assert (old.text, old.ents[-1].label_) == ("파도책방은 부산에 있다.", "LC")


def test_a_copy_shares_the_networks_but_not_the_vocabulary(nlp):
    copied = copy_pipeline(nlp)
    assert copied.get_pipe("korqa_ner") is nlp.get_pipe("korqa_ner")
    assert copied("뷁쀍은 부산에 있다.").vocab is copied.vocab
    assert not any("뷁쀍" in string for string in nlp.vocab.strings)
