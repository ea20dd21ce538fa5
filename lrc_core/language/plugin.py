"""A checked definition as a pluggy class, with only the hooks that it uses."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from lrc_core import Game, Group, Player, Roll, Setup, hookimpl
from lrc_core.language.actions import NEXT, Action, action_of, in_order
from lrc_core.language.memory import keeper, recaller
from lrc_core.language.terms import Clause, Kind, Term
from lrc_core.language.values import Scope

Hook = Callable[..., Any]

_OPENED = "has opened"  # A memory, as `NEXT` is.


def plugin_class(clauses: Sequence[Clause], description: str) -> type:
    """A class with no state and no options: the clauses already hold the options' values."""
    hooks = {name: hookimpl(hook) for name, hook in _hooks(clauses)}
    if any(clause.moment == "face X" for clause in clauses):
        # First, so that it stands in place of another house rule's use of the face too.
        hooks["resolve_face"] = hookimpl(tryfirst=True)(_resolve_face(clauses))
    return type("Defined", (), {"__doc__": description, "__module__": __name__, **hooks})


def _hooks(clauses: Sequence[Clause]) -> Iterator[tuple[str, Hook]]:
    actions: dict[str, list[Action]] = defaultdict(list)
    if any(c.find("again", "next") and c.stage != "first_player" for c in clauses):
        # If an earlier rule named the next player, this one's wish must not wait for a later turn.
        actions["turn_start"].append(_forget_next())
        yield "next_player", _next_player()
    opening = [clause for clause in clauses if clause.moment == "game_start"]
    while opening and opening[-1].stage != "first_player":
        opening.pop()
    if opening:
        choose, catch_up = _opening(action_of(opening))
        actions["first_player"].append(choose)
        actions["game_start"].append(catch_up)
    later = [clause for clause in clauses if not any(clause is early for early in opening)]
    later = [
        c for c in (*later, *_keeping_the_roll(clauses)) if c.moment not in ("face X", "answer")
    ]
    for stage, action in _by(later, lambda clause: clause.stage).items():
        actions[stage].append(action)
    for stage, steps in actions.items():
        name, hook = _HOOKS[stage]
        yield name, hook(in_order(steps))
    if any(clause.moment == "answer" for clause in clauses):
        yield "answer", _answer(clauses)
    declared = tuple(clause.subject for clause in clauses if clause.moment == "face X")
    made = tuple(term.args[2].name for clause in clauses for term in clause.find("change"))
    if declared or made:
        yield "on_setup", _on_setup(declared, made)


def _of_the_game(run: Action) -> Hook:
    def hook(self: object, game: Game) -> Any:
        return run({"game": game, "player": game.roller}).get("answer")

    return hook


def _of_a_player(run: Action) -> Hook:
    def hook(self: object, game: Game, player: Player) -> Any:
        return run({"game": game, "player": player}).get("answer")

    return hook


def _of_a_roll(run: Action) -> Hook:
    def hook(self: object, game: Game, player: Player, roll: Roll) -> Any:
        return run({"game": game, "player": player, "roll": roll}).get("answer")

    return hook


def _of_the_last_holder(run: Action) -> Hook:
    def hook(self: object, game: Game) -> Any:
        holder = game.next_holder() or game.roller
        answer = run({"game": game, "player": holder}).get("answer")
        if answer is not None or (holder.has_tokens and game.holders_up_to(2) == 1):
            return answer
        game.end(holder)  # Tokens have moved, and the win would go to whoever has them now.
        return True

    return hook


def _of_the_winners(run: Action) -> Hook:
    def hook(self: object, game: Game, winners: list[Player]) -> Any:
        return run({"game": game, "player": game.roller, "winners": winners}).get("answer")

    return hook


