"""Checks a strategy's part against each rule that asks its question."""

from collections.abc import Sequence

import attrs

from lrc_core.language.box import pieces_of
from lrc_core.language.checker import Checker
from lrc_core.language.definition import Definition, Flaw, Part, Text, nearest
from lrc_core.language.expressions import (
    ACTION,
    CONDITION,
    NUMBER,
    PLAYER,
    UNKNOWN,
    WORD,
    Asked,
    Asker,
    Clause,
    Expr,
    Remembered,
    steps,
)
from lrc_core.language.vocabulary import VOCABULARY
from lrc_core.language.words.offers import distinct, text
from lrc_core.language.words.questions import ASKING


def asker_of(definition: Definition, clauses: Sequence[Clause]) -> Asker:
    """A defined rule, as strategies see it."""
    exprs = [expr for clause in clauses for expr in clause.body.walk()]
    questions: dict[str, Asked] = {}
    for expr in (expr for expr in exprs if expr.op in ASKING):
        is_range = expr.op == "choose()" and expr.args[1].op == "range"
        so_far = questions.get(expr.name.casefold(), Asked(expr.name, expr.type, (), is_range))
        questions[expr.name.casefold()] = Asked(
            so_far.text,
            expr.type if expr.type is so_far.type else UNKNOWN,
            distinct((*so_far.words, *expr.words)),
            so_far.is_range and is_range,
        )
    memories = {
        (bool(e.args), e.name): Remembered(e.type, e.words) for e in exprs if e.op == "memory"
    }
    options = {name.text.casefold(): value for name, value in definition.options}
    return Asker(definition.name, questions, {**memories, **pieces_of(definition)}, options)


def check_answers(checker: Checker, part: Part, askers: Sequence[Asker]) -> list[Clause]:
    """A clause for each rule that asks, and if the part names nothing of theirs, one for any."""
    folded = part.when.text.casefold()
    asking = [asker for asker in askers if folded in asker.questions]
    anyone = Asker("", {folded: Asked(part.when.text)}, is_guessed=True)
    checked = [(asker, *_clause(checker, part, asker)) for asker in (*asking, anyone)]
    fitting = [clause for _, clause, flaws in checked if not flaws]
    wrong = [(asker, flaws) for asker, _, flaws in checked if flaws and not asker.is_guessed]
    if not fitting and not wrong and (asking or checker.surroundings.has_all_rules):
        wrong = [(checked[0][0], checked[0][2])]
    for asker, flaws in wrong:
        whose = f"when {asker.name} asks, " if len(asking) > 1 else ""
        checker.flaws.extend(attrs.evolve(flaw, cause=whose + flaw.cause) for flaw in flaws)
    return fitting or [Clause("answer", part.when.text, steps(Expr("nothing", ACTION)))]


def _clause(checker: Checker, part: Part, asker: Asker) -> tuple[Clause, list[Flaw]]:
    options = {n: value for n, value in asker.options.items() if f".{n}" not in VOCABULARY}
    own = attrs.evolve(
        checker.binding("choices"),
        moment="answer",
        memories=asker.memories,
        options={**options, **checker.options},
        flaws=[],
    )
    condition = own.line(part.condition, CONDITION) if part.condition else None
    body = steps(_answer(own, next(part.actions()), asker.questions[part.when.text.casefold()]))
    body = Expr("if", ACTION, (condition, body, steps())) if condition else body
    return Clause("answer", part.when.text, body, asker.name), own.flaws


def _answer(checker: Checker, typed: Text, question: Asked) -> Expr:
    """YAML strips the quotes from a word, so one that is on offer needs none."""
    spellings = {word.casefold(): word for word in question.words}
    if (word := spellings.get(typed.text.casefold())) is None:
        return _worked_out(checker, typed, question)
    if question.type is WORD:
        return Expr("answer from a list", ACTION, (text(word),))
    trial = attrs.evolve(checker, flaws=[])
    otherwise = _worked_out(trial, typed, question)
    if trial.flaws:
        return Expr("answer", ACTION, (text(word),))
    return Expr("answer if offered", ACTION, (otherwise,), word)


def _worked_out(checker: Checker, typed: Text, question: Asked) -> Expr:
    trial = attrs.evolve(checker, flaws=[])
    given, wanted = trial.line(typed, PLAYER, CONDITION, NUMBER, WORD), question.type
    offered = set(map(str.casefold, question.words))
    is_bare = typed.text.replace(" ", "").isalpha() and (trial.flaws or given.type is not WORD)
    is_other = given.words and offered.isdisjoint(map(str.casefold, given.words))
    if wanted is WORD and (is_bare or (given.type is WORD and is_other)):
        meant = typed.text if is_bare else given.words[0]
        cause = f"'{meant}' is not on offer for '{question.text}'."
        trial.flaws[:] = [Flaw.of(typed, f"{cause} {nearest(meant, question.words)}")]
    elif UNKNOWN not in (wanted, given.type) and given.type is not wanted:
        cause = f"this is {given.type}, but '{question.text}' is answered with {wanted}."
        trial.flaws.append(Flaw.of(typed, cause))
    checker.flaws.extend(trial.flaws)
    op = "answer from a list" if wanted in (NUMBER, WORD) else "answer"
    return Expr("answer from a range" if question.is_range else op, ACTION, (given,))
