"""Tokens and pieces changing hands."""

from lrc_core.language.checker import Checker
from lrc_core.language.definition import nearest
from lrc_core.language.expressions import ACTION, PILE, PLAYER, Expr
from lrc_core.language.moments import IN_PLAY
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import Reader
from lrc_core.language.vocabulary import (
    Action,
    Scope,
    action,
    amount_of,
    name,
    section,
    value_of,
    word,
)

_UNPAID = (*IN_PLAY, "game_end"), "things change hands only until the last game is paid"

teach = section("Moving")

teach(
    "move N from A to B, move all from A to B",
    "Each side is a player, `pot`, `bank` or `discard`. It moves as many as there are.",
    "do: move 1 token from pot to player",
    verbs="move",
)
teach(
    "move N PIECE from A to B, P.PIECE, pot.PIECE",
    "The same for one of the rule's `pieces`, which the bank has free; and how many are there.",
    "do: move pot.gold gold from pot to player",
)
name("bank", PILE, "the bank", lambda scope: scope["game"].bank)
name("discard", PILE, "the discard", lambda scope: scope["game"].discard)
word("the pot", PILE, "the pot")(lambda expr: lambda scope: scope["game"].pot)


def _check_move(checker: Checker, phrase: Phrase) -> Expr:
    count, *things, giver, taker = phrase.parts
    piece, pieces = things[0].name if things else "", checker.pieces()
    if piece and piece not in pieces:
        advice = nearest(piece, [*pieces, "tokens"], "Add it under 'pieces', or write: tokens")
        checker.refuse(things[0], f"this rule has no piece '{things[0].word}'. {advice}")
    if count.name in pieces and not piece:
        return checker.refuse(count, f"say how many to move, as in: move 1 {count.word}")
    amount = checker.amount(count, or_all=True)
    source, target = (
        Expr("the pot", PILE) if side.name == "pot" else checker.expect(side, PLAYER, PILE)
        for side in (giver, taker)
    )
    if (amount.op, source.op) == ("all", "bank"):
        checker.refuse(count, "the bank never runs out, so say how many to move.")
    return Expr("move", ACTION, (amount, source, target), piece)


def _read_move(reader: Reader, expr: Expr) -> str:
    things = [f"'{expr.name}'"] * 2 if expr.name else ["token", "tokens"]
    _, source, target = reader.operands(expr)
    return f"move {reader.many(expr.args[0], *things)} from {source} to {target}"


@action("move", _read_move, check=_check_move, moments=_UNPAID)
def _move(expr: Expr) -> Action:
    amount = None if expr.args[0].op == "all" else amount_of(expr.args[0])
    (source, target), piece = map(value_of, expr.args[1:]), expr.name
    # Only the final payout brings back a player who has left.
    needs_seat = expr.args[2].type is PLAYER and expr.moment != "game_end"

    def move(scope: Scope) -> Scope:
        count = amount(scope) if amount else None
        giver, taker = source(scope), target(scope)
        if giver is None or taker is None or giver == taker or (needs_seat and not taker.seated):
            return scope
        if piece:
            scope["game"].move_pieces(piece, giver, taker, count)
        elif amount:
            scope["game"].move_up_to(giver, taker, count)
        else:
            scope["game"].move_all(giver, taker)
        return scope

    return move


def _read_pieces(reader: Reader, expr: Expr) -> str:
    return f"Each player starts with {reader.read(expr.args[0])} of the piece '{expr.name}'"


@action("pieces", _read_pieces)
def _pieces(expr: Expr) -> Action:
    piece, count = expr.name, value_of(expr.args[0])

    def declare(scope: Scope) -> Scope:
        scope["setup"].add_piece(piece, count(scope))
        return scope

    return declare


teach(
    "swap P and Q",
    "They exchange their tokens.",
    "do: swap player and richest(seated)",
    verbs="swap",
)


@action("swap", "{0} and {1} swap hands", PLAYER, PLAYER, moments=_UNPAID)
def _swap(expr: Expr) -> Action:
    first, second = map(value_of, expr.args)

    def swap(scope: Scope) -> Scope:
        game, a, b = scope["game"], first(scope), second(scope)
        if a and b and a != b and a.seated and b.seated:
            game.say("{a} and {b} swap hands.", a=a, b=b)
            given, taken = a.tokens, b.tokens
            game.move(a, b, given)
            game.move(b, a, taken)
        return scope

    return swap
