"""Turns the annotations of a rule's options into types."""

import sys
import typing
from collections import ChainMap
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

import attrs

from lrc_core.engine.player import PerSeat
from lrc_core.engine.table import Face

# Linters move these under TYPE_CHECKING when only annotations use them.
_OPTION_TYPES = {kind.__name__: kind for kind in (Decimal, Fraction, Mapping, Sequence, PerSeat)}
_USUAL_NAMES: dict[str, object] = {**_OPTION_TYPES, "Face": Face, "Literal": typing.Literal}


def resolve_types(cls: type) -> None:
    """As `attrs.resolve_types`, but the usual types need not have been imported."""
    try:
        attrs.resolve_types(cls)
    except NameError:
        fields = attrs.fields(cls)
        written = {field.name: field.type for field in fields if field.init and field.type}
        modules = [getattr(sys.modules.get(c.__module__), "__dict__", {}) for c in cls.__mro__]
        names = dict(ChainMap(*modules, dict(vars(cls)), _USUAL_NAMES))
        options = type(cls.__name__, (), {"__annotations__": written})
        attrs.resolve_types(options, names, names, attribs=fields)
