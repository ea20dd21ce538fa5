"""The key `define`: from its YAML to definitions, and back to plain data."""

import re
from collections.abc import Container, Iterator, Mapping
from fractions import Fraction
from typing import Any

from lrc_core.language.definition import Definition, Part, Text
from lrc_core.language.moments import MOMENTS
from lrc_core.ruleset.box import BOX_SCHEMA, box_as_data, read_box
from lrc_core.ruleset.layer import Entry, by_name
from lrc_core.ruleset.parsing.converters import SWITCH_SCHEMA, Context, converter_for
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place, refusal, shown
from lrc_core.ruleset.parsing.nodes import Items, Node, Pairs, Scalar, described, is_blank
from lrc_core.ruleset.parsing.values import composed, fold, nearest

_OF_A_STEP = {
    "if": "A condition, tested once, first.",
    "while": "In place of 'if', a condition that is tested before each pass.",
    "each": "A group. 'do' runs for each member, called each.",
    "secretly": "Whether each member answers without seeing the others' answers.",
    "do": "One action or step, or a list.",
    "else": "What to do when 'if' fails.",
}
_OF_A_RULE = {"when": "The moment at which it applies.", **_OF_A_STEP}
_OF_A_STRATEGY = {
    "answers": "The question that this strategy answers.",
    "if": _OF_A_RULE["if"],
    "with": "Its answer.",
}
_OF_THE_WHOLE = ("says", "options", "parts", *BOX_SCHEMA)
_ONE_DASH = "A step's keys stand under one another, with a dash before the first alone."
_OWN_LINE = "Give each action or key a line of its own, with no [ ] or { } around them."


def read_definition(name: str, node: Node, mistakes: Mistakes) -> Definition:
    """As much of a definition as can be read. What cannot goes to `mistakes`, or is raised."""
    keys = _keys_of(node, mistakes)
    whole = {key: keys.pop(key)[1] for key in _OF_THE_WHOLE if key in keys}
    listed = [keys]
    if parts := whole.get("parts"):
        for key, _ in keys.values():
            known = key.text.casefold() in _OF_A_RULE | _OF_A_STRATEGY
            advice = "Move it into a part." if known else nearest(key.text, _OF_THE_WHOLE)
            mistakes.add(key.place, f"{shown(key.text)} cannot stand beside 'parts'. {advice}")
        if not isinstance(parts, Items) or not parts.items:
            raise refusal(parts.place, "'parts' is a list: start each part with '- when:'.")
        listed = [_keys_of(part, mistakes) for part in parts.items]
    is_strategy = "when" not in listed[0] and bool({"answers", "with"} & listed[0].keys())
    allowed = _OF_A_STRATEGY if is_strategy else _OF_A_RULE
    read = tuple(filter(None, (_part(keys, node.place, allowed, mistakes) for keys in listed)))
    box = {key: whole[key] for key in BOX_SCHEMA if key in whole}
    for thing, value in box.items() if is_strategy else ():
        mistakes.add(value.place, f"'{thing}' is for a rule. A strategy sees the asking rule's.")
    options = tuple(_options(whole["options"], mistakes)) if "options" in whole else ()
    says = None
    if "says" in whole:
        with mistakes.gathering("says"):
            said = converter_for(str).read(whole["says"], Context())
            says = Text(" ".join(composed(said).split()), whole["says"].place)
    return Definition(composed(name), read, options, says, is_strategy, **read_box(box, mistakes))


def as_data(definition: Definition) -> dict[str, Any]:
    """Plain JSON data that reads back as this definition."""
    parts = [_part_as_data(part, definition.is_strategy) for part in definition.parts]
    whole = {"says": definition.says and definition.says.text, "options": settings(definition)}
    given = {key: value for key, value in (whole | box_as_data(definition)).items() if value}
    return given | (parts[0] if len(parts) == 1 else {"parts": parts})


def settings(definition: Definition) -> dict[str, int | str]:
    return {name.text: int(n) if n.denominator == 1 else str(n) for name, n in definition.options}


