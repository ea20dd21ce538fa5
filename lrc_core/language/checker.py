"""Finds the word or memory that each phrase stands for, and checks the types of its arguments."""

import re
from collections.abc import Mapping
from fractions import Fraction

import attrs

from lrc_core.language import slips
from lrc_core.language.definition import Flaw, Surroundings, Text, nearest
from lrc_core.language.expressions import (
    ACTION,
    CONDITION,
    GROUP,
    MISTAKEN,
    NUMBER,
    PLAYER,
    UNKNOWN,
    WORD,
    Expr,
    Memories,
    Type,
)
from lrc_core.language.parsing import ParseError, Phrase, Start, parse
from lrc_core.language.vocabulary import NAMES, SPELLINGS, VOCABULARY, Word

_QUOTES = "For a word, put it in quotes."
_ADVICE = {
    (PLAYER, NUMBER): "For their tokens, add .tokens",
    (GROUP, NUMBER): "Use count(...) for its members, or total(...) for their tokens.",
    (GROUP, PLAYER): "Name one, as with richest(...), or put the group under the key 'each'.",
    (NUMBER, CONDITION): "Compare it with something, as in: > 0",
    (PLAYER, CONDITION): "Compare it with someone, as in: != nobody",
    (CONDITION, GROUP): "'where' binds loosest, so put a group that has one in brackets.",
}


