"""From a draft to a ruleset, with every mistake in it reported at once."""

import contextlib

import attrs

from lrc_core.engine.classic import FACES
from lrc_core.engine.errors import InputError, RuleError
from lrc_core.engine.plugins import listeners
from lrc_core.engine.rulebook import SetupError
from lrc_core.engine.table import Setup
from lrc_core.ruleset.draft import Draft, Mention
from lrc_core.ruleset.forms import Context
from lrc_core.ruleset.keys import KEYS, STRUCTURE, key_named
from lrc_core.ruleset.mistakes import Mistakes, Place, RulesetError, shown
from lrc_core.ruleset.model import HouseRule, RuleKind, Ruleset
from lrc_core.ruleset.options import configure, options_of
from lrc_core.ruleset.registry import Registry
from lrc_core.ruleset.seating import Seating
from lrc_core.ruleset.values import fold, nearest

_Active = list[tuple[RuleKind, Mention]]


def resolve(draft: Draft, registry: Registry, mistakes: Mistakes) -> Ruleset:
    active = _load_rules(draft, registry, mistakes)
    for stray in draft.strays:
        mistakes.add(stray.place, _unknown_key(stray.text, stray.place, active, registry))
    seating = Seating(draft.keys, Context(faces=_declared_faces(draft, active)), mistakes)
    ruleset = _read(seating, active)
    if "faces" not in seating.failed:
        _set_up(ruleset, draft, mistakes)
    mistakes.raise_any()
    return attrs.evolve(ruleset, draft=draft, plugins=registry.plugins)


def _load_rules(draft: Draft, registry: Registry, mistakes: Mistakes) -> _Active:
    active: _Active = []
    known = set(map(fold, registry.names())) if draft.rules else set()
    for folded, mention in draft.rules.items():
        typed, place = mention.name.text, mention.name.place
        if folded not in known and (advice := _misplaced(typed, place, active) or _listed(typed)):
            mistakes.add(place, f"there is no rule {shown(typed)}. {advice}")
        elif mention.on or folded not in known:
            try:
                active.append((registry.load(typed), mention))
            except InputError as error:
                for cause in str(error).split("\n"):
                    mistakes.add(place, cause)
    return active


def _read(seating: Seating, active: _Active) -> Ruleset:
    ruleset = seating.read()
    rules: list[HouseRule] = []
    for kind, mention in active:
        with seating.mistakes.gathering():
            rules.append(configure(kind, mention, seating.context, seating.mistakes))
            continue
        # Its defaults stand in, so that its faces are not reported as mistakes too.
        with contextlib.suppress(RulesetError):
            rules.append(configure(kind, Mention(mention.name), seating.context, Mistakes()))
    return attrs.evolve(ruleset, rules=tuple(rules))


def _declared_faces(draft: Draft, active: _Active) -> tuple[str, ...]:
    """The faces that the rules know. They need a table to say, so this is a rehearsal."""
    faces = list(FACES)
    with contextlib.suppress(RulesetError):
        ruleset = _read(Seating(draft.keys, Context(), Mistakes()), active)
        for rule in ruleset._rules:
            setup = Setup(ruleset._table)
            for listener in listeners({rule.kind.name: rule.build()})["on_setup"]:
                with contextlib.suppress(Exception):  # The real set-up reports it.
                    listener.function(*[setup for _ in listener.argnames])
            faces += setup._known
    return tuple(dict.fromkeys(faces))


def _set_up(ruleset: Ruleset, draft: Draft, mistakes: Mistakes) -> None:
    try:
        ruleset._rulebook()
    except SetupError as error:
        places = {name: mention.name.place for name, mention in draft.rules.items()}
        places |= {key: node.place for key, node in draft.keys.items()}
        for subject, problem in error.problems:
            mistakes.add(places.get(fold(subject), Place()), f"{subject}: {problem}")
    except RuleError:
        if not mistakes.found:  # Otherwise it may have tripped on a stand-in value.
            raise


def _unknown_key(typed: str, place: Place, active: _Active, registry: Registry) -> str:
    rules = registry.names()
    if fold(typed) not in map(fold, rules):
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
