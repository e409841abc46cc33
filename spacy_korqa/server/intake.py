"""Take in a request's body within the limits, and drop its work if the client leaves."""

import asyncio
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .errors import failure, overloaded, refusal
from .limits import Limits


class Intake:
    def __init__(self, app: ASGIApp, *, limits: Limits, file_path: str) -> None:
        self._app, self._limits, self._file_path = app, limits, file_path
        self._held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "POST":
            return await self._app(scope, receive, send)
        body = bytearray()
        try:
            with suppress(ClientDisconnect):
                await self._read(Request(scope, receive), into=body)
                await self._run_while_wanted(scope, bytes(body), receive, send)
        except HTTPException as error:
            await refusal(error)(scope, receive, send)
        except Exception as error:
            await failure(error)(scope, receive, send)
        finally:
            self._held_bytes -= len(body)

    async def _read(self, request: Request, *, into: bytearray) -> None:
        limits = self._limits
        is_file = request.scope["path"].endswith(self._file_path)
        limit = limits.file_bytes if is_file else limits.json_bytes
        _check_size(int(request.headers.get("content-length", 0)), limit)
        try:
            async with asyncio.timeout(limits.upload_seconds):
                async for chunk in request.stream():
                    # Counted as they come, so that a stalled upload takes no room from others.
                    into += chunk
                    self._held_bytes += len(chunk)
                    _check_size(len(into), limit)
                    if self._held_bytes > limits.held_bytes:
                        raise overloaded()
        except TimeoutError:
            cause = f"The body did not arrive within {limits.upload_seconds:g} seconds."
            raise HTTPException(408, cause, {"Connection": "close"}) from None

    async def _run_while_wanted(
        self, scope: Scope, body: bytes, receive: Receive, send: Send
    ) -> None:
        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        async def leave() -> None:
            await receive()  # After the body, only a disconnect can come.
            wanted.reschedule(0)

        leaving = asyncio.create_task(leave())
        try:
            async with asyncio.timeout(None) as wanted:
                await self._app(scope, replay, send)
        except TimeoutError:
            if not wanted.expired():
                raise
        finally:
            leaving.cancel()


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise HTTPException(413, f"The body may have {limit:,} bytes.")
