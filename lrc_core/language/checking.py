"""From a definition to checked clauses, with every flaw in it reported at once."""

import re
from collections.abc import Iterator, Sequence

import attrs

from lrc_core.language import slips
from lrc_core.language.answers import check_answers
from lrc_core.language.box import check_box, check_keep, numbered_faces, pieces_of
from lrc_core.language.checker import Checker
from lrc_core.language.definition import (
    MOST_ACTIONS,
    OPTION_IN_BRACES,
    Definition,
    DefinitionError,
    Flaw,
    Part,
    Surroundings,
    Text,
    nearest,
)
from lrc_core.language.expressions import (
    ACTION,
    CONDITION,
    GROUP,
    NUMBER,
    UNKNOWN,
    WORD,
    Asker,
    Clause,
    Expr,
    Memories,
    Remembered,
    steps,
)
from lrc_core.language.moments import ENDINGS, MOMENTS
from lrc_core.language.vocabulary import is_reserved
from lrc_core.language.words.memories import HELD, memory_named
from lrc_core.language.words.offers import distinct
from lrc_core.language.words.questions import ASKING


def check(
    definition: Definition, surroundings: Surroundings, askers: Sequence[Asker] = ()
) -> tuple[Clause, ...]:
    """Raises DefinitionError. A strategy needs the `askers`, which are the rules in play."""
    options = {name.text.casefold(): value for name, value in definition.options}
    flaws = list(_check_options(definition))
    actions = [text for part in definition.parts for text in part.actions()]
    if len(actions) > MOST_ACTIONS:
        cause = f"a definition may have at most {MOST_ACTIONS} actions."
        raise DefinitionError(Flaw.of(actions[MOST_ACTIONS], cause))
    checker = Checker(surroundings, options, pieces_of(definition), flaws)
    if definition.is_strategy:
        clauses = [
            attrs.evolve(clause, part=place)
            for place, part in enumerate(definition.parts, 1)
            for clause in check_answers(checker, part, askers)
        ]
    else:
        box = check_box(checker, definition)
        checker = attrs.evolve(checker, box={(thing.op, thing.name): thing for thing in box})
        checker = attrs.evolve(checker, memories=_memories(checker, actions))
        clauses = [_clause(checker, part) for part in definition.parts]
        box += [*numbered_faces(checker, clauses), *check_keep(checker, definition)]
        clauses[:0] = (Clause("setup", "", thing) for thing in box)
    if flaws or not all(clause.moment for clause in clauses):
        raise DefinitionError(*flaws)
    return tuple(clauses)


def _check_options(definition: Definition) -> Iterator[Flaw]:
    names = [name.text.casefold() for name, _ in definition.options]
    for name, _ in definition.options:
        if not re.fullmatch(r"[^\W\d]\w*", name.text):
            yield Flaw.of(name, "an option's name is one word, such as gap or top_prize.")
        elif is_reserved(name.text.casefold()):
            yield Flaw.of(name, f"'{name.text}' is a word of the language. Rename the option.")
    if says := definition.says:
        for found in OPTION_IN_BRACES.finditer(says.text):
            if found[1].casefold() not in names:
                advice = nearest(found[1], names) if names else "Add it under 'options'."
                yield Flaw(says, *found.span(1), f"there is no option '{found[1]}'. {advice}")


def _memories(checker: Checker, actions: list[Text]) -> Memories:
    """A memory's type is that of the first value put in it, which may be another memory's."""
    memories, stored, pieces = dict(checker.memories), [], checker.pieces()
    unknown, checker = Remembered(UNKNOWN), attrs.evolve(checker, memories=memories, flaws=[])
    for action in actions:
        phrase = checker.parsed(action.text, "action")
        if phrase is None:  # Whatever it was meant to set is not a second mistake.
            for own, name in re.findall(r"(\.?)(\w+)", action.text.casefold()):
                memories.setdefault((bool(own), name), unknown)
        elif phrase.rule in ("set", "add", "subtract"):
            memory, value = phrase.parts if phrase.rule == "set" else (phrase.parts[1], None)
            if (key := memory_named(memory)) and key[1] not in pieces:
                memories[key] = unknown
                stored.append((key, value))
    unparsed, before = len(checker.flaws), None
    while memories != before:
        before = dict(memories)
        del checker.flaws[unparsed:]
        for key, value in stored:
            given = checker.value(value) if value else Expr("", NUMBER)
            if given.type is WORD and memories[key].type in (UNKNOWN, WORD):
                memories[key] = Remembered(WORD, distinct((*memories[key].words, *given.words)))
            elif given.type in HELD and memories[key] is unknown:
                memories[key] = Remembered(given.type)
    if checker.flaws:
        return memories
    # Those that are set only from one another stay at 0.
    return {key: Remembered(NUMBER) if held is unknown else held for key, held in memories.items()}


def _clause(checker: Checker, part: Part) -> Clause:
    face, moment = part.face, part.moment
    if moment in MOMENTS:
        checker = attrs.evolve(checker, moment=moment)
    elif moment:  # Whoever reads the file reports a missing one.
        cause = f"there is no moment '{part.when.text}'. {slips.moment_meant(moment)}"
        checker.flaws.append(Flaw.of(part.when, cause))
    if moment in ENDINGS:
        checker = checker.binding("winners")
    subject = checker.surroundings.faces.get(face.casefold(), face) if face else ""
    return Clause(moment, subject, _step(checker, part))


def _step(checker: Checker, part: Part) -> Expr:
    condition = checker.line(part.condition, CONDITION) if part.condition else None
    if condition and "each" in checker.bound:
        checker = attrs.evolve(checker, for_some=True)
    body = _for_each(checker, part, part.each) if part.each else _steps(checker, part.do)
    if not condition:
        return body
    if part.repeats:
        return Expr("while", ACTION, (condition, body))
    return Expr("if", ACTION, (condition, body, _steps(checker, part.otherwise)))


def _steps(checker: Checker, items: Sequence[Text | Part]) -> Expr:
    checked = (_step(checker, i) if isinstance(i, Part) else checker.line(i, ACTION) for i in items)
    return steps(*checked)


def _for_each(checker: Checker, part: Part, group: Text) -> Expr:
    if "each" in checker.bound:
        advice = "Give it a step of its own, or use 'where', count(...) or total(...)."
        checker.flaws.append(Flaw.of(group, f"'each' cannot stand within another. {advice}"))
    members, flaws = checker.line(group, GROUP), len(checker.flaws)
    body = _steps(checker.binding("each"), part.do)
    if part.secretly and flaws == len(checker.flaws) and not _is_secret(body):
        form = 'set each.bid to each.choose("bid", 0..2), or the same with agrees or pick'
        for text in [*part.actions()][len(part.do) > 1 :][:1]:
            checker.flaws.append(
                Flaw.of(text, f"'secretly' takes one action, put to 'each': {form}.")
            )
    return Expr("secretly" if part.secretly else "each member", ACTION, (members, body))


def _is_secret(body: Expr) -> bool:
    match body.args:
        case [Expr("set", args=[Expr("memory", args=[Expr("each")]), question])]:
            is_theirs = question.op in ASKING and question.args[0].op == "each"
            return is_theirs and len(question.find(*ASKING, "draw()")) == 1
    return False