def definition_schema(step: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """That of a definition, and that of a step, which must be put where `step` refers to."""
    text = {"type": ["string", "number", "boolean"]}
    one = [{"type": "string"}, {"$ref": step}]
    actions = {"anyOf": [*one, {"type": "array", "items": {"anyOf": one}, "minItems": 1}]}
    moments = [moment for moment in MOMENTS if moment != "face X"]
    when = {"anyOf": [{"enum": moments}, {"type": "string", "pattern": r"^face \S"}]}
    special = {"when": when, "do": actions, "else": actions, "secretly": SWITCH_SCHEMA}
    keys = {
        key: {**special.get(key, text), "description": meaning}
        for key, meaning in (_OF_A_RULE | _OF_A_STRATEGY).items()
    }
    closed = {
        "type": "object",
        "additionalProperties": False,
        "dependentRequired": {"secretly": ["each"], "else": ["if"]},
        "not": {"required": ["if", "while"]},
    }
    needs = [{"required": ["when", "do"]}, {"required": ["answers", "with"]}]
    part = closed | {"properties": keys, "anyOf": needs}
    whole = {
        "says": {"type": "string", "description": "The rule in your words. It may name {options}."},
        "options": converter_for(dict[str, Fraction]).schema | {"description": "Named numbers."},
        "parts": {"type": "array", "items": part, "minItems": 1},
        **BOX_SCHEMA,
    }
    return (
        closed | {"properties": whole | keys, "anyOf": [*needs, {"required": ["parts"]}]},
        closed | {"properties": {key: keys[key] for key in _OF_A_STEP}, "required": ["do"]},
    )


def _keys_of(node: Node, mistakes: Mistakes) -> dict[str, Entry]:
    if not isinstance(node, Pairs):
        cause = f"expected keys such as 'when' and 'do', indented under it, not {described(node)}."
        raise refusal(node.place, cause)
    for _, value in node.pairs:
        _refuse_split(value)
    return by_name(node.pairs, mistakes, fold)


def _part(
    keys: Mapping[str, Entry], place: Place, allowed: Mapping[str, str], mistakes: Mistakes
) -> Part | None:
    when, do = ("answers", "with") if "answers" in allowed else ("when", "do")
    items: dict[str, tuple[Text | Part, ...]] = {}
    for key, (typed, value) in keys.items():
        if key in allowed:
            items[key] = tuple(_items(key, value, mistakes))
        elif key in _OF_THE_WHOLE:
            mistakes.add(typed.place, f"'{key}' is for the whole rule. Put it beside 'parts'.")
        elif key == "when" and allowed is _OF_A_STEP:
            mistakes.add(typed.place, "a step has no 'when'. For another moment, use 'parts'.")
        elif key == "elif":
            mistakes.add(typed.place, "there is no 'elif'. Under 'else', add a step with an 'if'.")
        else:
            meant = do if key == "then" else typed.text  # By its spelling it would be 'when'.
            advice = nearest(meant, [*allowed, *(() if allowed is _OF_A_STEP else _OF_THE_WHOLE)])
            mistakes.add(typed.place, f"there is no key {shown(typed.text)} here. {advice}")
    place = next((typed.place for typed, _ in keys.values()), place)
    for key in (when, do):
        if key in allowed and key not in keys:
            advice = _ONE_DASH if allowed is _OF_A_STEP else allowed[key]
            mistakes.add(place, f"this needs the key '{key}'. {advice}")
    for key, cause in _clashes(items):
        mistakes.add(keys[key][0].place, cause)
    only = {key: found[0] for key, found in items.items() if found and isinstance(found[0], Text)}
    if do == "with" and do not in only:
        return None
    secretly = False
    if "secretly" in only:
        with mistakes.gathering("secretly"):
            secretly = converter_for(bool).read(keys["secretly"][1], Context())
    return Part(
        when=only.get(when, Text("", place)),
        do=items.get(do, ()),
        condition=only.get("if") or only.get("while"),
        each=only.get("each"),
        otherwise=items.get("else", ()),
        repeats="while" in only,
        secretly=secretly,
    )


def _clashes(keys: Container[str]) -> Iterator[tuple[str, str]]:
    if "if" in keys and "while" in keys:
        yield "while", "'while' stands in place of 'if'. Join them with 'and', or make one a step."
    elif "else" in keys and "while" in keys:
        yield "else", "'while' has no 'else'. Put what follows the loop in the next step or part."
    elif "else" in keys and "if" not in keys:
        yield "else", "'else' would never run, as there is no 'if'."
    if "secretly" in keys and "each" not in keys:
        yield "secretly", "'secretly' needs 'each', to say who is asked."


def _items(key: str, node: Node, mistakes: Mistakes) -> Iterator[Text | Part]:
    has_steps = key in ("do", "else")
    several = has_steps and isinstance(node, Items) and node.items
    with mistakes.gathering():
        for item in several or [node]:
            _refuse_split(item)
            if has_steps and isinstance(item, Pairs) and _is_step(item):
                yield from filter(
                    None, [_part(_keys_of(item, mistakes), item.place, _OF_A_STEP, mistakes)]
                )
            elif cause := _not_text(key, item):
                mistakes.add(item.place, cause)
            elif isinstance(item, Scalar):
                yield Text(composed(item.text).strip().replace("\n", " "), item.place)


def _is_step(node: Pairs) -> bool:
    """As opposed to an action that YAML has split at a colon."""
    return bool(node.pairs) and '"' not in node.pairs[0][0].text


def _not_text(key: str, node: Node) -> str | None:
    quote = "Put single quotes around the whole action."
    if isinstance(node, Pairs) and node.pairs and '"' in node.pairs[0][0].text:
        return f"YAML has split {shown(node.pairs[0][0].text + ': ...')} at its colon. {quote}"
    if not isinstance(node, Scalar):
        advice = {"if": " Join conditions with 'and'.", "when": " For several, use 'parts'."}
        return f"'{key}' expects a line of text, not {described(node)}.{advice.get(key, '')}"
    if is_blank(node) or not node.text.strip():
        return f"'{key}' has nothing after it."
    if re.match(" +#", node.after) and node.text.count('"') % 2:
        return f"a # starts a comment, which cuts {shown(node.text + node.after)} short. {quote}"
    return None


def _refuse_split(node: Node) -> None:
    if not isinstance(node, Scalar) or not node.after.startswith(","):
        return
    if node.text.count("(") > node.text.count(")") or node.text.count('"') % 2:
        cause = f"YAML has split {shown(node.text + node.after)} at its comma. {_OWN_LINE}"
        raise refusal(node.place, cause)


def _options(node: Node, mistakes: Mistakes) -> Iterator[tuple[Text, Fraction]]:
    if not isinstance(node, Pairs) and not is_blank(node):
        raise refusal(node.place, f"expected options such as {{gap: 2}}, not {described(node)}.")
    for name, value in by_name(getattr(node, "pairs", ()), mistakes, fold).values():
        number = Fraction(1)  # Stands in after a mistake, so that the option's uses are not more.
        with mistakes.gathering(name.text):
            number = converter_for(Fraction).read(value, Context())
        yield Text(composed(name.text), name.place), number


def _part_as_data(part: Part, is_strategy: bool = False) -> dict[str, Any]:
    when, do = ("answers", "with") if is_strategy else ("when", "do")
    lines = {when: part.when, "while" if part.repeats else "if": part.condition, "each": part.each}
    data: dict[str, Any] = {key: line.text for key, line in lines.items() if line and line.text}
    data |= {"secretly": True} if part.secretly else {}
    for key, items in ((do, part.do), ("else", part.otherwise)):
        if found := [_part_as_data(i) if isinstance(i, Part) else i.text for i in items]:
            data[key] = found[0] if len(found) == 1 else found
    return data
