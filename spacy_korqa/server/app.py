"""The routes."""

from collections.abc import Sequence
from typing import Annotated, Any
from urllib.parse import unquote

from fastapi import FastAPI, Header, HTTPException, Request, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from spacy.language import Language

from . import errors, schemas
from .intake import Intake
from .limits import Limits
from .running import LOOPBACK_NAMES
from .service import Service
from .static import PageFiles

_FILE_PATH = "/text"
_FILE_BODY = {"required": True, "content": {"application/octet-stream": {}}}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": schemas.Refusal, "description": "A broken or oversized request"},
    503: {"model": schemas.Refusal, "description": "Overload: wait for Retry-After seconds"},
}


def create_app(
    nlp: Language, *, limits: Limits | None = None, hosts: Sequence[str] = LOOPBACK_NAMES
) -> FastAPI:
    """`hosts` are the names that a request's Host header may have, or "*" for any."""
    limits = limits or Limits()
    service, page = Service(nlp, limits), PageFiles()
    app = FastAPI(
        title="korqa",
        summary="Korean entities and answers, at exact character offsets",
        version=nlp.meta["version"],
        docs_url=None,  # Both of these pages load their scripts from other hosts.
        redoc_url=None,
        # It would hand errors' messages, which may quote a text, to any exporter that is set up.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=errors.HANDLERS,
    )
    app.add_middleware(Intake, limits=limits, file_path=_FILE_PATH)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False)

    @app.post("/ents", response_model=schemas.EntitiesReply, responses=_REFUSALS)
    async def entities(body: schemas.TextRequest) -> Any:
        """Find the named entities of a text."""
        return {"entities": await service.entities(body.text)}

    @app.post("/answer", response_model=schemas.AnswerReply, responses=_REFUSALS)
    async def answer(body: schemas.AnswerRequest) -> Any:
        """Answer a question with a span of the text, or with yes or no."""
        return {"answer": await service.answer(body.text, body.question)}

    @app.post("/questions", response_model=schemas.QuestionsReply, responses=_REFUSALS)
    async def questions(body: schemas.QuestionsRequest) -> Any:
        """Write questions about a text, each with its answer."""
        return {"questions": await service.questions(body.text, body.n)}

    # The name is a header: logs keep URLs, and another site's page cannot set a header.
    @app.post(
        _FILE_PATH,
        response_model=schemas.TextReply,
        responses=_REFUSALS,
        openapi_extra={"requestBody": _FILE_BODY},
    )
    async def text(
        request: Request,
        x_file_name: Annotated[str, Header(min_length=1, description="Percent-encoded.")],
    ) -> Any:
        """Read the text of a file: plain text, PDF, DOCX, HWPX or HWP."""
        if request.headers.get("content-type", "").startswith("multipart/"):
            raise HTTPException(415, "Send the file's bytes as the body, not in a form.")
        name = unquote(x_file_name.encode("latin-1"))  # curl sends raw UTF-8
        document = await service.read(await request.body(), name)
        return {"text": document.text, "warnings": document.warnings}

    @app.get("/health", response_model=schemas.Health)
    async def health() -> Any:
        """Say what is served. This waits in no queue."""
        return service.health()

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def index(request: Request) -> Response:
        return await page.get_response("index.html", request.scope)

    app.mount("/page", page)
    return app
