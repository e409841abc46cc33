"""The bodies of requests and replies, for validation and OpenAPI."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from ..qa.query import MAX_QUESTION_CHARS

MAX_QUESTIONS = 20


class TextRequest(BaseModel):
    model_config = ConfigDict(strict=True)

    # Only a string with a constraint is checked for lone surrogates.
    text: str = Field(min_length=0, examples=["윤서아는 2021년 5월 부산에서 서점을 열었다."])


class AnswerRequest(TextRequest):
    question: str = Field(
        min_length=1, max_length=MAX_QUESTION_CHARS, examples=["누가 서점을 열었나요?"]
    )


class QuestionsRequest(TextRequest):
    n: int = Field(5, ge=0, le=MAX_QUESTIONS, description="The most questions to give.")


class Span(BaseModel):
    text: str
    start_char: int = Field(description="Counts code points, not JavaScript's UTF-16 units.")
    end_char: int


class Entity(Span):
    label: str
    score: float | None


class Answer(Span):
    kind: Literal["span", "yes_no"] = Field(description="For yes_no, the offsets give evidence.")
    score: float
    sentence: Span


class Question(BaseModel):
    type: str
    text: str
    answer: Answer


class EntitiesReply(BaseModel):
    entities: list[Entity]


class AnswerReply(BaseModel):
    answer: Answer | None = Field(description="Null if the text does not say.")


class QuestionsReply(BaseModel):
    questions: list[Question]


class TextReply(BaseModel):
    text: str
    warnings: list[str] = Field(description="What could not be read.")


class Health(BaseModel):
    status: Literal["ok"]
    model: str
    version: str
    entities: bool = Field(description="Whether the pipeline finds entities.")
    answers: bool = Field(description="Whether it answers and writes questions.")
    max_chars: int = Field(description="The longest text.")
    waiting: int = Field(description="The requests in the queues.")
    cached: int = Field(description="The texts whose analysis is kept.")


class Refusal(BaseModel):
    detail: str
