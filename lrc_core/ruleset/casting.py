"""The strategies that could play a ruleset, and the ruleset as each would play it."""

from collections.abc import Sequence

import attrs

from lrc_core.engine.choices import TRIAL
from lrc_core.engine.trial import SolvedTrial, Trial
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, table_of
from lrc_core.ruleset.parsing.values import fold
from lrc_core.ruleset.rules.kinds import HouseRule, RuleKind
from lrc_core.ruleset.rules.registry import STRATEGY, Registry, role_of


def own_strategies(ruleset: Ruleset) -> list[str]:
    """Those that the ruleset defines, names or was given as plugins, but for the built-in ones."""
    names = [
        *(definition.name for definition in ruleset._definitions if definition.is_strategy),
        *(kind.name for kind in ruleset._plugins if role_of(kind.cls) is STRATEGY),
        *(strategy.kind.name for strategy in ruleset._strategy_classes),
    ]
    return list({fold(name): name for name in names}.values())


def other_strategies(ruleset: Ruleset) -> list[str]:
    """The installed ones that are not its own, and that no rule of its hides."""
    taken = [*own_strategies(ruleset), *(rule.kind.name for rule in ruleset._rules)]
    return [name for name in Registry().names(STRATEGY) if fold(name) not in map(fold, taken)]


def played_by(ruleset: Ruleset, strategies: str | Sequence[str]) -> Ruleset:
    """This replaces a key for one seat too, such as `strategies.2`, which a setting would not."""
    layers = ruleset._layers.copy()
    for place, layer in enumerate(layers.layers):
        keys = {key: node for key, node in layer.keys.items() if not key.startswith("strategies.")}
        layers.layers[place] = attrs.evolve(layer, keys=keys)
    return load_ruleset(attrs.evolve(ruleset, layers=layers), settings={"strategies": strategies})


def with_seat(ruleset: Ruleset, seat: int, strategy: str) -> Ruleset:
    """The other seats keep their strategies. `seat` counts from 0."""
    names = list(ruleset._strategies) * (table_of(ruleset).players // len(ruleset._strategies))
    names[seat] = strategy
    return played_by(ruleset, names)


def on_trial(ruleset: Ruleset, exact: bool) -> Ruleset:
    """In each game, only one seat plays the ruleset's strategy. Its figures come as seat 1's."""
    trial = HouseRule(RuleKind(TRIAL, SolvedTrial if exact else Trial), {})
    return attrs.evolve(ruleset, rules=(trial, *ruleset._rules))
