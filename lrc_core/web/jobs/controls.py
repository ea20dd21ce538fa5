"""The controls for a ruleset, made from what its keys and rules say of themselves."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

import attrs
import yaml

from lrc_core.engine.errors import InputError
from lrc_core.language.definition import OPTION_IN_BRACES
from lrc_core.report.text.rules import summary
from lrc_core.ruleset.answerers import GOOD
from lrc_core.ruleset.definitions import as_data, settings
from lrc_core.ruleset.keys import KEYS
from lrc_core.ruleset.model import Ruleset, definitions_of, layers_of, rules_of, table_of
from lrc_core.ruleset.parsing.converters import converter_for
from lrc_core.ruleset.parsing.nodes import plain
from lrc_core.ruleset.parsing.values import fold
from lrc_core.ruleset.rules.kinds import DefinedKind
from lrc_core.ruleset.rules.options import options_of
from lrc_core.ruleset.rules.registry import STRATEGY, Registry
from lrc_core.web.jobs.editing import DEFINE, KeyPath

NEW_DEFINITION = f"/{DEFINE}"  # The `control_id` under which one is added.
_AT_FIRST = ("players", "tokens")
_LATER = ("dice", "pot", "faces", "first", "min_players", "direction", "strategies", "max_turns")
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")


@attrs.frozen
class Control:
    """A key or an option. `value` is as it would be typed here, with no brackets around it."""

    path: KeyPath
    value: str
    help: str
    choices: tuple[str, ...] = ()
    kinds: frozenset[str] = frozenset()  # The JSON types that it takes.

    def as_yaml(self, typed: str) -> str:
        """What was typed, with any brackets that it needs."""
        if not typed:
            return "null"
        if typed.startswith(("[", "{")) or _THOUSANDS.fullmatch(typed):
            return typed
        if "object" in self.kinds and ":" in typed:
            return f"{{{typed}}}"
        items = [item.strip() for item in typed.split("," if "," in typed else None)]
        if "array" in self.kinds and (len(items) > 1 or self.kinds <= {"array", "object"}):
            return f"[{', '.join(map(_as_item, filter(None, items)))}]"
        return typed


@attrs.frozen
class Switch:
    path: KeyPath
    value: bool
    help: str
    options: tuple[Control, ...] = ()


@attrs.frozen
class Panel:
    """All the controls of one ruleset. The browser knows each by its `control_id`."""

    table: tuple[Control, ...]
    switches: tuple[Switch, ...]

    @classmethod
    def of(cls, ruleset: Ruleset, registry: Registry) -> "Panel":
        switches = sorted(_switches(ruleset, registry), key=lambda switch: not switch.value)
        return cls(tuple(_of_the_table(ruleset, registry)), tuple(switches))

    def by_id(self) -> dict[str, Control | Switch]:
        options = (option for switch in self.switches for option in switch.options)
        parts: list[Control | Switch] = [*self.table, *self.switches, *options]
        return {control_id(part.path): part for part in parts}

    def for_the_browser(self) -> dict[str, Any]:
        switches = [{**_named(one), "options": list(_hinted(one))} for one in self.switches]
        return {
            "fields": list(map(_field, self.table)),
            "switches": switches,
            "values": {name: part.value for name, part in self.by_id().items()},
        }


def control_id(path: KeyPath) -> str:
    return f"{path.rule}/{path.key}"


def as_typed(value: Any) -> str:
    if isinstance(value, list | dict):
        is_flat = len(value) > 1 and not re.search(r"[\[{'\"]", _flow(value)[1:])
        return _flow(value)[1:-1] if is_flat else _flow(value)
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _named(part: Control | Switch) -> dict[str, Any]:
    label = (part.path.key or part.path.rule).replace("_", " ").capitalize()
    return {"id": control_id(part.path), "label": label, "help": part.help}


def _field(control: Control) -> dict[str, Any]:
    return {
        **_named(control),
        "choices": control.choices,
        "steps": "integer" in control.kinds,
        "optional": "null" in control.kinds,
        "first": control.path.key in _AT_FIRST,
        "wide": bool(control.choices) or control.path.key == "faces" or len(control.value) > 8,
    }


def _hinted(rule: Switch) -> Iterator[dict[str, Any]]:
    """A sentence that explains several options is shown once, under the last of them."""
    for place, option in enumerate(rule.options, 1):
        elsewhere = [rule.help, *(later.help for later in rule.options[place:])]
        is_shown = {option.help, re.sub("[“”]", "", option.help)}.isdisjoint(elsewhere)
        yield {**_field(option), "hint": option.help if is_shown else None}


def _of_the_table(ruleset: Ruleset, registry: Registry) -> Iterator[Control]:
    values = ruleset.to_dict()
    for name in (*_AT_FIRST, *_LATER):
        key, path = KEYS[name], _path(ruleset, name)
        schema = converter_for(key.type).schema
        control = _control(path, values.get(name, key.default), key.help, schema)
        if name == "strategies":
            own = [one.name for one in definitions_of(ruleset) if one.is_strategy]
            known = (*STRATEGY.built_in, GOOD, *registry.names(STRATEGY), *own)
            control = attrs.evolve(control, choices=tuple(dict.fromkeys(known)))
        yield control


def _switches(ruleset: Ruleset, registry: Registry) -> Iterator[Switch]:
    """The ruleset's own rules, and then every installed one that works."""
    in_play = {fold(rule.kind.name): rule for rule in rules_of(ruleset)}
    defined = layers_of(ruleset).merged().definitions
    strategies = {fold(one.name) for one in definitions_of(ruleset) if one.is_strategy}
    for folded, (typed, _) in defined.items():
        rule, path = in_play.get(folded), _path(ruleset, "", typed.text)
        if rule and isinstance(rule.kind, DefinedKind):
            options = tuple(_own_options(ruleset, typed.text, rule.kind))
            yield Switch(path, True, summary(rule.kind.cls), options)
        elif folded not in strategies:
            yield Switch(path, False, "Defined in this ruleset.")
    for name in registry.names():
        if fold(name) not in defined:
            with contextlib.suppress(InputError):
                rule = in_play.get(fold(name))
                cls = (rule.kind if rule else registry.load(name)).cls
                options = tuple(_options(ruleset, name, cls, rule.options if rule else {}))
                about = summary(cls).replace("`", "")
                yield Switch(_path(ruleset, "", name), rule is not None, about, options)


