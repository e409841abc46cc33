"""Texts to `Doc`s: from the cache, or else in batches."""

from typing import NamedTuple

from spacy.language import Language

from ..plain.results import plain_entities
from .cache import Analysed, Cache
from .lane import Lane
from .limits import Limits
from .renewal import RenewedPipeline

_BATCH_SIZE = 32


class _Order(NamedTuple):
    text: str
    with_entities: bool


class Analyser:
    def __init__(self, nlp: Language, limits: Limits, *, threads: int) -> None:
        self._pipeline = RenewedPipeline(nlp, every_chars=limits.vocab_chars)
        self.cache = Cache(texts=limits.cached, chars=limits.cached_chars)
        self.lane = Lane(self._analyse_many, limits, threads=threads, batch_size=_BATCH_SIZE)

    async def analyse(self, text: str, *, with_entities: bool) -> Analysed:
        cached = self.cache.get(text, with_entities=with_entities)
        return cached or await self.lane.run(_Order(text, with_entities), chars=len(text))

    def _analyse_many(self, orders: list[_Order]) -> list[Analysed]:
        # The same text may have been analysed while these waited.
        cached = {each: self.cache.get(each.text, with_entities=each[1]) for each in orders}
        missing = [order for order, found in cached.items() if not found]
        nlp = self._pipeline.to_read(sum(len(order.text) for order in missing))
        whole = [order.text for order in missing if order.with_entities]
        fresh = {
            text: Analysed(doc, plain_entities(doc))
            for text, doc in zip(whole, nlp.pipe(whole), strict=True)
        }
        for text, _ in missing:
            if text not in fresh:
                fresh[text] = Analysed(nlp.make_doc(text), None)
            self.cache.put(text, fresh[text])
        return [cached[order] or fresh[order.text] for order in orders]
