"""What the routes do. Each kind of work has its own queue, so slow work holds up no other kind."""

from spacy.language import Language
from spacy.tokens import Doc
from starlette.exceptions import HTTPException

from ..documents import Document, read_document
from ..plain.results import Json, plain_answer, plain_questions
from ..qa.component import Answerer, find_answerer
from .analyser import Analyser
from .cache import Analysed
from .errors import blaming_the_request
from .lane import Lane
from .limits import Limits
from .renewal import copy_pipeline

_QUESTIONS_AT_A_TIME = 4


class Service:
    def __init__(self, nlp: Language, limits: Limits) -> None:
        self._nlp = nlp
        self._max_chars = min(limits.text_chars, nlp.max_length)
        self._short_chars = limits.short_chars
        self._can_answer = any(isinstance(pipe, Answerer) for _, pipe in nlp.pipeline)
        self._can_find_entities = self._warm_up().has_annotation("ENT_IOB") or any(
            "doc.ents" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names
        )
        self._short = Analyser(nlp, limits, threads=2)
        # A recognizer takes windows in order, so long texts get one of their own.
        self._long = Analyser(copy_pipeline(nlp, sharing=Answerer), limits, threads=1)
        self._answering = Lane(self._answer, limits, threads=2, batch_size=_QUESTIONS_AT_A_TIME)
        self._asking = Lane(self._ask, limits)
        self._files = Lane(_read_files, limits)  # one thread, as PDFium needs

    def health(self) -> Json:
        meta, analysers = self._nlp.meta, (self._short, self._long)
        lanes: list[Lane] = [self._answering, self._asking, self._files]
        lanes += [analyser.lane for analyser in analysers]
        return {
            "status": "ok",
            "model": f"{meta['lang']}_{meta['name']}",
            "version": meta["version"],
            "entities": self._can_find_entities,
            "answers": self._can_answer,
            "max_chars": self._max_chars,
            "waiting": sum(map(len, lanes)),
            "cached": sum(len(analyser.cache) for analyser in analysers),
        }

    async def entities(self, text: str) -> list[Json]:
        if not self._can_find_entities:
            raise self._lacking("Entities need korqa_ner")
        return (await self._analyse(text, with_entities=True)).entities or []

    async def answer(self, text: str, question: str) -> Json | None:
        doc, _ = await self._analyse(text, with_entities=self._answerer().reads_entities)
        with blaming_the_request():
            return await self._answering.run((doc, question), chars=len(question))

    async def questions(self, text: str, n: int) -> list[Json]:
        self._answerer()  # refuses before the text is analysed
        doc, _ = await self._analyse(text, with_entities=True)
        return await self._asking.run((doc, n))

    async def read(self, data: bytes, name: str) -> Document:
        with blaming_the_request():
            document = await self._files.run((data, name))
        self._check_length(document.text)
        return document

    async def _analyse(self, text: str, *, with_entities: bool) -> Analysed:
        self._check_length(text)
        analyser = self._short if len(text) <= self._short_chars else self._long
        return await analyser.analyse(text, with_entities=with_entities)

    def _answer(self, asked: list[tuple[Doc, str]]) -> list[Json | None]:
        return [plain_answer(answer) for answer in self._answerer().answer_many(asked)]

    def _ask(self, orders: list[tuple[Doc, int]]) -> list[list[Json]]:
        return [plain_questions(self._answerer().questions(doc, n)) for doc, n in orders]

    def _answerer(self) -> Answerer:
        if not self._can_answer:
            raise self._lacking("Questions need korqa_qa")
        return find_answerer(self._nlp)

    def _lacking(self, need: str) -> HTTPException:
        return HTTPException(404, f"{need}, and the pipeline has {self._nlp.pipe_names}.")

    def _check_length(self, text: str) -> None:
        if len(text) > self._max_chars:
            raise HTTPException(
                413, f"A text may have {self._max_chars:,} characters, got {len(text):,}."
            )

    def _warm_up(self) -> Doc:
        """Kiwi and the networks start late, and hold Python's lock for seconds as they do."""
        doc = self._nlp("부산에 왔다.")
        if self._can_answer:
            self._answer([(doc, "어디에 왔나요?"), (doc, "부산에 왔나요?")])
        return doc


def _read_files(files: list[tuple[bytes, str]]) -> list[Document]:
    return [read_document(data, name) for data, name in files]
