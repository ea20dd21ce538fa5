"""Where the server listens, and who can reach it there."""

import contextlib
import ipaddress
import socket
from collections.abc import Iterator

from lrc_core.engine.errors import InputError

PORT = 8642


def listen(host: str, port: int | None) -> socket.socket:
    """A socket on that port. With none given, on the usual one, or else on any that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with contextlib.suppress(OSError):
            return socket.create_server((host, PORT), family=family)
    try:
        return socket.create_server((host, port or 0), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        where = f"{host}, port {port}" if port else host
        raise InputError(f"cannot listen on {where}: {cause}. Change --host or --port.") from None


def url(address: str, port: int) -> str:
    """How this machine's own browser reaches the server."""
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/"


def who_can_reach(address: str, port: int) -> Iterator[str]:
    """A warning, unless it is only this machine."""
    if not (ip := ipaddress.ip_address(address)).is_loopback:
        where = url(socket.gethostname() if ip.is_unspecified else address, port)
        how = " on any of its networks" if ip.is_unspecified else " at that address"
        yield (
            f"anyone who can reach this machine{how} can use the page, at {where}. There is no "
            "password or encryption. They cannot read its files, but can keep its processors busy."
        )


def names(host: str) -> set[str]:
    """What a browser may call this machine, besides its addresses."""
    machine = socket.gethostname().lower()
    return {"localhost", host.lower(), machine, f"{machine}.local"}
