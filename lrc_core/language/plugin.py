"""A checked definition as a pluggy class, with only the hooks and arguments that it uses."""

import types
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from lrc_core import hookimpl
from lrc_core.language.expressions import ACTION, NUMBER, Clause, Expr, number, steps
from lrc_core.language.memory import keeper, recaller
from lrc_core.language.vocabulary import Action, Scope, Value, value_of
from lrc_core.language.words.dice import READING_THE_ROLL, in_hand
from lrc_core.language.words.questions import SEEING_OPTIONS
from lrc_core.language.words.steps import PASSES, in_order
from lrc_core.language.words.turns import NEXT

Hook = Callable[..., Any]

_OPENED = "has opened"  # A memory, as `NEXT` is.
# Each stage's hook, and the arguments that it always takes.
_HOOKS = {
    "setup": ("on_setup", "setup"),
    "first_player": ("first_player", "game"),
    "game_start": ("on_game_start", "game"),
    "turn_start": ("on_turn_start", "game player"),
    "dice_count": ("dice_count", "game player"),
    "skip": ("on_skip", "game player"),
    "edit_roll": ("edit_roll", "game player roll"),
    "roll": ("on_roll", "game player roll"),
    "roll_resolved": ("on_roll_resolved", "game player"),
    "token_zero": ("on_token_zero", "game player"),
    "turn_end": ("on_turn_end", "game player"),
    "last_holder": ("last_holder_wins", "game"),
    "round_end": ("on_round_end", "game"),
    "game_end": ("edit_winners", "game winners"),
    "evening_end": ("on_evening_end", "game winners"),
}
# With one of these, strategies see the dice as the rule has changed them so far. Other rules keep
# the games that they were released with, in which a strategy sees the roll that the rule was given.
_SHOWING_CHANGES = ("while", "reroll_some", "choose()")
_BETWEEN_TURNS = ("game_start", "last_holder", "round_end", "game_end", "evening_end")


def plugin_class(clauses: Sequence[Clause], description: str) -> type:
    """A class with no state and no options: the clauses already hold the options' values."""
    is_strategy = any(clause.moment == "answer" for clause in clauses)
    hooks = {"answer": _answer(clauses)} if is_strategy else dict(_hooks(clauses))
    return type("Defined", (), {"__doc__": description, "__module__": __name__, **hooks})


def opening_of(clauses: Sequence[Clause]) -> list[Clause]:
    """The parts of `game_start` up to the last that names who starts."""
    opening = [clause for clause in clauses if clause.moment == "game_start"]
    while opening and opening[-1].stage != "first_player":
        opening.pop()
    return opening


def _hooks(clauses: Sequence[Clause]) -> Iterator[tuple[str, Hook]]:
    actions: dict[str, list[Action]] = defaultdict(list)
    if _find(clauses, "again", "next"):
        # If an earlier rule named the next player, this one's wish must not wait for a later turn.
        actions["turn_start"].append(_forget_next())
        yield "next_player", _hook("game player", _next_player())
    if opening := opening_of(clauses):
        choose, catch_up = _opening(_action_of(opening))
        actions["first_player"].append(choose)
        actions["game_start"].append(catch_up)
    if any(handful.name for handful in _find(clauses, "handful")):
        dice = {die.name: die.words for die in _find(clauses, "die")}
        actions["dice_count"].append(_clear(*map(in_hand, dice)))
        yield "throw", _hook("game player dice", _throw(dice), tryfirst=True)
    if declare := _declaring_faces(clauses):
        actions["setup"].append(declare)
    if any(c.stage == "edit_roll" and c.body.find(*_SHOWING_CHANGES) for c in clauses):
        actions["edit_roll"].append(lambda scope: scope | {"shows_roll": True})
    later = [clause for clause in clauses if not any(clause is early for early in opening)]
    later = [c for c in (*later, *_keeping_the_roll(clauses)) if c.moment != "face X"]
    for stage, action in _by(later, lambda clause: clause.stage).items():
        actions[stage].append(action)
    if looping := {clause.moment for clause in clauses if clause.body.find("while")}:
        for stage in ["turn_end", *(moment for moment in _BETWEEN_TURNS if moment in looping)]:
            actions[stage].append(_clear(PASSES))
    for stage, run in actions.items():
        name, arguments = _HOOKS[stage]
        if stage == "roll_resolved" and _find(_at(later, stage), *READING_THE_ROLL):
            arguments += " roll"
        yield name, _hook(arguments, _answer_at(stage, in_order(run)))
    if faces := _at(clauses, "face X"):
        # First, so that it stands in place of another house rule's use of the face too.
        yield "resolve_face", _hook("game player face count", _resolve_face(faces), tryfirst=True)


def _hook(arguments: str, answer: Value, *, tryfirst: bool = False) -> Hook:
    """A method that takes these arguments by name, and makes them the scope."""
    names = tuple(arguments.split())

    def hook(self: object, *given: object) -> Any:
        return answer(dict(zip(names, given, strict=True)))

    # pluggy reads the names from the code of what a hook wraps.
    size = len(names) + 1
    named = (lambda: None).__code__.replace(
        co_argcount=size, co_nlocals=size, co_varnames=("self", *names)
    )
    vars(hook)["__wrapped__"] = types.FunctionType(named, globals())
    return hookimpl(tryfirst=tryfirst)(hook)


def _find(clauses: Sequence[Clause], *ops: str) -> list[Expr]:
    return [expr for clause in clauses for expr in clause.body.find(*ops)]


def _at(clauses: Sequence[Clause], moment: str) -> list[Clause]:
    return [clause for clause in clauses if clause.moment == moment]


def _action_of(clauses: Sequence[Clause]) -> Action:
    return value_of(steps(*(clause.body for clause in clauses)))


