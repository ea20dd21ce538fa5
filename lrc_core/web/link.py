"""All that a tab holds. It lives in the tab's address, so a reload or a copied link restores it."""

import base64
import json
import zlib
from typing import Self

import attrs
from attrs.validators import deep_iterable, instance_of

from lrc_core.engine.errors import InputError

MOST_BYTES = 2_000_000  # Once unpacked.

_TEXT, _WHOLE = instance_of(str), instance_of(int)


@attrs.define(kw_only=True)
class Link:
    name: str = attrs.field(default="", validator=_TEXT)  # Empty until a ruleset is chosen.
    text: str = attrs.field(default="", validator=_TEXT)
    good_text: str = attrs.field(default="", validator=_TEXT)  # The last that had no mistake.
    pinned_name: str = attrs.field(default="", validator=_TEXT)
    pinned_text: str = attrs.field(default="", validator=_TEXT)
    view: str = attrs.field(default="Odds", validator=_TEXT)
    # The game at the drawn table. Seat 0 is for someone who only watches.
    seed: int = attrs.field(default=1, validator=_WHOLE)
    seat: int = attrs.field(default=0, validator=_WHOLE)
    turn: int = attrs.field(default=0, validator=_WHOLE)
    answers: list[int] = attrs.field(
        factory=list, validator=deep_iterable(_WHOLE, instance_of(list))
    )

    def packed(self) -> str:
        data = json.dumps(attrs.asdict(self), separators=(",", ":")).encode()
        return base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        try:
            data = base64.urlsafe_b64decode(packed + "==")
            return cls(**json.loads(zlib.decompressobj().decompress(data, MOST_BYTES)))
        except (ValueError, TypeError, RecursionError, zlib.error):
            raise InputError("This link is damaged. Was all of it copied?") from None
