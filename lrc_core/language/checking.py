"""From a definition to checked clauses, with every mistake in it reported at once."""

import re
from collections.abc import Iterator

import attrs

from lrc_core.language.check_actions import check_action, memory_named, parsed
from lrc_core.language.check_values import (
    CONDITION,
    GROUP,
    NUMBER,
    PLAYER,
    RESERVED,
    UNKNOWN,
    ValueChecker,
)
from lrc_core.language.definition import (
    MOST_ACTIONS,
    OPTION_IN_BRACES,
    Definition,
    DefinitionError,
    Mistake,
    Part,
    Surroundings,
    Text,
    nearest,
)
from lrc_core.language.terms import Clause, Kind, Term
from lrc_core.language.words import MOMENTS


def check(definition: Definition, surroundings: Surroundings) -> tuple[Clause, ...]:
    """Raises DefinitionError."""
    options = {name.text.casefold(): value for name, value in definition.options}
    mistakes = list(_check_options(definition))
    actions = [text for part in definition.parts for text in (*part.do, *part.otherwise)]
    if len(actions) > MOST_ACTIONS:
        cause = f"a definition may have at most {MOST_ACTIONS} actions."
        raise DefinitionError(_all_of(actions[MOST_ACTIONS], cause))
    checker = ValueChecker(surroundings, options, {}, mistakes, Text(""))
    if definition.is_strategy:
        clauses = tuple(_answer(checker, part) for part in definition.parts)
    else:
        _find_memories(attrs.evolve(checker, mistakes=[]), actions)
        clauses = tuple(_clause(checker, part) for part in definition.parts)
    if mistakes or not all(clause.moment for clause in clauses):
        raise DefinitionError(*mistakes)
    return clauses


def _check_options(definition: Definition) -> Iterator[Mistake]:
    names = [name.text.casefold() for name, _ in definition.options]
    for name, _ in definition.options:
        if not re.fullmatch(r"[^\W\d]\w*", name.text):
            yield _all_of(name, "an option's name is one word, such as gap or top_prize.")
        elif name.text.casefold() in RESERVED:
            yield _all_of(name, f"'{name.text}' is a word of the language. Rename the option.")
    if says := definition.says:
        for found in OPTION_IN_BRACES.finditer(says.text):
            if found[1].casefold() not in names:
                advice = nearest(found[1], names) if names else "Add it under 'options'."
                yield Mistake(says, *found.span(1), f"there is no option '{found[1]}'. {advice}")


def _find_memories(checker: ValueChecker, actions: list[Text]) -> None:
    """A memory's kind is that of the first value put in it, which may be another memory's."""
    memories, stored = checker.memories, []
    for action in actions:
        phrase = parsed(checker, action.text, "action")
        if phrase is None:  # Whatever it was meant to set is not a second mistake.
            for own, name in re.findall(r"(\.?)(\w+)", action.text.casefold()):
                memories.setdefault((bool(own), name), Kind.UNKNOWN)
        elif phrase.rule in ("set", "add", "subtract"):
            memory, value = phrase.parts if phrase.rule == "set" else (phrase.parts[1], None)
            if key := memory_named(memory):
                memories[key] = Kind.UNKNOWN
                stored.append((key, value))
    for _ in stored:
        before = dict(memories)
        for key, value in stored:
            if memories[key] is Kind.UNKNOWN:
                kind = checker.value(value).kind if value else NUMBER
                memories[key] = kind if kind in (NUMBER, PLAYER, CONDITION) else Kind.UNKNOWN
        if memories == before:
            break
    if not checker.mistakes:  # Those that are set only from one another stay at 0.
        memories.update({key: NUMBER for key, kind in memories.items() if kind is Kind.UNKNOWN})


def _clause(checker: ValueChecker, part: Part) -> Clause:
    face = part.face
    moment = "face X" if face else "_".join(re.split(r"[\s_-]+", part.when.text.strip().casefold()))
    if moment in MOMENTS:
        checker = attrs.evolve(checker, moment=moment)
    elif moment:  # Whoever reads the file reports a missing one.
        cause = f"there is no moment '{part.when.text}'. {nearest(moment, MOMENTS)}"
        checker.mistakes.append(_all_of(part.when, cause))
    if moment == "game_end":
        checker = checker.binding("winners")
    return Clause(
        moment,
        checker.surroundings.faces.get(face.casefold(), face) if face else "",
        _expression(checker, part.condition, CONDITION) if part.condition else None,
        _expression(checker, part.each, GROUP) if part.each else None,
        _actions(checker.binding("each") if part.each else checker, part.do),
        _actions(checker, part.otherwise),
    )


def _answer(checker: ValueChecker, part: Part) -> Clause:
    checker = attrs.evolve(checker.binding("choices"), moment="answer")
    condition = _expression(checker, part.condition, CONDITION) if part.condition else None
    answer = _expression(checker, part.do[0], PLAYER, CONDITION, NUMBER)
    action = Term("answer", Kind.ACTION, (answer,))
    return Clause("answer", part.when.text, condition, None, (action,), ())


def _expression(checker: ValueChecker, text: Text, *kinds: Kind) -> Term:
    checker = attrs.evolve(checker, within=text)
    phrase = parsed(checker, text.text, "expression")
    return checker.expect(phrase, *kinds) if phrase else UNKNOWN


def _actions(checker: ValueChecker, texts: tuple[Text, ...]) -> tuple[Term, ...]:
    terms = []
    for text in texts:
        checker = attrs.evolve(checker, within=text)
        if phrase := parsed(checker, text.text, "action"):
            terms.append(check_action(checker, phrase))
    return tuple(terms)


def _all_of(text: Text, cause: str) -> Mistake:
    return Mistake(text, 0, len(text.text), cause)
