"""Reading, throwing and changing the dice, and drawing cards."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import attrs

from lrc_core.language.checker import Checker
from lrc_core.language.definition import WHOLE_NUMBER
from lrc_core.language.expressions import ACTION, NUMBER, UNKNOWN, WORD, Expr
from lrc_core.language.parsing import Phrase
from lrc_core.language.reader import Reader, listing
from lrc_core.language.slips import SIDE_THROW
from lrc_core.language.vocabulary import (
    Action,
    Scope,
    Value,
    action,
    amount_of,
    section,
    value_of,
    word,
)
from lrc_core.language.words.offers import text

_WITH_A_ROLL = ("roll", "face X", "roll_resolved", "answer", None)
_AT_ROLL = ["roll"], "the dice can be changed only at roll"
_OF_THE_NUMBERS: dict[str, tuple[str, Callable[[list[int]], int]]] = {
    "total": ("the total of the numbers rolled", sum),
    "highest": ("the highest number rolled", lambda shown: max(shown, default=0)),
    "lowest": ("the lowest number rolled", lambda shown: min(shown, default=0)),
}
READING_THE_ROLL = ("rolled", "rolled numbers")

teach = section("Dice and cards")


def in_hand(die: str) -> str:
    """The memory of how many of these dice are about to be thrown."""
    return f"{die} dice"


teach(
    "roll.FACE, roll.dice",
    "How many dice show that face, as in `roll.C` or `roll.6`, and how many there are.",
    "if: roll.L == roll.dice",
)
teach(
    "roll.total, roll.highest, roll.lowest",
    "Of the faces that are whole numbers; 0 if the roll has none.",
    "if: roll.total >= 7",
)


def _check_rolled(checker: Checker, phrase: Phrase) -> Expr:
    label, faces = phrase.parts[1], checker.surroundings.faces
    name, numbered = label.word.casefold(), tuple(filter(WHOLE_NUMBER.fullmatch, faces))
    if checker.moment not in _WITH_A_ROLL:
        advice = "Use it at roll, face X or roll_resolved."
        checker.refuse(phrase, f"there is no roll at {checker.moment}. {advice}")
    if name == "dice":
        return Expr("rolled", NUMBER)
    if name not in faces and (name in _OF_THE_NUMBERS or name.isdigit()) and not numbered:
        advice = "For dice that count by their numbers, write faces: [1, 2, 3, 4, 5, 6]"
        return checker.refuse(phrase, f"no face of these dice is a number. {advice}")
    if name not in faces and name in _OF_THE_NUMBERS:
        return Expr("rolled numbers", NUMBER, name=name, words=numbered)
    face = checker.face(label)
    return Expr("rolled", NUMBER, name=face, words=(face,))


def _read_rolled(reader: Reader, expr: Expr) -> str:
    return f"the number of {expr.name + 's' if expr.name else 'dice'} rolled"


@word("rolled", NUMBER, _read_rolled, check=_check_rolled)
def _rolled(expr: Expr) -> Value:
    face = expr.name
    if not face:
        return lambda scope: len(scope["roll"])
    return lambda scope: scope["roll"].count(face)


@word("rolled numbers", NUMBER, lambda reader, expr: _OF_THE_NUMBERS[expr.name][0])
def _rolled_numbers(expr: Expr) -> Value:
    fold, numbers = _OF_THE_NUMBERS[expr.name][1], {face: int(face) for face in expr.words}
    return lambda scope: fold([numbers[face] for face in scope["roll"] if face in numbers])


@action("numbered faces", "A face that is a number does only what a house rule says")
def _numbered_faces(expr: Expr) -> Action:
    faces = expr.words

    def declare(scope: Scope) -> Scope:
        for face in faces:
            scope["setup"].add_face(face)
        return scope

    return declare


teach(
    "roll N dice, roll N DIE dice and N dice",
    "At `dice_count`. DIE is one of the rule's `dice`. Of a rule's answers, the last stands.",
    "do: roll 1 kind die and 2 dice",
    verbs="roll",
)


def _check_roll(checker: Checker, phrase: Phrase) -> Expr:
    handfuls = []
    for handful in phrase.parts:
        count, *kind = handful.parts
        die = checker.from_the_box("die", kind[0], "dice").name if kind else ""
        handfuls.append(Expr("handful", NUMBER, (checker.amount(count),), die))
    dice = tuple(name for thing, name in checker.box if thing == "die")
    return Expr("roll", ACTION, tuple(handfuls), words=dice)


def _read_handful(reader: Reader, expr: Expr) -> str:
    kind = f"'{expr.name}' " if expr.name else ""
    return reader.many(expr.args[0], f"{kind}die", f"{kind}dice")


word("handful", NUMBER, _read_handful)(lambda expr: amount_of(expr.args[0]))


@action(
    "roll",
    lambda reader, expr: f"roll {listing(reader.operands(expr))}",
    check=_check_roll,
    moments=(["dice_count"], "the number of dice can be set only at dice_count"),
    hands_on=True,
)
def _roll(expr: Expr) -> Action:
    handfuls = tuple((handful.name, value_of(handful)) for handful in expr.args)
    memories = tuple((die, in_hand(die)) for die in expr.words)

    def roll(scope: Scope) -> Scope:
        counts = [(die, int(count(scope))) for die, count in handfuls]
        for die, memory in memories:
            scope["game"].memory[memory] = sum(count for kind, count in counts if kind == die)
        return scope | {"answer": sum(count for _, count in counts)}

    return roll


def _read_die(reader: Reader, expr: Expr) -> str:
    sides = [f"{count} {face}" for face, count in Counter(expr.words).items()]
    if all(map(WHOLE_NUMBER.fullmatch, expr.words)):
        sides = list(expr.words)
    return f"The sides of a '{expr.name}' die are {listing(sides)}"


@action("die", _read_die)
def _die(expr: Expr) -> Action:
    sides = expr.words

    def declare(scope: Scope) -> Scope:
        scope["setup"].add_die(*sides)
        return scope

    return declare


teach(
    "change N FACE to FACE, change all FACE to FACE",
    "At `roll`. It changes as many as the roll has.",
    "do: change all L to R",
    verbs="change",
)
teach(
    "reroll, reroll N FACE, reroll all FACE",
    "At `roll`. Alone, it runs `dice_count` and throws afresh. With a face, as many of those as "
    "the roll has are thrown again, as the table's dice.",
    "do: reroll 2 C",
    verbs="reroll",
)


def _check_some(checker: Checker, phrase: Phrase) -> Expr:
    amount, faces = checker.amount(phrase.parts[0], or_all=True), phrase.parts[1:]
    return Expr(phrase.rule, ACTION, (amount,), words=tuple(map(checker.face, faces)))


def _read_some(reader: Reader, expr: Expr) -> str:
    face = expr.words[0]
    many = reader.many(expr.args[0], face, f"{face}s")
    if WHOLE_NUMBER.fullmatch(face):  # "2 6s" is hard to read.
        many = reader.many(expr.args[0], f"die that shows {face}", f"dice that show {face}")
    return f"change {many} to {expr.words[1]}" if expr.op == "change" else f"throw {many} again"


@action("change", _read_some, check=_check_some, moments=_AT_ROLL, hands_on=True)
@action("reroll_some", _read_some, check=_check_some, moments=_AT_ROLL, hands_on=True)
def _change(expr: Expr) -> Action:
    amount = None if expr.args[0].op == "all" else amount_of(expr.args[0])
    old, *new = expr.words

    def change(scope: Scope) -> Scope:
        shown = scope["roll"].count(old)
        changed = int(min(amount(scope), shown) if amount else shown)
        if not changed:
            return scope
        rest = [face for face in scope["roll"] if face != old] + [old] * (int(shown) - changed)
        faces = rest + (new * changed or list(scope["game"].roll(changed)))
        return scope | {"roll": faces, "answer": faces}

    return change


@action("reroll", "throw the dice again", moments=_AT_ROLL, hands_on=True)
def _reroll(expr: Expr) -> Action:
    def reroll(scope: Scope) -> Scope:
        roll = scope["game"].throw(scope["player"])
        return scope | {"roll": roll, "answer": roll}

    return reroll


teach(
    "draw(DECK)",
    "The next card of one of the rule's `decks`: a word, or a number if all its cards are numbers.",
    "do: set card to draw(events)",
)


def deck(name: str, cards: dict[str, int]) -> Expr:
    """Its arguments are the cards, each with its count."""
    counted = (attrs.evolve(text(card), constant=Fraction(count)) for card, count in cards.items())
    return Expr("deck", ACTION, tuple(counted), name)


def _read_deck(reader: Reader, expr: Expr) -> str:
    cards = [f'{card.constant} of "{card.name}"' for card in expr.args]
    return f"The deck '{expr.name}' has {listing(cards)}"


action("deck", _read_deck)(lambda expr: lambda scope: scope)


def _check_draw(checker: Checker, phrase: Phrase) -> Expr:
    if checker.moment == "answer":
        return checker.refuse(phrase, "a strategy answers questions, and cannot draw a card.")
    name = phrase.parts[0].name
    if ("die", name) in checker.box and ("deck", name) not in checker.box:
        return checker.refuse(phrase, f"'{name}' is a die, and not a deck. {SIDE_THROW}")
    found = checker.from_the_box("deck", phrase.parts[0], "decks")
    cards = tuple(card.name for card in found.args)
    if found.type is UNKNOWN:
        return found
    if all(map(WHOLE_NUMBER.fullmatch, cards)):
        return Expr("draw()", NUMBER, (found,), found.name)
    return Expr("draw()", WORD, (found,), found.name, words=cards)


@word(
    "draw()",
    WORD,
    "the next card of '{name}'",
    ACTION,
    check=_check_draw,
    usage="the name of a deck",
    is_sure=False,
)
def _draw(expr: Expr) -> Value:
    read: Callable[[str], Any] = int if expr.type is NUMBER else str
    name, cards = expr.name, {read(c.name): int(c.constant or 0) for c in expr.args[0].args}

    def draw(scope: Scope) -> Any:
        (card,) = scope["game"].draw(cards, name=name)
        scope["game"].say('The card drawn from {deck} is "{card}".', deck=name, card=card)
        return card

    return draw