_HOOKS: dict[str, tuple[str, Callable[[Action], Hook]]] = {
    "first_player": ("first_player", _of_the_game),
    "game_start": ("on_game_start", _of_the_game),
    "turn_start": ("on_turn_start", _of_a_player),
    "dice_count": ("dice_count", _of_a_player),
    "skip": ("on_skip", _of_a_player),
    "edit_roll": ("edit_roll", _of_a_roll),
    "roll": ("on_roll", _of_a_roll),
    "roll_resolved": ("on_roll_resolved", _of_a_roll),
    "token_zero": ("on_token_zero", _of_a_player),
    "turn_end": ("on_turn_end", _of_a_player),
    "last_holder": ("last_holder_wins", _of_the_last_holder),
    "round_end": ("on_round_end", _of_the_game),
    "game_end": ("edit_winners", _of_the_winners),
}


def _on_setup(declared: tuple[str, ...], made: tuple[str, ...]) -> Hook:
    def on_setup(self: object, setup: Setup) -> None:
        for face in declared:
            setup.add_face(face, required=True)
        if not set(made) <= set(setup.faces):
            setup.replace_die(*setup.faces, *made)

    return on_setup


def _by(clauses: Sequence[Clause], key: Callable[[Clause], str]) -> dict[str, Action]:
    keys = dict.fromkeys(map(key, clauses))
    return {name: action_of([c for c in clauses if key(c) == name]) for name in keys}


def _resolve_face(clauses: Sequence[Clause]) -> Hook:
    faces = _by([_from_memory(c) for c in clauses if c.moment == "face X"], lambda c: c.subject)

    def resolve_face(self: object, game: Game, player: Player, face: str, count: int) -> Any:
        if face not in faces:
            return None
        for _ in range(count):
            faces[face]({"game": game, "player": player})
        return True

    return resolve_face


def _answer(clauses: Sequence[Clause]) -> Hook:
    questions = _by(clauses, lambda clause: clause.subject.casefold())

    def answer(
        self: object, game: Game, player: Player, question: str, players: Group, roll: Roll | None
    ) -> Any:
        if question.casefold() not in questions:
            return None
        dice = () if roll is None else roll
        scope = {"game": game, "player": player, "choices": players, "roll": dice}
        return questions[question.casefold()](scope).get("answer")

    return answer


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


def _next_player() -> Hook:
    recall, forget = recaller(NEXT, Kind.PLAYER), _forget_next()

    def next_player(self: object, game: Game, player: Player) -> Any:
        if not game.memory[NEXT]:
            return None
        chosen = recall(game, None)
        forget({"game": game})
        if chosen.seated:
            game.say("{p} goes again." if chosen == player else "{p} goes next.", p=chosen)
        return chosen

    return next_player


def _forget_next() -> Action:
    keep = keeper(NEXT, Kind.PLAYER)

    def forget(scope: Scope) -> Scope:
        if scope["game"].memory[NEXT]:
            scope["game"].memory[NEXT] = 0
            keep(scope["game"], None, None)
        return scope

    return forget


# `resolve_face` is not shown the roll, so what its parts read of the roll is kept in memories.


def _keeping_the_roll(clauses: Sequence[Clause]) -> Iterator[Clause]:
    read = (term for c in clauses if c.moment == "face X" for term in c.find("rolled"))
    for term in dict.fromkeys(read):
        for moment, op in (("roll", "set"), ("roll_resolved", "subtract")):
            action = Term(op, Kind.ACTION, (_kept(term), term))
            yield Clause(moment, "", None, None, (action,), ())


def _from_memory(clause: Clause) -> Clause:
    return attrs.evolve(
        clause,
        condition=clause.condition and _kept(clause.condition),
        each=clause.each and _kept(clause.each),
        do=tuple(map(_kept, clause.do)),
        otherwise=tuple(map(_kept, clause.otherwise)),
    )


def _kept(term: Term) -> Term:
    if term.op == "rolled":
        return Term("memory", Kind.NUMBER, name=f"rolled {term.name}")
    return attrs.evolve(term, args=tuple(map(_kept, term.args)))
