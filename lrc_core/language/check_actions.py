"""Checks one action: what it is given, and whether its moment allows it."""

import re

import attrs

from lrc_core.language.check_values import (
    ATTRIBUTES,
    CONDITION,
    GROUP,
    NUMBER,
    PLAYER,
    RESERVED,
    UNKNOWN,
    ValueChecker,
)
from lrc_core.language.parsing import ParseError, Phrase, Start, parse
from lrc_core.language.terms import Kind, Term
from lrc_core.language.words import MOMENTS

_IN_PLAY = [moment for moment in MOMENTS if moment != "game_end"]
_IN_A_TURN = [moment for moment in _IN_PLAY if moment not in ("game_start", "round_end")]
_ALLOWED = {
    **dict.fromkeys(["change", "reroll"], (["roll"], "the dice can be changed only at roll")),
    "roll": (["dice_count"], "the number of dice can be set only at dice_count"),
    "play_on": (["last_holder"], "'play on' is an answer only at last_holder"),
    "again": (_IN_A_TURN, "a player can go again only in a turn"),
    "next": (["game_start", *_IN_A_TURN], "who goes next is settled at game_start or in a turn"),
    **dict.fromkeys(["leaves", "returns", "reverse"], (_IN_PLAY, "this needs a game in play")),
}
_TAKES = {"swap": PLAYER, "next": PLAYER, "leaves": PLAYER, "returns": PLAYER}


def check_action(checker: ValueChecker, phrase: Phrase) -> Term:
    op = phrase.rule
    if op in _ALLOWED and checker.moment not in (*_ALLOWED[op][0], None):
        checker.refuse(phrase, f"{_ALLOWED[op][1]}, and not at {checker.moment}.")
    args: tuple[Term, ...]
    match op, phrase.parts:
        case "move", (amount, source, target):
            args = _amount(checker, amount), _pile(checker, source), _pile(checker, target)
            if (args[0].op, args[1].op) == ("all", "bank"):
                checker.refuse(amount, "the bank never runs out, so say how many tokens to move.")
        case "set", (memory, value):
            kept = _memory(checker, memory)
            kinds = (NUMBER, PLAYER, CONDITION) if kept.kind is Kind.UNKNOWN else (kept.kind,)
            args = kept, checker.expect(value, *kinds)
        case (("add" | "subtract"), (amount, memory)):
            args = _memory(checker, memory), checker.expect(amount, NUMBER)
            if args[0].kind in (PLAYER, CONDITION):
                checker.refuse(memory, f"this memory holds {args[0].kind}, and not a number.")
        case "change", (amount, *labels):
            faces = (Term("text", Kind.TEXT, name=checker.face(label)) for label in labels)
            args = _amount(checker, amount), *faces
        case "roll", (dice,):
            args = (_count_of(checker, dice),)
        case "wins", (who,):
            args = (checker.expect(who, PLAYER, GROUP),)
        case "say", (text,):
            args = _pieces(checker, text)
        case "count", (amount, label, player):
            return _count(checker, amount, label, player)
        case _:
            args = tuple(checker.expect(part, _TAKES[op]) for part in phrase.parts)
    return Term(op, Kind.ACTION, args)


def memory_named(phrase: Phrase) -> tuple[bool, str] | None:
    """Whether this is a player's memory, and its name; or None if it could not be a memory."""
    if phrase.rule == "name" and phrase.word.casefold() not in RESERVED:
        return False, phrase.word.casefold()
    if phrase.rule == "attribute" and phrase.parts[0].word.casefold() != "roll":
        name = phrase.parts[1].word.casefold()
        return (True, name) if name.isidentifier() and name not in ATTRIBUTES else None
    return None


def _memory(checker: ValueChecker, phrase: Phrase) -> Term:
    key = memory_named(phrase)
    if key is None:
        advice = "Give the memory a name of its own. Tokens change hands by 'move'."
        return checker.refuse(phrase, f"this is part of the language, and not a memory. {advice}")
    if not key[0] and key[1] in checker.options:
        return checker.refuse(phrase, f"'{key[1]}' is an option, which stays the same all game.")
    return checker.value(phrase)


def _amount(checker: ValueChecker, phrase: Phrase) -> Term:
    if (phrase.rule, phrase.word.casefold()) == ("name", "all"):
        return Term("all", NUMBER)
    return _count_of(checker, phrase)


def _count_of(checker: ValueChecker, phrase: Phrase) -> Term:
    term = checker.expect(phrase, NUMBER)
    if term.constant is not None and term.constant < 0:
        return checker.refuse(phrase, f"this is {term.constant}, and cannot be negative.")
    return term


def _pile(checker: ValueChecker, phrase: Phrase) -> Term:
    if (phrase.rule, phrase.word.casefold()) == ("name", "pot"):
        return Term("pot", Kind.PILE)
    return checker.expect(phrase, PLAYER, Kind.PILE)


def _count(checker: ValueChecker, amount: Phrase, label: Phrase, player: Phrase) -> Term:
    if label.rule != "absent":
        number = checker.expect(amount, NUMBER)
    elif amount.rule in ("name", "text"):
        number, label = checker.value(parse("1", "expression")), amount
    else:
        return checker.refuse(amount, "give the figure a name, as in: count roll.C drinks")
    if not label.word.strip() or not label.word.isprintable():
        checker.refuse(label, "a figure's name must be plain text on one line.")
    whose = () if player.rule == "absent" else (checker.expect(player, PLAYER),)
    return Term("tally", Kind.ACTION, (number, *whose), label.word)


def _pieces(checker: ValueChecker, text: Phrase) -> tuple[Term, ...]:
    """The text between the braces, and the value within each pair."""
    pieces = []
    for piece in re.finditer(r"\{([^{}]*)\}|[^{}]+|.", text.word):
        start = text.start + 1 + piece.start()
        if piece[0] in ("{", "}"):
            checker.refuse(Phrase("text", start, start + 1), "this brace has no partner.")
        elif piece[1] is None:
            pieces.append(Term("text", Kind.TEXT, name=piece[0]))
        else:
            inside = attrs.evolve(checker, offset=start + 1)
            phrase = parsed(inside, piece[1], "expression")
            pieces.append(inside.expect(phrase, NUMBER, PLAYER) if phrase else UNKNOWN)
    return tuple(pieces)


def parsed(checker: ValueChecker, text: str, start: Start) -> Phrase | None:
    try:
        return parse(text, start)
    except ParseError as error:
        checker.refuse(Phrase("text", *error.args[:2]), error.args[2])
        return None
