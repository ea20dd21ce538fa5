"""Actions as closures, under the same terms as `values.py`.

Each gives the scope for the next. What the hook is to answer, if anything, is the scope's "answer".
"""

import operator
from collections.abc import Callable, Iterable, Sequence

import attrs

from lrc_core import Group
from lrc_core.language.memory import keeper
from lrc_core.language.terms import Clause, Kind, Term
from lrc_core.language.values import Scope, Value, is_whole, rounded_down, value_of

Action = Callable[[Scope], Scope]

NEXT = "next player"  # A memory. No designer's has a space in its name.
_ANSWERING = ("change", "reroll", "roll", "play_on", "wins")
_FEW_PARTS = 3


def action_of(clauses: Sequence[Clause]) -> Action:
    """The parts of one moment, in order.

    The native path learns each visit of a group's loop apart. So many parts run a few at a time in
    a loop over one player, and their paths add up where they would have multiplied.
    """
    if len(clauses) <= _FEW_PARTS + 1:
        return in_order(map(_part, clauses))
    few = (clauses[start : start + _FEW_PARTS] for start in range(0, len(clauses), _FEW_PARTS))
    batches = tuple((in_order(map(_part, some)), any(map(_answers, some))) for some in few)

    def visit(once: Group, run: Action, scope: Scope) -> Scope:
        once.each(lambda _: run(scope))
        return scope

    def in_batches(scope: Scope) -> Scope:
        roller = scope["game"].roller
        once = scope["game"].group("players").where(lambda player: player == roller)
        for run, answers in batches:
            scope = run(scope) if answers else visit(once, run, scope)
        return scope

    return in_batches


def _part(clause: Clause) -> Action:
    do, otherwise = (
        in_order(_ACTIONS[term.op](term, clause) for term in terms)
        for terms in (clause.do, clause.otherwise)
    )
    body = _for_each(clause, value_of(clause.each), do) if clause.each else do
    if clause.condition is None:
        return body
    holds = value_of(clause.condition)
    return lambda scope: body(scope) if holds(scope) else otherwise(scope)


def in_order(actions: Iterable[Action]) -> Action:
    steps = tuple(actions)

    def run(scope: Scope) -> Scope:
        for step in steps:
            scope = step(scope)
        return scope

    return steps[0] if len(steps) == 1 else run


def _for_each(clause: Clause, group: Value, do: Action) -> Action:
    def all_alike(scope: Scope) -> Scope:
        group(scope).each(lambda member: do(scope | {"each": member}))
        return scope

    def one_by_one(scope: Scope) -> Scope:
        """For actions that hand something on to the next member, which `Group.each` cannot."""
        members = list(group(scope))
        for member in members:
            scope = do(scope | {"each": member, "all": members})
        return scope

    return one_by_one if _answers(attrs.evolve(clause, otherwise=())) else all_alike


def _answers(clause: Clause) -> bool:
    """Whether it may change the scope."""
    ops = (term.op for term in (*clause.do, *clause.otherwise))
    return clause.stage == "first_player" or any(op in _ANSWERING for op in ops)


def _amount(term: Term) -> Value:
    number = rounded_down(term)
    return number if term.constant is not None else lambda scope: max(number(scope), 0)


def _move(term: Term, clause: Clause) -> Action:
    amount = None if term.args[0].op == "all" else _amount(term.args[0])
    source, target = map(value_of, term.args[1:])
    # Only the final payout brings back a player who has left.
    needs_seat = term.args[2].kind is Kind.PLAYER and clause.moment != "game_end"

    def move(scope: Scope) -> Scope:
        count = amount(scope) if amount else None
        giver, taker = source(scope), target(scope)
        if giver is None or taker is None or giver == taker or (needs_seat and not taker.seated):
            return scope
        if amount:
            scope["game"].move_up_to(giver, taker, count)
        else:
            scope["game"].move_all(giver, taker)
        return scope

    return move


def _swap(term: Term, clause: Clause) -> Action:
    first, second = map(value_of, term.args)

    def swap(scope: Scope) -> Scope:
        game, a, b = scope["game"], first(scope), second(scope)
        if a and b and a != b and a.seated and b.seated:
            game.say("{a} and {b} swap hands.", a=a, b=b)
            given, taken = a.tokens, b.tokens
            game.move(a, b, given)
            game.move(b, a, taken)
        return scope

    return swap


def _remember(term: Term, clause: Clause) -> Action:
    (memory, given), name = term.args, term.args[0].name
    owner, value = value_of(memory.args[0]) if memory.args else None, rounded_down(given)
    keep = keeper(name, memory.kind) if term.op == "set" else None
    signed = operator.neg if term.op == "subtract" else operator.pos

    def remember(scope: Scope) -> Scope:
        player = owner(scope) if owner else None
        if owner and not player:
            return scope
        if keep:
            keep(scope["game"], player, value(scope))
        else:
            (player or scope["game"]).memory.add(name, signed(value(scope)))
        return scope

    return remember


