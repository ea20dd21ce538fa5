"""Gives each name in an expression its meaning, and each value its kind."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction

import attrs

from lrc_core.language.definition import (
    LARGEST_NUMBER,
    MOST_WHERES,
    Mistake,
    Surroundings,
    Text,
    nearest,
)
from lrc_core.language.parsing import Phrase
from lrc_core.language.terms import Kind, Term

NUMBER, PLAYER, GROUP, CONDITION = Kind.NUMBER, Kind.PLAYER, Kind.GROUP, Kind.CONDITION
UNKNOWN = Term("unknown", Kind.UNKNOWN)

NAMES = {
    **dict.fromkeys(["player", "roller", "each", "member", "nobody"], PLAYER),
    **dict.fromkeys(["seated", "unseated", "everyone", "holders", "empty_handed"], GROUP),
    **dict.fromkeys(["leaders", "others", "neighbours", "winners", "choices"], GROUP),
    **dict.fromkeys(["pot", "turn", "round"], NUMBER),
    **dict.fromkeys(["yes", "no"], CONDITION),
    **dict.fromkeys(["bank", "discard"], Kind.PILE),
}
ATTRIBUTES = {
    **dict.fromkeys(["left", "right", "next"], PLAYER),
    **dict.fromkeys(["tokens", "starting_tokens", "seat"], NUMBER),
}
_SPELLINGS = {"true": "yes", "false": "no", "neighbors": "neighbours"}  # JSON has no `yes`.
RESERVED = {*NAMES, *_SPELLINGS, "tokens", "roll", "all", "not"}
WITH_A_ROLL = ("roll", "face X", "roll_resolved", "answer")

# What each function gives, and what it takes. The last of `pick` and `agrees` may be left out.
FUNCTIONS: dict[str, tuple[Kind, ...]] = {
    **dict.fromkeys(["richest", "poorest", "random"], (PLAYER, GROUP)),
    **dict.fromkeys(["count", "total", "average"], (NUMBER, GROUP)),
    **dict.fromkeys(["min", "max"], (NUMBER, NUMBER, NUMBER)),
    "most": (NUMBER, GROUP, NUMBER),
    "seat": (PLAYER, NUMBER),
    "chance": (CONDITION, NUMBER),
    "pick": (PLAYER, Kind.TEXT, GROUP, PLAYER),
    "agrees": (CONDITION, Kind.TEXT, CONDITION),
}
_ONLY = {
    "each": "in the 'do' of a part that has the key 'each'. After 'where', write 'member'",
    "member": "after 'where'",
    "winners": "at game_end",
    "choices": "in a strategy, or in the usual answer of a pick",
}
_FOLDS: dict[str, Callable[[Fraction, Fraction], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "mod": operator.mod,
    "min": min,
    "max": max,
}
_ADVICE = {
    (PLAYER, NUMBER): "For their tokens, add .tokens",
    (GROUP, NUMBER): "Use count(...) for its members, or total(...) for their tokens.",
    (GROUP, PLAYER): "Name one, as with richest(...), or put the group under the key 'each'.",
    (NUMBER, CONDITION): "Compare it with something, as in: > 0",
    (PLAYER, CONDITION): "Compare it with someone, as in: != nobody",
    (CONDITION, GROUP): "'where' binds loosest, so put a group that has one in brackets.",
}

Memories = dict[tuple[bool, str], Kind]  # By whether each player has one, and by name.


@attrs.frozen
class ValueChecker:
    """Checks the expressions of one text, and adds what is wrong with them to `mistakes`."""

    surroundings: Surroundings
    options: Mapping[str, Fraction]
    memories: Memories
    mistakes: list[Mistake]
    within: Text
    offset: int = 0  # Of the phrases, within that text.
    moment: str | None = None  # None if it is itself a mistake.
    bound: frozenset[str] = frozenset()  # The names of `_ONLY` that mean something here.
    wheres: int = 0

    def binding(self, name: str) -> "ValueChecker":
        return attrs.evolve(self, bound=self.bound | {name})

    def refuse(self, phrase: Phrase, cause: str) -> Term:
        start, end = self.offset + phrase.start, self.offset + phrase.end
        self.mistakes.append(Mistake(self.within, start, end, cause))
        return UNKNOWN

    def expect(self, phrase: Phrase, *kinds: Kind) -> Term:
        term = self.value(phrase)
        if term.kind in (*kinds, Kind.UNKNOWN):
            return term
        advice = _ADVICE.get((term.kind, kinds[0]), "")
        wanted = " or ".join(kinds)
        return self.refuse(phrase, f"this is {term.kind}, but {wanted} is wanted. {advice}".strip())

    def value(self, phrase: Phrase) -> Term:
        match phrase.rule, phrase.parts:
            case "number", _:
                return self._number(phrase)
            case "text", _:
                return Term("text", Kind.TEXT, name=phrase.word)
            case "name", _:
                return self._name(phrase)
            case "attribute", (owner, label):
                return self._attribute(owner, label)
            case "call", _:
                return self._call(phrase)
            case "where", (group, test):
                return self._where(group, test)
            case "negative", (number,):
                term = self.expect(number, NUMBER)
                constant = None if term.constant is None else -term.constant
                return Term("negative", NUMBER, (term,), constant=constant)
            case "arithmetic", (left, right):
                return self._arithmetic(phrase.word.casefold(), left, right)
            case "compare", (left, right):
                return self._comparison("==" if phrase.word == "=" else phrase.word, left, right)
            case (("in" | "not_in"), (player, group)):
                args = self.expect(player, PLAYER), self.expect(group, GROUP)
                return Term(phrase.rule, CONDITION, args)
        return Term(phrase.rule, CONDITION, tuple(self.expect(p, CONDITION) for p in phrase.parts))

    def face(self, label: Phrase) -> str:
        faces = self.surroundings.faces
        if label.word.casefold() not in faces:
            advice = nearest(label.word, faces.values())
            self.refuse(label, f"no active rule knows the face '{label.word}'. {advice}")
        return faces.get(label.word.casefold(), label.word)

    def _number(self, phrase: Phrase) -> Term:
        number = Fraction(phrase.word.rstrip("%")) / (100 if phrase.word.endswith("%") else 1)
        if number > LARGEST_NUMBER or number.denominator > LARGEST_NUMBER:
            return self.refuse(
                phrase, f"this is past the limit of {LARGEST_NUMBER:,}, or too fine."
            )
        return Term("number", NUMBER, name=phrase.word, constant=number)

    def _name(self, phrase: Phrase) -> Term:
        name = _SPELLINGS.get(phrase.word.casefold(), phrase.word.casefold())
        if name in _ONLY and name not in self.bound and self.moment:
            self.refuse(phrase, f"'{name}' means something only {_ONLY[name]}.")
        if name in NAMES:
            return Term(name, NAMES[name])
        if name in self.options:
            return Term("option", NUMBER, name=name, constant=self.options[name])
        games, players = (False, name) in self.memories, (True, name) in self.memories
        if self.wheres and games and players:
            cause = f"the game and each player both have a memory '{name}'. Rename one of them."
            return self.refuse(phrase, cause)
        if games:
            return Term("memory", self.memories[False, name], name=name)
        if players or name in ATTRIBUTES:
            if self.wheres:
                return self._of_player(Term("member", PLAYER), phrase)
            return self.refuse(phrase, f"say whose '{name}' this is, as in: player.{name}")
        if name == "roll":
            return self.refuse(phrase, "say what to count in the roll, as in roll.L or roll.dice")
        if name in FUNCTIONS:
            return self.refuse(phrase, f"'{name}' needs brackets. {_signature(name)}")
        known = [*NAMES, *self.options, *(name for _, name in self.memories), "tokens"]
        return self._never_set(phrase, known)

    def _attribute(self, owner: Phrase, label: Phrase) -> Term:
        whose, name = owner.word.casefold() if owner.rule == "name" else "", label.word.casefold()
        if (whose, name) == ("pot", "tokens"):
            return Term("pot", NUMBER)
        if whose != "roll":
            player = self.expect(owner, PLAYER)
            return UNKNOWN if player.kind is Kind.UNKNOWN else self._of_player(player, label)
        if self.moment not in (*WITH_A_ROLL, None):
            cause = f"there is no roll at {self.moment}. Use it at roll, face X or roll_resolved."
            self.refuse(attrs.evolve(owner, end=label.end), cause)
        return Term("rolled", NUMBER, name="" if name == "dice" else self.face(label))

    def _of_player(self, player: Term, label: Phrase) -> Term:
        name = label.word.casefold()
        if name in ATTRIBUTES:
            return Term(f".{name}", ATTRIBUTES[name], (player,))
        if (True, name) in self.memories:
            return Term("memory", self.memories[True, name], (player,), name)
        if (False, name) in self.memories:
            cause = f"this rule sets the game's '{name}', but never a player's. Write both alike."
            return self.refuse(label, cause)
        return self._never_set(label, [*ATTRIBUTES, *(name for own, name in self.memories if own)])

    def _never_set(self, phrase: Phrase, known: list[str]) -> Term:
        advice = nearest(phrase.word, known, "For a memory, add an action that sets it.")
        cause = f"'{phrase.word}' is not a word of the language, and this rule never sets it."
        return self.refuse(phrase, f"{cause} {advice}")

    def _call(self, phrase: Phrase) -> Term:
        name, given = phrase.word.casefold(), phrase.parts
        if name not in FUNCTIONS:
            word = attrs.evolve(phrase, end=phrase.start + len(phrase.word))
            advice = nearest(name, FUNCTIONS)
            return self.refuse(word, f"there is no function '{phrase.word}'. {advice}")
        gives, *takes = FUNCTIONS[name]
        if not len(takes) - (takes[0] is Kind.TEXT) <= len(given) <= len(takes):
            return self.refuse(phrase, _signature(name))
        if name in _FOLDS:
            return self._arithmetic(name, *given)
        if name == "most":
            return self._most(*given)
        checkers = (self, self, self.binding("choices"))
        args = tuple(map(ValueChecker.expect, checkers, given, takes))
        number, seats = args[0].constant, self.surroundings.players
        if name == "chance" and number is not None and not 0 <= number <= 1:
            self.refuse(given[0], f"a chance is from 0 to 1, as in 1/6 or 50%, and not {number}.")
        if name == "seat" and number is not None and seats and number not in range(1, seats + 1):
            self.refuse(given[0], f"there is no seat {number}. They run from 1 to {seats}.")
        if args[0].kind is Kind.TEXT and self.moment == "answer":
            self.refuse(phrase, "a strategy answers questions, and cannot ask one.")
        return Term(name, gives, args)

    def _most(self, group: Phrase, memory: Phrase) -> Term:
        members = self.expect(group, GROUP)
        term = self._of_player(UNKNOWN, memory) if memory.rule == "name" else None
        if term and term.op == ".tokens":
            return Term(".tokens", NUMBER, (Term("richest", PLAYER, (members,)),))
        if not term or (term is not UNKNOWN and (term.op, term.kind) != ("memory", NUMBER)):
            return self.refuse(memory, "give the bare name of a number that each player has.")
        return Term("most", NUMBER, (members,), term.name)

    def _where(self, group: Phrase, test: Phrase) -> Term:
        if self.wheres == MOST_WHERES:
            return self.refuse(test, f"'where' is nested past the limit of {MOST_WHERES}.")
        inside = attrs.evolve(self.binding("member"), wheres=self.wheres + 1)
        return Term("where", GROUP, (self.expect(group, GROUP), inside.expect(test, CONDITION)))

    def _arithmetic(self, op: str, left: Phrase, right: Phrase) -> Term:
        a, b = self.expect(left, NUMBER), self.expect(right, NUMBER)
        if op in ("/", "mod") and b.constant == 0:
            return self.refuse(right, "this divides by zero.")
        if a.constant is None or b.constant is None:
            return Term(op, NUMBER, (a, b))
        return Term(op, NUMBER, (a, b), constant=_FOLDS[op](a.constant, b.constant))

    def _comparison(self, op: str, left: Phrase, right: Phrase) -> Term:
        kinds = (NUMBER, PLAYER, CONDITION) if op in ("==", "!=") else (NUMBER,)
        a = self.expect(left, *kinds)
        if a.kind is PLAYER and right.rule == "number":  # It is the player who lacks `.tokens`.
            a = self.expect(left, NUMBER)
        b = self.expect(right, *(kinds if a.kind is Kind.UNKNOWN else [a.kind]))
        return Term(op, CONDITION, (a, b))


def _signature(function: str) -> str:
    takes = FUNCTIONS[function][1:]
    if function == "most":
        return "most(...) takes a group, then the name of a player's memory."
    if takes[0] is Kind.TEXT:
        needed = ", then ".join(["a question in quotes", *takes[1:-1]])
        return f"{function}(...) takes {needed}, and then the usual answer if you like."
    return f"{function}(...) takes {', then '.join(takes)}."
