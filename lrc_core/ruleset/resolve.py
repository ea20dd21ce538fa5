"""From layers to a ruleset, with every mistake in it reported at once."""

import contextlib

import attrs

from lrc_core.engine.classic import FACES
from lrc_core.engine.errors import InputError, RuleError
from lrc_core.engine.rulebook import SetupError, faces_known_to
from lrc_core.language.definition import Definition
from lrc_core.ruleset.compiling import (
    compile_definitions,
    read_definitions,
    with_their_faces,
)
from lrc_core.ruleset.definitions import settings
from lrc_core.ruleset.key_reader import KeyReader
from lrc_core.ruleset.keys import KEYS, STRUCTURE, key_named
from lrc_core.ruleset.layer import Layer
from lrc_core.ruleset.layers import Layers
from lrc_core.ruleset.model import (
    Ruleset,
    has_auto_turns,
    rulebook_of,
    rules_of,
    strategies_of,
    table_of,
)
from lrc_core.ruleset.parsing.converters import Context
from lrc_core.ruleset.parsing.limits import MOST_TURNS
from lrc_core.ruleset.parsing.mistakes import Mistake, Mistakes, Place, RulesetError, shown
from lrc_core.ruleset.parsing.nodes import Scalar
from lrc_core.ruleset.parsing.values import fold, nearest
from lrc_core.ruleset.rules.kinds import HouseRule, Mention, RuleKind
from lrc_core.ruleset.rules.options import configure, options_of
from lrc_core.ruleset.rules.registry import Registry
from lrc_core.ruleset.strategies import StrategyLoader

_Active = list[tuple[RuleKind, Mention]]


def resolve(layers: Layers, registry: Registry, mistakes: Mistakes) -> Ruleset:
    merged = layers.merged()
    active = _load_rules(merged, registry, mistakes)
    definitions = read_definitions(merged, mistakes)
    for key in merged.unknown_keys:
        mistakes.add(key.place, _unknown_key(key, active, definitions, registry))
    in_play = [kind.name for kind, _ in active]
    defined = {fold(definition.name): definition for definition in definitions}
    strategies = StrategyLoader(registry, merged.bundled_strategies, in_play, defined)
    faces = with_their_faces(*_declared_faces(merged, active), definitions)
    reader = KeyReader(merged.keys, Context(faces=faces, load_strategy=strategies.load), mistakes)
    ruleset = _read(reader, active)
    # A rule that a setting has turned off may be the one that a strategy answers.
    are_on = all(mention.on or mention.name.place.file for mention in merged.rules.values())
    compiled = compile_definitions(definitions, rules_of(ruleset), are_on, reader.context, mistakes)
    rules = [
        *rules_of(ruleset),
        *(r for name, r in compiled.items() if not defined[name].is_strategy),
    ]
    ruleset = attrs.evolve(
        ruleset,
        rules=_in_order(rules, merged),
        strategy_classes=strategies.classes(strategies_of(ruleset), compiled),
        definitions=tuple(definitions),
    )
    if "faces" not in reader.failed and len(compiled) == len(definitions):
        ruleset = _set_up(ruleset, merged, mistakes)
    mistakes.raise_any()
    return attrs.evolve(ruleset, layers=layers, plugins=registry.plugins)


def check_by_players(layers: Layers, registry: Registry, mistakes: Mistakes) -> None:
    """Add the mistakes that each entry of `by_players` would bring to a table that it fits."""
    reported = set(mistakes.found)
    for entry in layers.layers:
        others = [layer for layer in layers.layers if layer is not entry]
        # A second size shows up a list that has one value for each seat.
        for players in (entry.tables or ())[:2]:
            found = _mistakes_with(players, layers.layers, registry)
            anyway = _mistakes_with(players, others, registry) if found else []
            for mistake in found:
                if mistake not in reported and mistake not in anyway:
                    reported.add(mistake)
                    cause = f"with {players} players: {mistake.cause}"
                    mistakes.add(mistake.place, cause, mistake.pointer)


def _mistakes_with(players: int, layers: list[Layer], registry: Registry) -> list[Mistake]:
    seated = Layer({"players": Scalar(Place(), str(players))})
    mistakes = Mistakes()
    with contextlib.suppress(RulesetError, RuleError):
        resolve(Layers([*layers, seated]), registry, mistakes)
    return mistakes.found


