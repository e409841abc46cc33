"""The command that starts the server."""

from typing import Annotated

import typer

from ..documents import MAX_CHARS
from ..extras import require_extra
from ..server.limits import Limits
from .options import DEFAULT_MODEL, Model
from .startup import start_pipeline
from .status import stopping_at_trouble

app = typer.Typer()


@app.command()
@stopping_at_trouble()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[
        str, typer.Option(help="The address to listen on. With 0.0.0.0, anyone can connect.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A further name to answer to, as behind a proxy.")
    ] = None,
    max_chars: Annotated[
        int, typer.Option(min=1, max=MAX_CHARS, help="The longest text.")
    ] = Limits.text_chars,
    model: Model = DEFAULT_MODEL,
) -> None:
    """Serve entities and answers over HTTP, with a page for a browser."""
    require_extra("serve")
    from ..server import running

    # First, so that a port in use is known before the pipeline has loaded.
    with running.listen(host, port) as listener:
        nlp = start_pipeline(model)
        from ..server.app import create_app

        limits = Limits(text_chars=max_chars)
        hosts = running.host_names(listener.getsockname()[0], given=host, allowed=allow_host or [])
        server = create_app(nlp, limits=limits, hosts=hosts)
        typer.echo(f"Serving {model} at {running.url_of(listener)} (Ctrl+C stops it)", err=True)
        running.run(server, listener, limits)
