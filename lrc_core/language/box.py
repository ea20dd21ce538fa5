"""Checks a rule's decks, dice and pieces, and what it keeps through an evening."""

import re
from collections.abc import Sequence

import attrs

from lrc_core.language.checker import Checker
from lrc_core.language.definition import WHOLE_NUMBER, Definition, Flaw, Text, nearest
from lrc_core.language.expressions import ACTION, NUMBER, Clause, Expr, Memories, Remembered, number
from lrc_core.language.parsing import Phrase, keywords
from lrc_core.language.vocabulary import VOCABULARY, is_reserved
from lrc_core.language.words.dice import READING_THE_ROLL, deck


def pieces_of(definition: Definition) -> Memories:
    """Pieces are counted in memories: each player's, and the game's for the pot."""
    piece = Remembered(NUMBER, is_piece=True, is_paired=True)
    names = [name.text.casefold() for name, _ in definition.pieces]
    return {(own, name): piece for name in names for own in (False, True)}


def check_box(checker: Checker, definition: Definition) -> list[Expr]:
    """The actions that declare them."""
    box = [
        deck(_name(checker, name, "deck"), {card.text: count for card, count in cards})
        for name, cards in definition.decks
    ]
    for name, sides in definition.dice:
        faces = tuple(
            attrs.evolve(checker, within=side).face(Phrase("label", 0, len(side.text), side.text))
            for side in sides
        )
        box.append(Expr("die", ACTION, name=_name(checker, name, "die"), words=faces))
    for name, count in definition.pieces:
        box.append(Expr("pieces", ACTION, (number(count),), _name(checker, name, "piece")))
    return box


def numbered_faces(checker: Checker, clauses: Sequence[Clause]) -> list[Expr]:
    """Faces that are numbers need no part of their own, once a rule looks at any of them."""
    looking = (e for c in clauses for e in c.body.find(*READING_THE_ROLL, "change", "reroll_some"))
    if not any(WHOLE_NUMBER.fullmatch(face) for expr in looking for face in expr.words):
        return []
    faces = tuple(filter(WHOLE_NUMBER.fullmatch, checker.surroundings.faces))
    return [Expr("numbered faces", ACTION, words=faces)]


def check_keep(checker: Checker, definition: Definition) -> list[Expr]:
    known = list(dict.fromkeys(name for _, name in checker.memories))
    for name in definition.keep:
        if name.text.casefold() not in known:
            bare = name.text.rpartition(".")[2]
            advice = nearest(bare, known) if known else "Add an action that sets it."
            cause = f"this rule has no memory or piece '{name.text}' to keep. {advice}"
            checker.flaws.append(Flaw.of(name, cause))
    names = tuple(name.text.casefold() for name in definition.keep)
    return [Expr("keep", ACTION, words=names)] if names else []


def _name(checker: Checker, typed: Text, thing: str) -> str:
    name, cause = typed.text.casefold(), None
    is_taken = thing == "piece" and (is_reserved(name) or f".{name}" in VOCABULARY)
    if not re.fullmatch(r"[^\W\d]\w*", name):
        cause = f"a {thing}'s name is one word, such as gold or top_prize."
    elif is_taken or name in (["not"] if thing == "deck" else keywords()):
        cause = f"'{typed.text}' is a word of the language. Rename the {thing}."
    elif thing == "piece" and name in checker.options:
        cause = f"'{typed.text}' is an option too. Rename one of them."
    if cause:
        checker.flaws.append(Flaw.of(typed, cause))
    return name