def _options(ruleset: Ruleset, rule: str, cls: type, values: Any) -> Iterator[Control]:
    sentences = re.split(r"(?<=\.) (?=[A-Z`])", " ".join((cls.__doc__ or "").split()))
    for option in options_of(cls):
        value = values.get(option.name, "" if option.default is attrs.NOTHING else option.default)
        said = next((one for one in sentences if f"`{option.name}`" in one), option.type_text)
        about = re.sub(r"`(\w+)`", _in_words, said[:1].upper() + said[1:]).replace("`", "")
        path = _path(ruleset, option.name, rule)
        yield _control(path, plain(value), about, option.converter.schema)


def _own_options(ruleset: Ruleset, rule: str, kind: DefinedKind) -> Iterator[Control]:
    """Each is explained by the sentence of `says` that names it, or else by a line that uses it."""
    data = as_data(kind.definition)
    says = re.split(r"(?<=\.) ", data.pop("says", ""))
    data.pop("options", None)
    lines = yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=10**9).splitlines()
    for option, value in settings(kind.definition).items():
        said = [OPTION_IN_BRACES.sub(_in_words, one) for one in says if f"{{{option}}}" in one]
        said += [one.lstrip(" -") for one in lines if re.search(rf"\b{re.escape(option)}\b", one)]
        about = next(iter(said), "The rule does not use it.")
        yield Control(_path(ruleset, option, rule), str(value), about, kinds=frozenset({"integer"}))


def _in_words(name: re.Match[str]) -> str:
    return f"“{name[1].replace('_', ' ')}”"


def _control(path: KeyPath, value: Any, about: str, schema: dict[str, Any]) -> Control:
    forms = list(_alternatives(schema))
    single = [form for form in forms if form.get("type") != "array"]
    choices: list[Any] = []
    if all("enum" in form or form.get("type") == "null" for form in single):
        choices = [choice for form in single for choice in form.get("enum", [None])]
    if any(choice is True for choice in choices):
        choices = [choice for choice in choices if not isinstance(choice, str)]
    kinds = frozenset(str(form.get("type")) for form in forms)
    return Control(path, as_typed(value), about, tuple(map(as_typed, choices)), kinds)


def _alternatives(schema: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "anyOf" not in schema:
        yield schema
    for alternative in schema.get("anyOf", ()):
        yield from _alternatives(alternative)


def _as_item(typed: str) -> str:
    return typed if re.fullmatch(r"[\w ]+", typed) else _flow([typed])[1:-1]


def _flow(value: list[Any] | dict[Any, Any]) -> str:
    text = yaml.safe_dump(
        value, default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**9
    )
    return text.strip()


def _path(ruleset: Ruleset, key: str, rule: str = "") -> KeyPath:
    layers = layers_of(ruleset).layers
    # Each file's top level has a name, and then come its entries.
    own = max(n for n, layer in enumerate(layers) if "name" in layer.keys and not layer.tables)
    entries = [layer for layer in layers[own:] if layer.tables]
    for index, layer in enumerate(entries):
        decides = fold(rule) in layer.rules if rule else key in layer.keys
        if decides and table_of(ruleset).players in (layer.tables or ()):
            return KeyPath(key, rule, index)
    return KeyPath(key, rule)
