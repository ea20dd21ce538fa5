"""How one ruleset differs from another, by key and in plain words."""

import inspect
import itertools
import re
from collections.abc import Mapping
from typing import Any

from lrc_core.analysis.variants.by_players import runs
from lrc_core.analysis.variants.grid import as_text
from lrc_core.ruleset.keys import KEYS
from lrc_core.ruleset.model import Ruleset, rulebook_of, rules_of

_NOT_THE_GAME = ("name", "description", "min_players")
_ORDERS = {
    "players": "Seat {} players",
    "tokens": "Deal {} tokens each",
    "pot": "Start the pot with {} tokens",
    "dice": "Roll at most {} dice",
    "faces": "Give the die the faces {}",
    "direction": "Pass the dice {}",
    "first": "Start with seat {}",
    "max_turns": "Stop a game after {} turns",
    "strategies": "Make choices by the strategy {}",
}
_ORDERS_FOR_LISTS = {"players": "Seat {}", "tokens": "Deal {} tokens, in seat order"}
_IDIOMS = {
    ("dice", "unlimited"): "Roll a die for every token held",
    ("first", "random"): "Pick who starts at random",
    ("max_turns", "auto"): "Let the toolkit say when to stop a game",
}
_SINGULAR = {"tokens": "token", "dice": "die", "turns": "turn"}


def settings_in(ruleset: Ruleset) -> dict[str, Any]:
    """Each key and option by the name that `--set` takes. A rule has its definition, or True."""
    data = ruleset.to_dict()
    found = {key: data.get(key, KEYS[key].default) for key in KEYS if key not in _NOT_THE_GAME}
    for name, options in (entry for rule in data["rules"] for entry in rule.items()):
        definition = data.get("define", {}).get(name, {})
        found[name] = {key: value for key, value in definition.items() if key != "options"} or True
        found |= {f"{name}.{option}": value for option, value in options.items()}
    return found


def differences(before: Ruleset, after: Ruleset) -> dict[str, tuple[Any, Any]]:
    """The old and new value of each setting that differs. A rule that is not in play has None."""
    old, new = settings_in(before), settings_in(after)
    gone = [rule.kind.name for rule in rules_of(before) if rule.kind.name not in new]
    return {
        key: (old.get(key), new.get(key))
        for key in [*new, *gone]
        if old.get(key) != new.get(key) and (key in old or "." not in key)
    }


def changes(before: Ruleset, after: Ruleset) -> list[str]:
    """A sentence for each thing to change in one ruleset, to make it the other."""
    return changes_by_table({0: (before, after)})


def changes_by_table(tables: Mapping[int, tuple[Ruleset, Ruleset]]) -> list[str]:
    """The same for a pair at each count of players, where only numbers differ between tables."""
    found = {players: differences(*pair) for players, pair in tables.items()}
    settings = {players: settings_in(after) for players, (_, after) in tables.items()}
    first = next(iter(tables))
    for key in settings[first]:  # The options of a new rule are told with it, unless they differ.
        if len({as_text(each.get(key)) for each in settings.values()}) > 1 and "." in key:
            for players, (before, _) in tables.items():
                if key not in settings_in(before):
                    found[players][key] = None, settings[players].get(key)
    sentences = []
    for key in sorted(dict.fromkeys(itertools.chain(*found.values())), key=_place):
        values = {players: each[key] for players, each in found.items() if key in each}
        if key in KEYS or "." in key:
            sentences.append(_order(key, values, everywhere=len(values) == len(tables)))
        else:
            players, (old, new) = next(iter(values.items()))
            sentences.append(_rule(key, old, new, tables[players][1]))
    return sentences


def _place(key: str) -> int:
    return list(KEYS).index(key) if key in KEYS else len(KEYS)


def _order(key: str, values: Mapping[int, tuple[Any, Any]], everywhere: bool) -> str:
    (old, new), *others = values.values()
    if everywhere and all(pair[1] == new for pair in others):
        same_before = old is not None and all(pair[0] == old for pair in others)
        tell_old = same_before and (key, as_text(new)) not in _IDIOMS
        return _set(key, new) + (f", not {_shown(old)}." if tell_old else ".")
    spans = [
        (f"{fewest} to {most}" if most > fewest else fewest, value)
        for fewest, most, value in runs({players: new for players, (_, new) in values.items()})
    ]
    *first, last = (
        f"{_shown(value)} for {sizes}" if at else f"{_set(key, value)} for {sizes} players"
        for at, (sizes, value) in enumerate(spans)
    )
    return ", ".join([*first, f"and {last}." if first else f"{last}."])


def _set(key: str, value: Any) -> str:
    orders = _ORDERS | (_ORDERS_FOR_LISTS if isinstance(value, list) else {})
    order = orders.get(key, "Set {1} to {0}").format(_shown(value), key)
    order = re.sub(r" 1 (\w+)", lambda one: f" 1 {_SINGULAR.get(one[1], one[1])}", order)
    return _IDIOMS.get((key, as_text(value)), order)


def _shown(value: Any) -> str:
    return ", ".join(map(as_text, value)) if isinstance(value, list) else as_text(value)


def _rule(name: str, old: Any, new: Any, ruleset: Ruleset) -> str:
    if new is None:
        return f"Drop the rule {name}."
    (kind,) = (rule.kind for rule in rules_of(ruleset) if rule.kind.name == name)
    summary = (inspect.getdoc(kind.cls) or "").partition("\n\n")[0]
    says = " ".join((rulebook_of(ruleset).describe(name) or summary).split())
    verb = "Add" if old is None else "Change"
    return f"{verb} the rule {name}: {says}" if says else f"{verb} the rule {name}."
