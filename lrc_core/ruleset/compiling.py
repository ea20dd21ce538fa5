"""A ruleset's definitions, checked against its table and made into rules and strategies."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

import attrs

from lrc_core.engine.choices import BUILT_IN
from lrc_core.engine.rulebook import CLASSIC
from lrc_core.language import definition as language
from lrc_core.language.definition import Definition, DefinitionError, Surroundings
from lrc_core.language.questions import asked_by_class, asked_by_clauses, check_answers
from lrc_core.ruleset.definitions import read_definition, settings
from lrc_core.ruleset.keys import key_named
from lrc_core.ruleset.layer import Layer
from lrc_core.ruleset.parsing.converters import Context, converter_for
from lrc_core.ruleset.parsing.mistakes import Mistakes, Place, pointer, refusal, shown
from lrc_core.ruleset.parsing.nodes import Scalar
from lrc_core.ruleset.parsing.values import FACE_SPELLINGS, composed, fold, nearest
from lrc_core.ruleset.rules.kinds import DefinedKind, HouseRule, Mention, RuleKind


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


def with_their_faces(faces: Sequence[str], definitions: Iterable[Definition]) -> tuple[str, ...]:
    """These faces, and the new ones that the definitions declare."""
    spellings = _spellings(faces)
    for definition in definitions:
        for face in filter(None, (part.face for part in definition.parts)):
            spellings.setdefault(face.casefold(), face)
    return tuple(dict.fromkeys((*faces, *spellings.values())))


def compile_definitions(
    definitions: Iterable[Definition], context: Context, mistakes: Mistakes
) -> dict[str, HouseRule]:
    """Those that have no mistake, by their folded names."""
    surroundings = Surroundings(_spellings(context.faces or ()), context.players)
    compiled: dict[str, HouseRule] = {}
    owners: dict[str, str] = {}
    for definition in definitions:
        from lrc_core.language.checking import check  # Not for other rulesets to wait for.

        name = definition.name
        try:
            clauses = check(definition, surroundings)
        except DefinitionError as error:
            _report(name, error.args, mistakes)
            continue
        for part, clause in zip(definition.parts, clauses, strict=True):
            face = clause.subject
            if clause.moment == "face X" and owners.setdefault(face, name) != name:
                cause = f"'{owners[face]}' already says what {face} does. Make them one rule."
                mistakes.add(_place(part.when), f"{name}: {cause}")
        compiled[fold(name)] = HouseRule(DefinedKind.of(definition, clauses), settings(definition))
    return compiled


def check_questions(kinds: Sequence[RuleKind], is_all: bool, mistakes: Mistakes) -> None:
    """Refuse a strategy that could never answer. `is_all` says that no rule is missing."""
    defined = [kind for kind in kinds if isinstance(kind, DefinedKind)]
    if not (strategies := [kind for kind in defined if kind.definition.is_strategy]):
        return
    found = [asked_by_class(kind.cls) for kind in kinds if not isinstance(kind, DefinedKind)]
    found += [asked_by_clauses(kind.clauses) for kind in defined]
    asked = {question: answer for some in found for question, answer in (some or {}).items()}
    for kind in strategies:
        sure = is_all and None not in found
        _report(kind.name, check_answers(kind.definition, kind.clauses, asked, sure), mistakes)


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


def _report(name: str, found: Iterable[language.Mistake], mistakes: Mistakes) -> None:
    for mistake in found:
        shows = pointer(mistake.within.text, mistake.start, mistake.end)
        mistakes.add(_place(mistake.within), f"{name}: {mistake.cause}", shows)


def _place(text: language.Text) -> Place:
    assert isinstance(text.place, Place)
    return text.place
