"""A ruleset's definitions, checked against its table and made into rules and strategies."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

import attrs

from lrc_core.engine.table import CLASSIC
from lrc_core.language import definition as language
from lrc_core.language.definition import Definition, DefinitionError, Flaw, Surroundings
from lrc_core.language.expressions import UNKNOWN, Asker
from lrc_core.ruleset.answerers import BUILT_IN
from lrc_core.ruleset.askers import askers_of
from lrc_core.ruleset.bundled import TOOLKIT
from lrc_core.ruleset.definitions import read_definition, settings
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.layer import Layer
from lrc_core.ruleset.parsing.converters import Context, converter_for
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place, pointer, refusal, shown
from lrc_core.ruleset.parsing.nodes import Scalar
from lrc_core.ruleset.parsing.values import FACE_SPELLINGS, composed, fold, nearest
from lrc_core.ruleset.rules.kinds import DEFINED, DefinedKind, HouseRule, Mention

_SEE_THE_RULES = "`lrc rules` says what each of them asks."


def read_definitions(merged: Layer, mistakes: Mistakes) -> list[Definition]:
    """Those that are not turned off, with the options that the ruleset gives them."""
    definitions = []
    for folded, (name, node) in merged.definitions.items():
        mention = merged.rules.get(folded, Mention(name))
        if not mention.on:
            continue
        own = Mistakes()
        with mistakes.gathering(name.text):
            with own.gathering():
                _check_name(name)
                definitions.append(_configured(read_definition(name.text, node, own), mention, own))
            own.raise_any()
    return definitions


def with_their_faces(
    faces: Sequence[str], sides: Sequence[str], definitions: Sequence[Definition]
) -> tuple[str, ...]:
    """These faces, and the new ones that the definitions may declare: by a part, or as numbers."""
    spellings = _spellings(faces)
    for definition in definitions:
        own = (side.text for _, die in definition.dice for side in die)
        numbers = filter(language.WHOLE_NUMBER.fullmatch, (*sides, *own))
        for face in filter(None, (*(part.face for part in definition.parts), *numbers)):
            spellings.setdefault(face.casefold(), face)
    return tuple(dict.fromkeys((*faces, *spellings.values())))


def compile_definitions(
    definitions: Sequence[Definition],
    others: Sequence[HouseRule],
    has_all_rules: bool,
    context: Context,
    mistakes: Mistakes,
) -> dict[str, HouseRule]:
    """Those that have no mistake, by their folded names. `others` are the rules in Python."""
    if not definitions:
        return {}
    from lrc_core.language.checking import check  # Not for other rulesets to wait for.

    surroundings = Surroundings(_spellings(context.faces or ()), context.players)
    compiled: dict[str, HouseRule] = {}

    def compile_all(some: Iterable[Definition], askers: Sequence[Asker] = ()) -> None:
        for definition in some:
            try:
                kind = DefinedKind.of(definition, check(definition, surroundings, askers))
            except DefinitionError as error:
                _report(definition.name, error.args, mistakes)
            else:
                compiled[fold(kind.name)] = HouseRule(kind, settings(definition))

    rules = [definition for definition in definitions if not definition.is_strategy]
    compile_all(rules)
    _check_faces([rule for rule in rules if fold(rule.name) in compiled], surroundings, mistakes)
    if strategies := [definition for definition in definitions if definition.is_strategy]:
        in_play = [*others, *compiled.values()]
        askers, has_all_rules = askers_of(in_play), has_all_rules and not mistakes.found
        # Only play shows what the Python of others may ask.
        if has_all_rules and all(rule.kind.origin in (TOOLKIT, DEFINED) for rule in in_play):
            _check_questions(strategies, askers, mistakes)
        surroundings = attrs.evolve(
            surroundings, has_all_rules=has_all_rules and not mistakes.found
        )
        compile_all(strategies, askers)
    return compiled


def _check_questions(strategies: list[Definition], askers: list[Asker], mistakes: Mistakes) -> None:
    """Refuse a strategy that could never answer."""
    asked = [question for asker in askers for question in asker.questions.values()]
    known = [question.text for question in asked if question.type is not UNKNOWN]
    for name, part in ((one.name, part) for one in strategies for part in one.parts):
        if (typed := part.when.text).casefold() not in (q.text.casefold() for q in asked):
            advice = language.nearest(typed, known) if known else "No rule in play asks anything."
            if len(known) < len(asked):
                advice = language.nearest(typed, (q.text for q in asked), _SEE_THE_RULES)
            _report(name, [Flaw.of(part.when, f"no rule asks '{typed}'. {advice}")], mistakes)


def _check_faces(rules: Iterable[Definition], known: Surroundings, mistakes: Mistakes) -> None:
    owners: dict[str, str] = {}
    for name, part in ((rule.name, part) for rule in rules for part in rule.parts):
        face = known.faces.get(part.face.casefold(), part.face) if part.face else None
        if face and owners.setdefault(face, name) != name:
            cause = f"'{owners[face]}' already says what {face} does. Make them one rule."
            mistakes.add(_place(part.when), f"{name}: {cause}")


def _check_name(name: Scalar) -> None:
    if not re.fullmatch(r"\w[\w -]*", composed(name.text)):
        raise refusal(name.place, "a name has only letters, digits, spaces, _ and -. Rename it.")
    if key_named(name.text) or fold(name.text) in map(fold, (CLASSIC, "none", *BUILT_IN)):
        raise refusal(name.place, "this name is a key's, or is built in. Rename it.")
    if fold(name.text) in ("when", "if", "do"):
        raise refusal(name.place, "give the rule a name, and indent its keys under that.")


def _configured(definition: Definition, mention: Mention, mistakes: Mistakes) -> Definition:
    options = {fold(name.text): (name, value) for name, value in definition.options}
    if mention.malformed:
        mistakes.add(mention.malformed.place, "expected options such as {gap: 2}, on or off.")
    for folded, (name, node) in mention.options.items():
        if folded in options:
            with mistakes.gathering(name.text):
                options[folded] = options[folded][0], converter_for(Fraction).read(node, Context())
        else:
            advice = nearest(name.text, settings(definition)) if options else "It has none."
            mistakes.add(name.place, f"there is no option {shown(name.text)}. {advice}")
    return attrs.evolve(definition, options=tuple(options.values()))


def _spellings(faces: Iterable[str]) -> dict[str, str]:
    return FACE_SPELLINGS | {face.casefold(): face for face in faces}


def _report(name: str, flaws: Iterable[Flaw], mistakes: Mistakes) -> None:
    for flaw in flaws:
        shows = pointer(flaw.within.text, flaw.start, flaw.end)
        mistakes.add(_place(flaw.within), f"{name}: {flaw.cause}", shows)


def _place(text: language.Text) -> Place:
    assert isinstance(text.place, Place)
    return text.place
