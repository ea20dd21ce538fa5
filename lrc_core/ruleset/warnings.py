"""What is valid, but may not be what was meant."""

from collections.abc import Iterator
from decimal import Decimal

from lrc_core.ruleset.doubts import doubts_about
from lrc_core.ruleset.model import (
    Ruleset,
    kinds_of,
    layers_of,
    plugins_of,
    rulebook_of,
    rules_of,
    table_of,
)
from lrc_core.ruleset.parsing.nodes import Pairs, Scalar
from lrc_core.ruleset.parsing.syntax import expand
from lrc_core.ruleset.parsing.values import bare, currency_signs, fold
from lrc_core.ruleset.rules.registry import STRATEGY, role_of


def ambiguities(ruleset: Ruleset) -> list[str]:
    """What the ruleset was taken to mean, where it could have meant something else."""
    return [*_dropped_signs(ruleset), *_second_center(ruleset), *doubts_about(ruleset)]


def _second_center(ruleset: Ruleset) -> Iterator[str]:
    """Printed dice show C as a star, but beside a C a star looks like a face of its own."""
    die, faces = layers_of(ruleset).merged().keys.get("faces"), table_of(ruleset).faces
    if die is None or "*" in faces:
        return
    die = expand(die)
    sides = [side for _, side in die.pairs] if isinstance(die, Pairs) else getattr(die, "items", ())
    stars = sum(bare(side.text) == "*" for side in sides if isinstance(side, Scalar))
    if 0 < stars < (centers := faces.count("C")):
        yield (
            f"the face '*' is a way to write C, so the die has {centers} C faces. A face of its "
            "own needs a name, such as star, and a rule that knows it."
        )


def _dropped_signs(ruleset: Ruleset) -> Iterator[str]:
    """Amounts that were typed in one currency, and will be reported in another."""
    mentions = layers_of(ruleset).merged().rules
    for rule in rules_of(ruleset):
        mention = mentions.get(fold(rule.kind.name))
        typed = mention.options if mention else {}
        for option, value in rule.options.items():
            _, node = typed.get(fold(option), (None, None))
            if isinstance(value, Decimal) and isinstance(node, Scalar):
                for sign in currency_signs(node.text):
                    if sign not in (unit := rulebook_of(ruleset).stakes.unit):
                        yield (
                            f"the {sign} in {rule.kind.name}.{option} does not set the currency, "
                            f"so sums are in {unit}. A rule's 'currency' option sets it."
                        )


def idle_plugins(ruleset: Ruleset) -> Iterator[str]:
    """Plugin files none of whose rules is in play."""
    playing = {kind.file for kind in kinds_of(ruleset)}
    idle = {kind.file: kind for kind in reversed(plugins_of(ruleset)) if kind.file not in playing}
    taken = {fold(rule.kind.name) for rule in rules_of(ruleset)}
    for file, kind in idle.items():
        name = kind.name
        advice = f"To use one, name it: --rule {name}"
        if role_of(kind.cls) is STRATEGY:
            advice = f"To use its strategy, name it: --set strategies={name}"
        elif fold(name) in taken:
            advice = f"This ruleset keeps its own '{name}'. To use yours: --set 'rules=[{name}]'"
        yield f"no rule in {file} is in play. {advice}"
