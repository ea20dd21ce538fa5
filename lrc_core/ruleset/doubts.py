"""Warnings about a ruleset's definitions, some of which need the other rules to be seen."""

from collections.abc import Iterator, Sequence

from lrc_core.engine.plugins import hooks_of
from lrc_core.language.definition import Text
from lrc_core.ruleset.askers import texts_of
from lrc_core.ruleset.model import Ruleset, definitions_of, rules_of, strategy_classes_of
from lrc_core.ruleset.parsing.mistakes import Place, spelt_out
from lrc_core.ruleset.rules.kinds import DefinedKind, RuleKind


def doubts_about(ruleset: Ruleset) -> list[str]:
    if not definitions_of(ruleset):
        return []
    rules = [rule.kind for rule in rules_of(ruleset)]
    strategies = [strategy.kind for strategy in strategy_classes_of(ruleset)]
    warnings = []
    for kind in (*rules, *strategies):
        if isinstance(kind, DefinedKind):
            for text, cause in _doubts(kind, ruleset, rules, strategies):
                where = f"{text.place}: " if text.place not in (None, Place()) else ""
                warnings.append(spelt_out(f"{where}{kind.name}: {cause}"))
    return list(dict.fromkeys(warnings))


def _doubts(
    kind: DefinedKind, ruleset: Ruleset, rules: list[RuleKind], strategies: list[RuleKind]
) -> Iterator[tuple[Text, str]]:
    from lrc_core.language import doubts  # Not for other rulesets to wait for.

    yield from doubts.doubts(kind.clauses)
    if kind.definition.is_strategy:
        return
    # A memory may be there for a strategy alone, even one that has no seat.
    named = {word for d in definitions_of(ruleset) if d.is_strategy for word in doubts.words_of(d)}
    named |= {t for s in strategies if not isinstance(s, DefinedKind) for t in texts_of(s.cls)[0]}
    read = doubts.names_read(kind.clauses) | {(own, n) for n in named for own in (False, True)}
    yield from doubts.never_read(kind.clauses, read)
    if any("play_again" in hooks_of(rule.cls).values() for rule in rules):
        yield from doubts.never_kept(kind.clauses)
    elif parts := [part for part in kind.definition.parts if part.moment == "evening_end"]:
        yield parts[0].when, "evening_end never comes with no series. Add it: rules: [series]"
    yield from _starting_early(kind, rules[: rules.index(kind)])


def _starting_early(kind: DefinedKind, earlier: Sequence[RuleKind]) -> Iterator[tuple[Text, str]]:
    """Who starts is settled before any rule hears that the game has started."""
    from lrc_core.language.plugin import opening_of

    starts = [start for clause in kind.clauses for start in clause.body.find("starts")]
    for rule in earlier if starts else ():
        advice = f"List {kind.name} first, if that order is meant."
        is_overtaken = "on_game_start" in hooks_of(rule.cls).values()
        if isinstance(rule, DefinedKind):
            advice = "For the order in which they are written, make them parts of one rule."
            at_start = sum(clause.moment == "game_start" for clause in rule.clauses)
            is_overtaken = at_start > len(opening_of(rule.clauses))
        if is_overtaken:
            cause = f"'goes next' runs before the game_start of the earlier rule {rule.name}."
            yield starts[0].typed, f"{cause} {advice}"
        if "first_player" in hooks_of(rule.cls).values():
            cause = f"'goes next' is ignored whenever the earlier rule {rule.name} names a starter."
            yield starts[0].typed, f"{cause} To overrule it, list {kind.name} first under 'rules'."
