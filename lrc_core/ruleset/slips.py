"""What is valid, but may not be what was meant."""

from collections.abc import Iterator
from decimal import Decimal

from lrc_core.ruleset.model import Ruleset
from lrc_core.ruleset.nodes import Scalar
from lrc_core.ruleset.values import currency_signs, fold


def dropped_signs(ruleset: Ruleset) -> Iterator[str]:
    """Amounts that were typed in one currency, and will be reported in another."""
    for rule in ruleset._rules:
        typed = ruleset._draft.rules[fold(rule.kind.name)].options
        for option, value in rule.options.items():
            _, node = typed.get(fold(option), (None, None))
            if isinstance(value, Decimal) and isinstance(node, Scalar):
                for sign in currency_signs(node.text):
                    if sign not in (unit := ruleset._rulebook().stakes.unit):
                        yield (
                            f"the {sign} in {rule.kind.name}.{option} does not set the currency, "
                            f"so sums are in {unit}. A rule's 'currency' option sets it."
                        )


def idle_plugins(ruleset: Ruleset) -> Iterator[str]:
    """Plugin files none of whose rules is in play."""
    playing = {rule.kind.file for rule in ruleset._rules}
    idle = {kind.file: kind.name for kind in reversed(ruleset._plugins) if kind.file not in playing}
    for file, name in idle.items():
        yield f"no rule in {file} is in play. To use one, name it: --rule {name}"
