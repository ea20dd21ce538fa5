"""Reads a ruleset after each edit: its mistakes, or else its controls and its rules in words."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from lrc_core.engine.errors import LrcError
from lrc_core.report.text.rules import table_rules
from lrc_core.ruleset.parsing.mistakes import RulesetError, spelt_out
from lrc_core.ruleset.rules.registry import Registry
from lrc_core.ruleset.warnings import ambiguities
from lrc_core.web.jobs.controls import Field, Switch, rule_switches, table_fields
from lrc_core.web.jobs.editing import Changes, edited
from lrc_core.web.jobs.variant import Variant


class Mistake(NamedTuple):
    line: int  # 0 if it has none in this text.
    cause: str


@attrs.frozen
class Reading:
    """With any mistakes, it has nothing else but the text."""

    text: str
    mistakes: tuple[Mistake, ...] = ()
    warnings: tuple[str, ...] = ()
    fields: tuple[Field, ...] = ()
    switches: tuple[Switch, ...] = ()
    rules: tuple[str, ...] = ()


def read(variant: Variant, changes: Changes) -> Iterator[Reading]:
    """The variant, once the controls' changes are written into it."""
    unwritten: list[Mistake] = []
    try:
        if changes:
            variant = attrs.evolve(variant, text=edited(variant.text, changes))
    except LrcError as error:
        unwritten += _mistakes(error, variant)
    try:
        ruleset, registry = variant.load(), Registry(variant.plugins)
        yield Reading(
            variant.text,
            warnings=(*ambiguities(ruleset), *(mistake.cause for mistake in unwritten)),
            fields=tuple(table_fields(ruleset, registry)),
            switches=tuple(rule_switches(ruleset, registry)),
            rules=tuple(table_rules(ruleset)),
        )
    except LrcError as error:
        yield Reading(variant.text, (*_mistakes(error, variant), *unwritten))


def _mistakes(error: LrcError, variant: Variant) -> Iterator[Mistake]:
    if not isinstance(error, RulesetError):
        yield Mistake(0, str(error))
        return
    for mistake in sorted(error.args, key=lambda mistake: mistake.place):
        line = mistake.place.line if mistake.place.file == variant.name else 0
        yield Mistake(line, spelt_out(mistake.cause) + mistake.pointer)