@attrs.frozen
class Checker:
    """Checks the phrases of one text, and adds what is wrong with them to `flaws`."""

    surroundings: Surroundings
    options: Mapping[str, Fraction]
    memories: Memories
    flaws: list[Flaw]
    box: Mapping[tuple[str, str], Expr] = attrs.Factory(dict)  # By "deck" or "die", and by name.
    within: Text = attrs.field(default=Text(""))
    offset: int = 0  # Of the phrases, within that text.
    moment: str | None = None  # None if it is itself a mistake.
    bound: frozenset[str] = frozenset()  # Of the names that have an `only`, those that apply here.
    wheres: int = 0
    for_some: bool = False  # Whether a step's condition stands between this and the key `each`.

    def binding(self, name: str) -> "Checker":
        return attrs.evolve(self, bound=self.bound | {name})

    def refuse(self, phrase: Phrase, cause: str) -> Expr:
        start, end = self.offset + phrase.start, self.offset + phrase.end
        self.flaws.append(Flaw(self.within, start, end, cause))
        return MISTAKEN

    def text_of(self, phrase: Phrase) -> str:
        return self.within.text[self.offset + phrase.start : self.offset + phrase.end]

    def line(self, text: Text, *types: Type) -> Expr:
        """A whole value of a definition. One slip can breed many flaws, and then stands alone."""
        own = attrs.evolve(self, within=text, flaws=[])
        start: Start = "action" if ACTION in types else "expression"
        phrase = own.parsed(text.text, start)
        expr = own.expect(phrase, *types) if phrase else MISTAKEN
        slip = slips.behind(text.text, start) if own.flaws else None
        self.flaws.extend([Flaw(text, *slip)] if slip else own.flaws)
        return expr

    def parsed(self, text: str, start: Start) -> Phrase | None:
        try:
            return parse(text, start)
        except ParseError as error:
            first, last, cause = (
                error.args if error.args[2] else slips.explain(text, error.args[0], start)
            )
            self.refuse(Phrase("text", first, last), cause)
            return None

    def expect(self, phrase: Phrase, *types: Type) -> Expr:
        expr = self.value(phrase)
        if expr.type in (*types, UNKNOWN):
            return expr
        advice = _ADVICE.get((expr.type, types[0]), "")
        if expr.op == "draw()" and expr.type is WORD:
            advice = "A deck's cards are numbers only if all of them are."
        wanted = " or ".join(types)
        return self.refuse(phrase, f"this is {expr.type}, but {wanted} is wanted. {advice}".strip())

    def value(self, phrase: Phrase) -> Expr:
        match phrase.rule:
            case "name":
                expr = self._name(phrase)
            case "attribute":
                expr = self._attribute(phrase)
            case "call" | "method":
                expr = self._call(phrase)
            case "compare" | "arithmetic":
                op = "==" if phrase.word == "=" else phrase.word.casefold()
                expr = self.apply(VOCABULARY[op], phrase)
            case _:
                expr = self.apply(VOCABULARY[phrase.rule], phrase)
        moment = self.moment or "" if expr.type is ACTION else ""
        return attrs.evolve(
            expr, moment=moment, typed=Text(self.text_of(phrase), self.within.place)
        )

    def apply(self, word: Word, phrase: Phrase) -> Expr:
        if word.moments and self.moment not in (*word.moments[0], None):
            self.refuse(phrase, f"{word.moments[1]}, and not at {self.moment}.")
        if word.check:
            return word.check(self, phrase)
        return Expr(word.op, word.gives, tuple(map(self.expect, phrase.parts, word.takes)))

    def amount(self, phrase: Phrase, *, or_all: bool = False) -> Expr:
        if or_all and phrase.name == "all":
            return Expr("all", NUMBER)
        expr = self.expect(phrase, NUMBER)
        if expr.constant is not None and expr.constant < 0:
            return self.refuse(phrase, f"this is {expr.constant}, and cannot be negative.")
        return expr

    def face(self, label: Phrase) -> str:
        faces = self.surroundings.faces
        if label.word.casefold() not in faces:
            advice = nearest(label.word, faces.values())
            self.refuse(label, f"no active rule knows the face '{label.word}'. {advice}")
        return faces.get(label.word.casefold(), label.word)

    def from_the_box(self, thing: str, label: Phrase, key: str) -> Expr:
        """The deck or die that `label` names, which is declared under `key`."""
        if found := self.box.get((thing, label.word.casefold())):
            return found
        known = [name for kind, name in self.box if kind == thing]
        advice = nearest(label.word, known) if known else f"Add it under '{key}'."
        return self.refuse(label, f"this rule has no {thing} '{self.text_of(label)}'. {advice}")

    def pieces(self) -> list[str]:
        return [name for (own, name), held in self.memories.items() if own and held.is_piece]

    def of_player(self, player: Expr, label: Phrase) -> Expr:
        name = label.word.casefold()
        if word := VOCABULARY.get(f".{name}"):
            return Expr(word.op, word.gives, (player,))
        if (True, name) in self.memories:
            return self._memory(name, player)
        if (False, name) in self.memories:
            cause = f"{self._rule} sets the game's '{name}', but never a player's."
            return self.refuse(label, f"{cause} Write both alike.")
        if f"{name}()" in VOCABULARY:
            return self.refuse(label, f"'{name}' needs brackets. {_usage(name)}")
        attributes = (op[1:] for op in VOCABULARY if op[0] == ".")
        return self._never_set(label, [*attributes, *(name for own, name in self.memories if own)])

    @property
    def _rule(self) -> str:
        return "the rule that asks" if self.moment == "answer" else "this rule"

    def _memory(self, name: str, *owner: Expr) -> Expr:
        held = self.memories[bool(owner), name]
        op = "piece" if held.is_piece else "memory"
        return Expr(op, held.type, owner, held.spelling or name, words=held.words)

    def _name(self, phrase: Phrase) -> Expr:
        name = SPELLINGS.get(phrase.name, phrase.name)
        if word := NAMES.get(name):
            if word.only and name not in self.bound and self.moment:
                self.refuse(phrase, f"'{name}' means something only {word.only}.")
            return Expr(name, word.gives)
        if name in self.options:
            value = self.options[name]
            return Expr("option", NUMBER, (), name, value, is_whole=value.denominator == 1)
        games, players = self.memories.get((False, name)), self.memories.get((True, name))
        is_attribute = f".{name}" in VOCABULARY
        if games and self.wheres:
            if games.is_paired or (is_attribute and self.moment == "answer"):
                games = None
            elif players:
                cause = f"the game and each player both have a memory '{name}'. Rename one of them."
                return self.refuse(phrase, cause)
        if games and not games.is_piece:
            return self._memory(name)
        if players or is_attribute:
            if self.wheres:
                return self.of_player(Expr("member", PLAYER), phrase)
            cause = f"say whose '{name}' this is, as in: player.{name}"
            is_listed = "[" in self.within.text
            return self.refuse(phrase, f"{cause}. {_QUOTES}" if is_listed else cause)
        if name == "roll":
            return self.refuse(phrase, "say what to count in the roll, as in roll.L or roll.dice")
        if f"{name}()" in VOCABULARY:
            return self.refuse(phrase, f"'{name}' needs brackets. {_usage(name)}")
        if ("deck", name) in self.box:
            return self.refuse(phrase, f"'{name}' is a deck. For a card, write draw({name})")
        if name == "half":
            return self.refuse(phrase, slips.HALF)
        known = [*NAMES, *self.options, *(name for _, name in self.memories), "tokens"]
        return self._never_set(phrase, known)

    def _attribute(self, phrase: Phrase) -> Expr:
        owner, label = phrase.parts
        name = label.word.casefold()
        if owner.name == "roll":
            return self.apply(VOCABULARY["rolled"], phrase)
        if owner.name == "pot" and name == "tokens":
            return Expr("pot", NUMBER)
        if owner.name == "pot":
            if name in self.pieces():
                return self._memory(name)
            advice = nearest(name, ["tokens", *self.pieces()])
            return self.refuse(label, f"the pot holds no '{label.word}'. {advice}")
        player = self.expect(owner, PLAYER)
        return MISTAKEN if player.type is UNKNOWN else self.of_player(player, label)

    def _never_set(self, phrase: Phrase, known: list[str]) -> Expr:
        otherwise = "For a memory, add an action that sets it."
        if "[" in self.within.text or any(held.type is WORD for held in self.memories.values()):
            otherwise += f" {_QUOTES}"
        cause = f"'{phrase.word}' is not a word of the language, and {self._rule} never sets it."
        return self.refuse(phrase, f"{cause} {nearest(phrase.word, known, otherwise)}")

    def _call(self, phrase: Phrase) -> Expr:
        """The parts of a method are whom it is put to, its name, and then its arguments."""
        is_method = phrase.rule == "method"
        own_name = attrs.evolve(phrase, end=phrase.start + len(phrase.word))
        label, given = (
            (phrase.parts[1], phrase.parts[2:]) if is_method else (own_name, phrase.parts)
        )
        name = label.word.casefold()
        if not (word := VOCABULARY.get(f"{name}()")):
            advice = nearest(name, [op[:-2] for op in VOCABULARY if op.endswith("()")])
            return self.refuse(label, f"there is no function '{label.word}'. {advice}")
        if is_method and word.takes[0] is not WORD:
            return self.refuse(label, f"only a question is put to a player. Write {name}(...)")
        if not len(word.takes) - word.optional <= len(given) <= len(word.takes):
            has_comma = len(given) > len(word.takes) and re.search(r"\d,\d", self.text_of(phrase))
            return self.refuse(phrase, f"{_usage(name)} {slips.COMMA if has_comma else ''}".strip())
        return self.apply(word, phrase)


def _usage(function: str) -> str:
    word = VOCABULARY[f"{function}()"]
    return f"{function}(...) takes {word.usage or ', then '.join(word.takes)}."
