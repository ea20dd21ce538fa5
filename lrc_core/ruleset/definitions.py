"""The key `define`: from its YAML to definitions, and back to plain data."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from lrc_core.language.definition import Definition, Part, Text
from lrc_core.language.words import MOMENTS
from lrc_core.ruleset.layer import Entry, by_name
from lrc_core.ruleset.parsing.converters import Context, converter_for
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place, refusal, shown
from lrc_core.ruleset.parsing.nodes import Items, Node, Pairs, Scalar, described, is_blank
from lrc_core.ruleset.parsing.values import composed, fold, nearest

_OF_A_RULE = {
    "when": "The moment at which it applies.",
    "if": "A condition, tested once, first.",
    "each": "A group. 'do' runs for each member, called each.",
    "do": "One action, or a list.",
    "else": "What to do when 'if' fails.",
}
_OF_A_STRATEGY = {
    "answers": "The question that this strategy answers.",
    "if": _OF_A_RULE["if"],
    "with": "Its answer.",
}
_OF_THE_WHOLE = ("says", "options", "parts")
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
    read = (_part(keys, node.place, is_strategy, mistakes) for keys in listed)
    options = tuple(_options(whole["options"], mistakes)) if "options" in whole else ()
    says = None
    if "says" in whole:
        with mistakes.gathering("says"):
            said = converter_for(str).read(whole["says"], Context())
            says = Text(" ".join(composed(said).split()), whole["says"].place)
    return Definition(composed(name), tuple(filter(None, read)), options, says, is_strategy)


def as_data(definition: Definition) -> dict[str, Any]:
    """Plain JSON data that reads back as this definition."""
    parts = [_part_as_data(part, definition.is_strategy) for part in definition.parts]
    whole = {"says": definition.says and definition.says.text, "options": settings(definition)}
    given = {key: value for key, value in whole.items() if value}
    return given | (parts[0] if len(parts) == 1 else {"parts": parts})


def settings(definition: Definition) -> dict[str, int | str]:
    return {name.text: int(n) if n.denominator == 1 else str(n) for name, n in definition.options}


def definition_schema() -> dict[str, Any]:
    text = {"type": ["string", "number", "boolean"]}
    actions = {"type": ["string", "array"], "items": {"type": "string"}, "minItems": 1}
    moments = [moment for moment in MOMENTS if moment != "face X"]
    when = {"anyOf": [{"enum": moments}, {"type": "string", "pattern": r"^face \S"}]}
    special: dict[str, Any] = {"when": when, "do": actions, "else": actions}
    keys = {
        key: {**special.get(key, text), "description": meaning}
        for key, meaning in (_OF_A_RULE | _OF_A_STRATEGY).items()
    }
    needs = [{"required": ["when", "do"]}, {"required": ["answers", "with"]}]
    part = {"type": "object", "properties": keys, "additionalProperties": False, "anyOf": needs}
    whole = {
        "says": {"type": "string", "description": "The rule in your words. It may name {options}."},
        "options": converter_for(dict[str, Fraction]).schema | {"description": "Named numbers."},
        "parts": {"type": "array", "items": part, "minItems": 1},
    }
    return part | {"properties": whole | keys, "anyOf": [*needs, {"required": ["parts"]}]}


def _keys_of(node: Node, mistakes: Mistakes) -> dict[str, Entry]:
    if not isinstance(node, Pairs):
        cause = f"expected keys such as 'when' and 'do', indented under it, not {described(node)}."
        raise refusal(node.place, cause)
    for _, value in node.pairs:
        _refuse_split(value)
    return by_name(node.pairs, mistakes, fold)


def _part(
    keys: Mapping[str, Entry], place: Place, is_strategy: bool, mistakes: Mistakes
) -> Part | None:
    allowed = _OF_A_STRATEGY if is_strategy else _OF_A_RULE
    when, do = ("answers", "with") if is_strategy else ("when", "do")
    texts: dict[str, tuple[Text, ...]] = {}
    for key, (typed, value) in keys.items():
        if key in allowed:
            texts[key] = tuple(_texts(key, value, mistakes))
        elif key in _OF_THE_WHOLE:
            mistakes.add(typed.place, f"'{key}' is for the whole rule. Put it beside 'parts'.")
        else:
            meant = do if key == "then" else typed.text  # By its spelling it would be 'when'.
            advice = nearest(meant, [*allowed, *_OF_THE_WHOLE])
            mistakes.add(typed.place, f"there is no key {shown(typed.text)} here. {advice}")
    place = next((typed.place for typed, _ in keys.values()), place)
    for key in (when, do):
        if key not in keys:
            mistakes.add(place, f"this needs the key '{key}'. {allowed[key]}")
    if "else" in texts and "if" not in keys:
        mistakes.add(keys["else"][0].place, "'else' would never run, as there is no 'if'.")
    only = {key: found[0] for key, found in texts.items() if found}
    moment = only.get(when, Text("", place))
    if is_strategy and do not in only:
        return None
    return Part(moment, texts.get(do, ()), only.get("if"), only.get("each"), texts.get("else", ()))


def _texts(key: str, node: Node, mistakes: Mistakes) -> Iterator[Text]:
    several = key in ("do", "else") and isinstance(node, Items) and node.items
    with mistakes.gathering():
        for item in several or [node]:
            _refuse_split(item)
            if cause := _not_text(key, item):
                mistakes.add(item.place, cause)
            elif isinstance(item, Scalar):
                yield Text(composed(item.text).strip().replace("\n", " "), item.place)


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


def _part_as_data(part: Part, is_strategy: bool) -> dict[str, Any]:
    when, do = ("answers", "with") if is_strategy else ("when", "do")
    given: dict[str, Iterable[Text | None]] = {when: [part.when], "if": [part.condition]}
    given |= {"each": [part.each], do: part.do, "else": part.otherwise}
    lines = {key: [text.text for text in texts if text] for key, texts in given.items()}
    return {key: found[0] if len(found) == 1 else found for key, found in lines.items() if found}
