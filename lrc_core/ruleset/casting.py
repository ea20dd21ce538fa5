"""The strategies that could play a ruleset, and the ruleset as each would play it."""

import attrs

from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import (
    Ruleset,
    definitions_of,
    layers_of,
    plugins_of,
    rules_of,
    strategy_classes_of,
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
    """The other seats keep their strategies. `seat` counts from 0."""
    return load_ruleset(ruleset, settings={f"strategies.{seat + 1}": strategy})


def on_trial(ruleset: Ruleset, exact: bool) -> Ruleset:
    """In each game, only one seat plays the ruleset's strategy. Its figures come as seat 1's."""
    trial = HouseRule(RuleKind(TRIAL, SolvedTrial if exact else Trial), {})
    return attrs.evolve(ruleset, rules=(trial, *rules_of(ruleset)))
