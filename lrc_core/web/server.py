"""Starts the server."""

import socket
from collections.abc import Sequence
from importlib.resources import files

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from lrc_core.ruleset.rules.registry import Registry
from lrc_core.web import addresses
from lrc_core.web.guard import Guard
from lrc_core.web.jobs.opening import of_command_line
from lrc_core.web.link import Link
from lrc_core.web.page.workbench import Workbench
from lrc_core.web.workers import Workers


def first_link(source: str | None, plugins: Sequence[str]) -> Link:
    """What a visitor gets who comes with no link of their own."""
    Registry(plugins)  # A broken plugin is refused now, and not on every page.
    if source is None:
        return Link()
    sketch = of_command_line(source, plugins)
    return Link(name=sketch.name, text=sketch.text)


def serve(listener: socket.socket, host: str, start: Link, plugins: Sequence[str]) -> None:
    """Serve until Ctrl-C."""
    workers, elsewhere = Workers(), addresses.network_urls(*listener.getsockname()[:2])
    ui.add_css(files(__package__).joinpath("page/style.css").read_text("utf-8"), shared=True)

    @ui.page("/")
    def index() -> None:
        Workbench(workers, tuple(plugins), start, next(iter(elsewhere), ""))

    app.on_startup(workers.warm_up)
    site = FastAPI(openapi_url=None)
    ui.run_with(
        site,
        title="Left Center Right",
        favicon="🎲",
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=10,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    guarded = Guard(site, addresses.names(host))
    config = uvicorn.Config(guarded, ws="wsproto", log_level="warning", timeout_graceful_shutdown=2)
    uvicorn.Server(config).run([listener])