def _load_rules(merged: Layer, registry: Registry, mistakes: Mistakes) -> _Active:
    active: _Active = []
    known = set(map(fold, registry.names())) if merged.rules else set()
    for folded, mention in merged.rules.items():
        typed, place = mention.name.text, mention.name.place
        if folded in merged.definitions:
            continue
        is_unknown = folded not in known and mention.bundled is None
        if is_unknown and (advice := _misplaced(typed, place, active) or _listed(typed)):
            mistakes.add(place, f"there is no rule {shown(typed)}. {advice}")
        elif mention.on or folded not in known:
            try:
                active.append((registry.load(typed, bundled=mention.bundled), mention))
            except InputError as error:
                for cause in str(error).split("\n"):
                    mistakes.add(place, cause)
    return active


def _in_order(rules: list[HouseRule], merged: Layer) -> tuple[HouseRule, ...]:
    """A defined rule comes last unless it is listed. Setting an option does not move it."""
    placed = [n for n, m in merged.rules.items() if m.listed or n not in merged.definitions]
    order = {name: at for at, name in enumerate(dict.fromkeys([*placed, *merged.definitions]))}
    return tuple(sorted(rules, key=lambda rule: order[fold(rule.kind.name)]))


def _read(reader: KeyReader, active: _Active) -> Ruleset:
    ruleset = reader.read()
    rules: list[HouseRule] = []
    for kind, mention in active:
        with reader.mistakes.gathering():
            rules.append(configure(kind, mention, reader.context, reader.mistakes))
            continue
        # Its defaults stand in, so that its faces are not reported as mistakes too.
        with contextlib.suppress(RulesetError):
            rules.append(configure(kind, Mention(mention.name), reader.context, Mistakes()))
    return attrs.evolve(ruleset, rules=tuple(rules))


def _declared_faces(merged: Layer, active: _Active) -> tuple[list[str], list[str]]:
    """The faces that the rules know, and those that can come up.

    They need a table to say, so this is a rehearsal.
    """
    faces, sides = list(FACES), list[str]()
    with contextlib.suppress(RulesetError):
        ruleset = _read(KeyReader(merged.keys, Context(), Mistakes()), active)
        sides += table_of(ruleset).faces
        for rule in rules_of(ruleset):
            known, shown_by_it = faces_known_to(rule.build(), rule.kind.name, table_of(ruleset))
            faces, sides = faces + known, sides + shown_by_it
    return faces, sides


def _set_up(ruleset: Ruleset, merged: Layer, mistakes: Mistakes) -> Ruleset:
    """Let the rules refuse the table, and give `max_turns: auto` room for the games they expect."""
    games = 1
    try:
        games = rulebook_of(ruleset).games
    except SetupError as error:
        places = {name: mention.name.place for name, mention in merged.rules.items()}
        places |= {name: typed.place for name, (typed, _) in merged.definitions.items()}
        places |= {key: node.place for key, node in merged.keys.items()}
        for subject, problem in error.problems:
            mistakes.add(places.get(fold(subject), Place()), f"{subject}: {problem}")
    except RuleError:
        if not mistakes.found:  # Otherwise it may have tripped on a stand-in value.
            raise
    if not has_auto_turns(ruleset):
        return ruleset
    max_turns = min(table_of(ruleset).max_turns * games, MOST_TURNS)
    return attrs.evolve(ruleset, table=attrs.evolve(table_of(ruleset), max_turns=max_turns))


def _unknown_key(
    key: Scalar, active: _Active, defined: list[Definition], registry: Registry
) -> str:
    typed, place = key.text, key.place
    rules = [*registry.names(), *(definition.name for definition in defined)]
    owners = [d.name for d in defined if fold(typed) in map(fold, settings(d))]
    if owners:
        advice = f"It is an option: give it to its rule, as {owners[0]}.{typed}."
    elif fold(typed) not in map(fold, rules):
        names = [*KEYS, *STRUCTURE] if place.file else [*KEYS, *rules]
        advice = _misplaced(typed, place, active) or nearest(typed, names)
    elif place.file:
        advice = "It is a rule: list it, indented, under 'rules:'."
    else:
        advice = f"It is a rule: turn it on or off, or set {typed}.OPTION, or list it in 'rules'."
    return f"there is no key {shown(typed)}. {advice}"


def _listed(typed: str) -> str | None:
    """Advice for a list that YAML has read as one name."""
    if typed.startswith(("\u2013", "\u2014", "•")):
        return f"Start each line with a plain dash, -, in place of the {typed[0]}."
    return f"Put a list in brackets: {shown(f'[{typed}]')}." if "," in typed else None


def _misplaced(typed: str, place: Place, active: _Active) -> str | None:
    """Advice for a name that is known, but belongs somewhere else."""
    for kind, _ in reversed(active):
        for option in options_of(kind.cls):
            if fold(option.name) == fold(typed):
                fix = "indent it under" if place.file else "give it to"
                return f"It is an option: {fix} its rule, as {kind.name}.{option.name}."
    if key_named(typed):
        return "It is a key: move it out of 'rules', with no indentation."
    return None