def _change(term: Term, clause: Clause) -> Action:
    amount = None if term.args[0].op == "all" else _amount(term.args[0])
    old, new = term.args[1].name, term.args[2].name

    def change(scope: Scope) -> Scope:
        shown = scope["roll"].count(old)
        changed = int(min(amount(scope), shown) if amount else shown)
        if not changed:
            return scope
        rest = [face for face in scope["roll"] if face != old]
        faces = rest + [old] * (int(shown) - changed) + [new] * changed
        return scope | {"roll": faces, "answer": faces}

    return change


def _reroll(scope: Scope) -> Scope:
    roll = scope["game"].throw(scope["player"])
    return scope | {"roll": roll, "answer": roll}


def _reverse(scope: Scope) -> Scope:
    scope["game"].reverse()
    return scope


def _answer(answer: Value) -> Action:
    """It replaces an earlier one, unless it is nobody."""

    def answered(scope: Scope) -> Scope:
        given = answer(scope)
        return scope if given is None else scope | {"answer": given}

    return answered


def _goes_next(term: Term, clause: Clause) -> Action:
    chosen = value_of(term.args[0] if term.args else Term("roller", Kind.PLAYER))
    keep = keeper(NEXT, Kind.PLAYER)
    if clause.stage == "first_player":
        return _answer(chosen)

    def goes_next(scope: Scope) -> Scope:
        if player := chosen(scope):
            keep(scope["game"], None, player)
            scope["game"].memory[NEXT] = 1
        return scope

    return goes_next


def _leaves(term: Term, clause: Clause) -> Action:
    who = value_of(term.args[0])

    def leaves(scope: Scope) -> Scope:
        game, player = scope["game"], who(scope)
        if player and player.seated:
            game.move_all(player, game.pot)
            game.unseat(player)
        return scope

    return leaves


def _returns(term: Term, clause: Clause) -> Action:
    who = value_of(term.args[0])

    def returns(scope: Scope) -> Scope:
        player = who(scope)
        if player and not player.seated:
            scope["game"].seat(player)
        return scope

    return returns


def _wins(term: Term, clause: Clause) -> Action:
    who = term.args[0]
    named: Value = (lambda scope: scope["all"]) if who.op == "each" else value_of(who)
    several, no_winner = who.kind is Kind.GROUP or who.op == "each", who.op == "nobody"
    decided = clause.moment == "game_end"

    def wins(scope: Scope) -> Scope:
        found = named(scope)
        winners = list(found) if several else [found] if found else []
        if not winners and not no_winner:
            return scope
        if decided:
            return scope | {"winners": winners, "answer": winners}
        scope["game"].end(winners)
        return scope

    return wins


def _say(term: Term, clause: Clause) -> Action:
    text, values = "", []
    for index, piece in enumerate(term.args):
        if piece.kind is Kind.TEXT:
            text += piece.name
        else:
            text += f"{{v{index}}}" if is_whole(piece) else f"{{v{index}:g}}"
            values.append((f"v{index}", _shown(piece)))
    filled = tuple(values)

    def say(scope: Scope) -> Scope:
        scope["game"].say(text, **{name: value(scope) for name, value in filled})
        return scope

    return say


def _shown(term: Term) -> Value:
    value = value_of(term)
    if term.kind is Kind.PLAYER:
        return lambda scope: value(scope) or "nobody"
    return value if is_whole(term) else lambda scope: operator.truediv(*value(scope))


def _tally(term: Term, clause: Clause) -> Action:
    name, amount = term.name, rounded_down(term.args[0])
    whose = value_of(term.args[1]) if term.args[1:] else None

    def tally(scope: Scope) -> Scope:
        if not whose:
            scope["game"].count(name, amount(scope))
        elif player := whose(scope):
            scope["game"].count(name, amount(scope), player=player)
        return scope

    return tally


_ACTIONS: dict[str, Callable[[Term, Clause], Action]] = {
    "move": _move,
    "swap": _swap,
    "set": _remember,
    "add": _remember,
    "subtract": _remember,
    "change": _change,
    "reroll": lambda term, clause: _reroll,
    "roll": lambda term, clause: _answer(_amount(term.args[0])),
    "reverse": lambda term, clause: _reverse,
    "again": _goes_next,
    "next": _goes_next,
    "leaves": _leaves,
    "returns": _returns,
    "wins": _wins,
    "play_on": lambda term, clause: _answer(lambda scope: False),
    "nothing": lambda term, clause: in_order([]),
    "say": _say,
    "tally": _tally,
    "answer": lambda term, clause: _answer(rounded_down(term.args[0])),
}
