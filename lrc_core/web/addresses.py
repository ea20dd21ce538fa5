"""Where the server listens, and who can reach it there."""

import contextlib
import ipaddress
import socket
from collections.abc import Iterator

import psutil

from lrc_core.engine.errors import InputError

PORT = 8642


def listen(host: str, port: int | None) -> socket.socket:
    """A socket on that port. With none given, on the usual one, or else on any that is free."""
    if port is None:
        with contextlib.suppress(OSError):
            return socket.create_server((host, PORT), family=_family(host))
    try:
        return socket.create_server((host, port or 0), family=_family(host))
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        where = f"{host}, port {port}" if port else host
        raise InputError(f"cannot listen on {where}: {cause}. Change --host or --port.") from None


def url(address: str, port: int) -> str:
    """How this machine's own browser reaches the server."""
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/"


def network_urls(address: str, port: int) -> list[str]:
    """How another machine on one of its networks does, if any can."""
    if not (ip := ipaddress.ip_address(address)).is_unspecified:
        return [] if ip.is_loopback else [url(address, port)]
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ours = (
        ipaddress.ip_address(one.address)
        for interface, found in psutil.net_if_addrs().items()
        for one in found
        if interface in up and one.family == _family(address)
    )
    return [url(str(ip), port) for ip in ours if not (ip.is_loopback or ip.is_link_local)]


def who_can_reach(address: str) -> Iterator[str]:
    """A warning, unless it is only this machine."""
    if not (ip := ipaddress.ip_address(address)).is_loopback:
        how = "on any of its networks" if ip.is_unspecified else "at that address"
        yield (
            f"anyone who can reach this machine {how} can use the page. There is no password or "
            "encryption. They cannot read its files, but can keep its processors busy."
        )


def names(host: str) -> set[str]:
    """What a browser may call this machine, besides its addresses."""
    machine = socket.gethostname().lower()
    return {"localhost", host.lower(), machine, f"{machine}.local"}


def _family(address: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in address else socket.AF_INET
