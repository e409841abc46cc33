"""Refusals. Each is `{"detail": cause}`, and none repeats the text or writes it to the log."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse

from ..extras import MissingExtraError

_MAX_CAUSE_CHARS = 300
_log = logging.getLogger("korqa.server")


def overloaded() -> HTTPException:
    return HTTPException(503, "The server is busy. Try again shortly.", {"Retry-After": "2"})


@contextmanager
def blaming_the_request() -> Iterator[None]:
    """For calls that report bad input as a `ValueError`, as the command's users see it."""
    try:
        yield
    except MissingExtraError as error:
        raise HTTPException(415, str(error)) from None
    except ValueError as error:
        raise HTTPException(422, str(error)) from None


def refusal(error: HTTPException) -> JSONResponse:
    cause = error.detail
    if isinstance(error.__cause__, UnicodeDecodeError):
        cause = "The body is not valid UTF-8."
    if len(cause) > _MAX_CAUSE_CHARS:  # A long name comes first, and the reason last.
        cause = f"{cause[: _MAX_CAUSE_CHARS // 3]}…{cause[-_MAX_CAUSE_CHARS * 2 // 3 :]}"
    return JSONResponse({"detail": cause}, error.status_code, error.headers)


def failure(error: Exception) -> JSONResponse:
    """Logs where it happened, but not the error's message, which may quote the text."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    _log.error("A request failed with %s at:\n%s", type(error).__name__, frames)
    return refusal(HTTPException(500, f"The server failed with {type(error).__name__}."))


async def on_http_error(_: Request, error: HTTPException) -> JSONResponse:
    return refusal(error)


async def on_invalid_request(_: Request, error: RequestValidationError) -> JSONResponse:
    """FastAPI's own handler sends the whole input back, and fails on a lone surrogate."""
    if isinstance(error.body, bytes):
        return refusal(HTTPException(415, "Send JSON, with Content-Type: application/json."))
    return refusal(HTTPException(422, "; ".join(map(_describe, error.errors()))))


def _describe(fault: dict) -> str:
    place = fault["loc"][-1]
    if fault["type"] == "json_invalid":
        return f"The body is not JSON: {fault['ctx']['error']} (character {place})."
    if fault["type"] == "string_unicode":
        return f"{place}: Holds a lone surrogate, which is half of a character"
    return f"{place}: {fault['msg']}"


HANDLERS: dict = {HTTPException: on_http_error, RequestValidationError: on_invalid_request}
