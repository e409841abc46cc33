"""Join a Ray cluster, or start one that stays on this machine.

Ray reads some of its settings on import, so it is imported late.
"""

import logging
import os
import secrets
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from spacy.language import Language

from ..extras import require_extra
from .annotating import Annotated
from .job import Job, Position

LOCAL = "local"
_ANY_CLUSTER = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Under `uv run`, Ray would upload the current folder and install packages for each worker.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
}
_LOCAL_CLUSTER = {
    # Despite its name, this holds on Linux too. Without it, Ray finds its address by a route to
    # a public DNS server, and listens on every interface.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_enable_metrics_collection": "0",
    "RAY_worker_niceness": "0",  # At its default of 15, any other work would all but stop them.
    "RAY_AUTH_MODE": "token",  # since other users of the machine can reach loopback
}
_OBJECT_STORE_BYTES = 2**29


def annotate_on_ray(
    nlp: Language, job: Job, start: Position, *, address: str, workers: int | None
) -> Generator[Annotated, None, None]:
    with connected(address):
        from .pool import annotate_in_pool

        yield from annotate_in_pool(nlp, job, start, workers=workers)


@contextmanager
def connected(address: str) -> Iterator[None]:
    """`address` is `LOCAL`, "auto" or HOST:PORT."""
    require_extra("ray")
    if "://" in address:
        raise ValueError(
            f"Ray Data does not run through {address}. Run this on a node of the cluster, "
            "with --ray auto or --ray HOST:PORT."
        )
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, _ANY_CLUSTER))
        # Ray's core prints a false alarm about each of Ray Data's actors.
        os.environ.setdefault("RAY_BACKEND_LOG_LEVEL", "fatal")
        options = stack.enter_context(_kept_local()) if address == LOCAL else {}
        import ray

        stack.callback(ray.shutdown)
        # Given an address, even "local", Ray joins no other cluster on its own.
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
        yield


@contextmanager
def _kept_local() -> Iterator[dict[str, Any]]:
    """Gives the options for `ray.init`. If a later Ray renames what is patched, this raises."""
    with (
        patch.dict(os.environ, _LOCAL_CLUSTER, RAY_AUTH_TOKEN=secrets.token_hex(32)),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # if it was imported before
        # Even with the dashboard and usage statistics off, this process would ask the metadata
        # addresses of three clouds where it runs. Ray has no setting for that.
        patch("ray._private.node.Node.start_api_server"),
    ):
        yield {
            "include_dashboard": False,
            "num_gpus": 0,
            "resources": {"TPU": 0},  # A TPU would be looked up in Google's metadata service.
            "object_store_memory": _OBJECT_STORE_BYTES,
        }
