"""The strategies that could play a ruleset, and the ruleset as each would play it."""

import itertools
from collections.abc import Collection, Mapping
from typing import Any

import attrs

from lrc_core.ruleset.answerers import GOOD, USUAL
from lrc_core.ruleset.load import load_ruleset, with_definitions
from lrc_core.ruleset.model import (
    Ruleset,
    definitions_of,
    layers_of,
    plugins_of,
    rules_of,
    seats_playing,
    strategy_classes_of,
    table_of,
)
from lrc_core.ruleset.parsing.values import fold
from lrc_core.ruleset.rules.kinds import HouseRule, RuleKind
from lrc_core.ruleset.rules.registry import STRATEGY, Registry, role_of
from lrc_core.ruleset.trial import TRIAL, SolvedTrial, Trial


def own_strategies(ruleset: Ruleset) -> list[str]:
    """Those that the ruleset defines, names or was given as plugins, but for the built-in ones."""
    names = [
        *(definition.name for definition in definitions_of(ruleset) if definition.is_strategy),
        *(kind.name for kind in plugins_of(ruleset) if role_of(kind.cls) is STRATEGY),
        *(strategy.kind.name for strategy in strategy_classes_of(ruleset)),
    ]
    return list({fold(name): name for name in names}.values())


def other_strategies(ruleset: Ruleset) -> list[str]:
    """The installed ones that are not its own, and that no rule of its hides."""
    taken = [*own_strategies(ruleset), *(rule.kind.name for rule in rules_of(ruleset))]
    return [name for name in Registry().names(STRATEGY) if fold(name) not in map(fold, taken)]


def for_every_seat(ruleset: Ruleset, strategy: str) -> dict[str, str]:
    """Settings that also replace any key for one seat, which would win over `strategies` alone."""
    seats = (key for key in layers_of(ruleset).merged().keys if key.startswith("strategies."))
    return dict.fromkeys(["strategies", *seats], strategy)


def played_by(ruleset: Ruleset, strategy: str) -> Ruleset:
    return load_ruleset(ruleset, settings=for_every_seat(ruleset, strategy))


def with_seat(ruleset: Ruleset, seat: int, strategy: str) -> Ruleset:
    return with_seats(ruleset, [seat], strategy)


def with_seats(ruleset: Ruleset, seats: Collection[int], strategy: str) -> Ruleset:
    """The other seats keep their strategies. `seats` count from 0."""
    if len(seats) == table_of(ruleset).players:
        return played_by(ruleset, strategy)
    return load_ruleset(ruleset, settings={f"strategies.{seat + 1}": strategy for seat in seats})


def name_for_tips(ruleset: Ruleset) -> str:
    """`good`, unless something else has that name here."""
    own = [*layers_of(ruleset).merged().definitions, *(r.kind.name for r in rules_of(ruleset))]
    taken = set(map(fold, (*own, *own_strategies(ruleset), *other_strategies(ruleset))))
    names = itertools.chain([GOOD, "tips"], (f"tips_{n}" for n in itertools.count(2)))
    return next(name for name in names if name not in taken)


def with_tips(ruleset: Ruleset, definition: Mapping[str, Any]) -> tuple[Ruleset, str]:
    """The ruleset with this strategy defined, and the name that it is given."""
    name = name_for_tips(ruleset)
    return with_definitions(ruleset, {name: definition}), name


def with_good(ruleset: Ruleset, tips: Mapping[str, Any] | None) -> Ruleset:
    """The seats that wait for `good` get this definition of it or, with none, play as usual."""
    if tips:
        return with_definitions(ruleset, {GOOD: tips})
    return with_seats(ruleset, seats_playing(ruleset, GOOD), USUAL)


def on_trial(ruleset: Ruleset, exact: bool) -> Ruleset:
    """In each game, only one seat plays the ruleset's strategy. Its figures come as seat 1's."""
    trial = HouseRule(RuleKind(TRIAL, SolvedTrial if exact else Trial), {})
    return attrs.evolve(ruleset, rules=(trial, *rules_of(ruleset)))
