"""Keeps other sites' pages from reading, driving or framing ours."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

import attrs
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from lrc_core.ruleset.parsing.limits import MOST_BYTES

_HEADERS = {
    # Vue compiles its templates in the browser, and NiceGUI starts from an inline script.
    "Content-Security-Policy": "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
}


@attrs.frozen
class Guard:
    """ASGI middleware. `names` are what this machine may be called, besides its addresses."""

    app: ASGIApp
    names: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] != "lifespan" and (cause := self._objection(Headers(scope=scope))):
            app = PlainTextResponse(cause, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "")
        if not self._is_ours(host):
            return "This server does not go by that name. Use its address, or give it as --host."
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        followed = headers.get("sec-fetch-dest") == "document"  # A link from elsewhere will do.
        if headers.get("origin", f"http://{host}") != f"http://{host}" or (
            foreign and not followed
        ):
            return "Another site's page may not use this one."
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > 2 * MOST_BYTES:
            return "That is too much to send."
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but cannot own an address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False
