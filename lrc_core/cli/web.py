"""The command `web`."""

import importlib.util
from typing import Annotated

import typer

from lrc_core.cli import options as opt
from lrc_core.cli.console import show, warn
from lrc_core.engine.errors import InputError


def web(
    source: Annotated[
        str | None,
        typer.Argument(metavar="[RULESET]", help="Start from this one, and not from the gallery."),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            "--port",
            metavar="PORT",
            min=0,
            max=65535,
            help="Default: 8642, or any if that is taken.",
        ),
    ] = None,
    host: Annotated[
        str, typer.Option("--host", metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = "127.0.0.1",
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Print the address, and do not open it.")
    ] = False,
    plugins: opt.Plugins = None,
) -> None:
    """Try variants in the browser."""
    if not all(map(importlib.util.find_spec, ["nicegui", "ruamel"])):
        raise InputError(
            "lrc web needs the extra 'web'. Install it: pip install 'lrc-toolkit[web]'"
        )
    import threading
    import webbrowser

    from lrc_core.web import addresses, server

    start = server.first_link(source, plugins or ())
    with addresses.listen(host, port) as listener:
        address = listener.getsockname()[:2]
        warn(addresses.who_can_reach(address[0]))
        show(f"Open {(url := addresses.url(*address))} in a browser. Ctrl-C stops the server.")
        if elsewhere := addresses.network_urls(*address):
            show(f"On a phone on the same network, open {' or '.join(elsewhere)}")
        if not no_browser:  # A text browser would not return.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
        server.serve(listener, host, start, plugins or ())
