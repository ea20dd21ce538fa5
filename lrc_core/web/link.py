"""All that a tab holds. `page/tab.js` packs it into the address, which so restores it."""

import base64
import json
import zlib
from typing import Self

import attrs
from attrs.validators import deep_iterable, deep_mapping, instance_of

from lrc_core.engine.errors import InputError

MOST_BYTES = 2_000_000  # Once unpacked.

_TEXT, _WHOLE = instance_of(str), instance_of(int)


@attrs.define(kw_only=True)
class Link:
    name: str = attrs.field(default="", validator=_TEXT)  # Empty in the gallery.
    text: str = attrs.field(default="", validator=_TEXT)
    good_text: str = attrs.field(default="", validator=_TEXT)  # The last that had no mistake.
    view: str = attrs.field(default="Odds", validator=_TEXT)
    pinned_name: str = attrs.field(default="", validator=_TEXT)
    pinned_text: str = attrs.field(default="", validator=_TEXT)
    compared_at: int = attrs.field(default=0, validator=_WHOLE)  # Players, or 0 for each its own.
    # The game at the drawn table. Seat 0 is for someone who only watches.
    seed: int = attrs.field(default=1, validator=_WHOLE)
    seat: int = attrs.field(default=0, validator=_WHOLE)
    rivals: str = attrs.field(default="", validator=_TEXT)  # A strategy, if not the ruleset's.
    turn: int = attrs.field(default=0, validator=_WHOLE)
    answers: list[int] = attrs.field(
        factory=list, validator=deep_iterable(_WHOLE, instance_of(list))
    )
    brief: dict[str, str] = attrs.field(
        factory=dict, validator=deep_mapping(_TEXT, _TEXT, instance_of(dict))
    )

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        try:
            data = base64.urlsafe_b64decode(packed + "==")
            return cls(**json.loads(zlib.decompressobj().decompress(data, MOST_BYTES)))
        except (ValueError, TypeError, RecursionError, zlib.error):
            raise InputError("This link is damaged. Was all of it copied?") from None