def _by(clauses: Sequence[Clause], key: Callable[[Clause], Any]) -> dict[Any, Action]:
    keys = dict.fromkeys(map(key, clauses))
    return {name: _action_of([c for c in clauses if key(c) == name]) for name in keys}


def _clear(*memories: str) -> Action:
    def clear(scope: Scope) -> Scope:
        for name in memories:
            if scope["game"].memory[name]:
                scope["game"].memory[name] = 0
        return scope

    return clear


def _answer_at(stage: str, run: Action) -> Value:
    """What the hook of this stage returns."""

    def of_the_roller(scope: Scope) -> Any:
        return run(scope | {"player": scope["game"].roller}).get("answer")

    def of_the_last_holder(scope: Scope) -> Any:
        game = scope["game"]
        holder = game.next_holder() or game.roller
        answer = run(scope | {"player": holder}).get("answer")
        if answer is not None or (holder.has_tokens and game.holders_up_to(2) == 1):
            return answer
        game.end(holder)  # Tokens have moved, and the win would go to whoever has them now.
        return True

    def of_the_evening(scope: Scope) -> None:
        if (winners := of_the_roller(scope)) is not None:
            scope["game"].crown(winners)

    if stage == "setup" or "player" in _HOOKS[stage][1]:
        return lambda scope: run(scope).get("answer")
    special = {"last_holder": of_the_last_holder, "evening_end": of_the_evening}
    return special.get(stage, of_the_roller)


def _declaring_faces(clauses: Sequence[Clause]) -> Action | None:
    required = tuple(clause.subject for clause in _at(clauses, "face X"))
    made = tuple(change.words[1] for change in _find(clauses, "change"))

    def declare(scope: Scope) -> Scope:
        for face in required:
            scope["setup"].add_face(face, required=True)
        scope["setup"].add_die(*made)
        return scope

    return declare if required or made else None


def _throw(dice: dict[str, tuple[str, ...]]) -> Value:
    kinds = tuple((name, in_hand(name), sides) for name, sides in dice.items())

    def throw(scope: Scope) -> Any:
        game, faces = scope["game"], list[str]()
        for name, memory, sides in kinds:
            if count := min(int(game.memory[memory]), scope["dice"] - len(faces)):
                game.memory[memory] = 0
                faces += game.roll(count, sides)
                dice = f"{count} {name} {'die' if count == 1 else 'dice'}"
                game.say("{p} picks up {dice}.", p=scope["player"], dice=dice)
        if faces and len(faces) < scope["dice"]:
            faces += game.roll(scope["dice"] - len(faces))
        return faces or None

    return throw


def _resolve_face(clauses: Sequence[Clause]) -> Value:
    kept = [attrs.evolve(clause, body=_kept(clause.body)) for clause in clauses]
    faces = _by(kept, lambda clause: clause.subject)

    def resolve_face(scope: Scope) -> Any:
        if scope["face"] not in faces:
            return None
        for _ in range(scope["count"]):
            faces[scope["face"]](scope)
        return True

    return resolve_face


def _answer(clauses: Sequence[Clause]) -> Hook:
    questions = _by(clauses, lambda clause: (clause.asker, clause.subject.casefold()))
    needs = {"players": ["choices"], "options": SEEING_OPTIONS, "roll": READING_THE_ROLL}
    needed = [argument for argument, ops in needs.items() if _find(clauses, *ops)]

    def answer(scope: Scope) -> Any:
        question, roll = scope["question"].casefold(), scope.get("roll")
        run = questions.get((scope["rule"], question)) or questions.get(("", question))
        return run and run(scope | {"roll": () if roll is None else roll}).get("answer")

    return _hook(" ".join(["game player question rule", *needed]), answer)


def _opening(run: Action) -> tuple[Action, Action]:
    """The parts up to the last that names a starter run as that is asked, to keep their order.

    If an earlier rule names the starter, this one is never asked, and runs them as the game starts.
    """

    def choose(scope: Scope) -> Scope:
        scope["game"].memory[_OPENED] = 1
        return run(scope)

    def catch_up(scope: Scope) -> Scope:
        if not scope["game"].memory[_OPENED]:
            run(scope)
        scope["game"].memory[_OPENED] = 0
        return scope

    return choose, catch_up


def _next_player() -> Value:
    recall, forget, is_named = recaller(NEXT), _forget_next(), NEXT.name

    def next_player(scope: Scope) -> Any:
        game = scope["game"]
        if not game.memory[is_named]:
            return None
        chosen = recall(game, None)
        forget(scope)
        if chosen.seated:
            game.say("{p} goes again." if chosen == scope["player"] else "{p} goes next.", p=chosen)
        return chosen

    return next_player


def _forget_next() -> Action:
    keep, is_named = keeper(NEXT), NEXT.name

    def forget(scope: Scope) -> Scope:
        if scope["game"].memory[is_named]:
            scope["game"].memory[is_named] = 0
            keep(scope["game"], None, None)
        return scope

    return forget


# `resolve_face` is not shown the roll, so what its parts read of the roll is kept in memories.


def _keeping_the_roll(clauses: Sequence[Clause]) -> Iterator[Clause]:
    for read in dict.fromkeys(_find(_at(clauses, "face X"), *READING_THE_ROLL)):
        for moment, value in (("roll", read), ("roll_resolved", number(0))):
            yield Clause(moment, "", Expr("set", ACTION, (_kept(read), value)))


def _kept(expr: Expr) -> Expr:
    if expr.op in READING_THE_ROLL:
        return Expr("memory", NUMBER, name=f"{expr.op} {expr.name}")
    return attrs.evolve(expr, args=tuple(map(_kept, expr.args)))
