"""A checked definition, read back in plain English."""

from collections.abc import Iterable
from fractions import Fraction

import attrs

from lrc_core.language.definition import OPTION_IN_BRACES, Definition
from lrc_core.language.terms import Clause, Kind, Term
from lrc_core.language.words import MOMENTS

_PHRASES = {
    "roller": "the roller",
    "each": "that player",
    "member": "the player",
    "all": "all",
    "nobody": "nobody",
    "seat": "the player in seat {0}",
    "richest": "the richest of {0}",
    "poorest": "the poorest of {0}",
    "random": "a random one of {0}",
    "seated": "the seated players",
    "unseated": "the players who have left",
    "everyone": "all the players",
    "holders": "the players with tokens",
    "empty_handed": "the players with no tokens",
    "leaders": "the players with the most tokens",
    "others": "the other players",
    "neighbours": "the neighbours of {player}",
    "winners": "the winners",
    "choices": "those on offer",
    "pot": "the pot",
    "bank": "the bank",
    "discard": "the discard",
    "turn": "the turn's number",
    "round": "the round's number",
    "total": "the total held by {0}",
    "average": "the average hand of {0}",
    "most": "the highest '{name}' among {0}",
    "min": "the lesser of {0} and {1}",
    "max": "the greater of {0} and {1}",
    "negative": "minus {0}",
    "+": "{0} plus {1}",
    "-": "{0} minus {1}",
    "*": "{0} times {1}",
    "/": "{0} divided by {1}",
    "mod": "{0} modulo {1}",
    "==": "{0} is {1}",
    "!=": "{0} is not {1}",
    "<": "{0} is less than {1}",
    "<=": "{0} is at most {1}",
    ">": "{0} is more than {1}",
    ">=": "{0} is at least {1}",
    "in": "{0} is among {1}",
    "not_in": "{0} is not among {1}",
    "and": "{0} and {1}",
    "or": "{0} or {1}",
    "not": "it is not so that {0}",
    "yes": "yes",
    "no": "no",
    "chance": "a chance of {0} comes up",
    "swap": "{0} and {1} swap hands",
    "set": "set {0} to {1}",
    "add": "add {1} to {0}",
    "subtract": "subtract {1} from {0}",
    "reroll": "throw the dice again",
    "reverse": "play changes direction",
    "again": "the roller goes again",
    "next": "{0} goes next",
    "leaves": "{0} leaves the table, and their tokens go to the pot",
    "returns": "{0} returns to the table",
    "play_on": "they do not win, and play goes on",
    "nothing": "nothing happens",
    "answer": "answer {0}",
}
_BELONGINGS = {
    "memory": "'{name}'",
    ".tokens": "hand",
    ".starting_tokens": "starting hand",
    ".seat": "seat number",
    ".next": "follower in play",
    ".left": "left-hand neighbour",
    ".right": "right-hand neighbour",
}
# Loosest first. An operation goes in brackets within one that binds tighter.
_BINDING = ["or", "and", "not", "== != < <= > >= in not_in", "+ -", "* / mod", "negative"]
_TIGHTNESS = {op: level for level, ops in enumerate(_BINDING) for op in ops.split()}


def read_back(clauses: Iterable[Clause]) -> str:
    return " ".join(map(_sentences, clauses))


def described(definition: Definition, clauses: Iterable[Clause]) -> str:
    """The rule in its designer's words, if there are any."""
    if definition.says is None:
        return read_back(clauses)
    values = {name.text.casefold(): figure(value) for name, value in definition.options}
    return OPTION_IN_BRACES.sub(lambda found: values[found[1].casefold()], definition.says.text)


def figure(number: Fraction) -> str:
    """2, 1/3 or 0.35."""
    return str(float(number)) if number.denominator in (10, 20, 25, 50, 100) else str(number)


def _sentences(clause: Clause) -> str:
    if clause.moment == "answer":
        opening, reader = f"When asked '{clause.subject}'", _Reader("the player")
    else:
        moment = MOMENTS[clause.moment]
        opening, reader = moment.said.replace("X", clause.subject), _Reader(moment.player)
    if clause.moment == "face X" and clause.subject in ("L", "R", "C"):
        opening += ", in place of its usual move"
    steps = [opening]
    if clause.condition:
        steps.append(f"if {reader.test(clause.condition)}")
    if clause.each:
        steps.append(f"for each of {reader.read(clause.each)}")
    said = f"{', '.join(steps)}: {reader.actions(clause.do)}."
    return f"{said} Otherwise {reader.actions(clause.otherwise)}." if clause.otherwise else said


@attrs.frozen
class _Reader:
    player: str

    def actions(self, terms: Iterable[Term]) -> str:
        return "; then ".join(map(self.read, terms))

    def test(self, term: Term) -> str:
        is_flag = term.op == "memory" and term.kind is Kind.CONDITION
        return f"{self.read(term)} is yes" if is_flag else self.read(term)

    def read(self, term: Term) -> str:
        args = [self._operand(term, arg, index) for index, arg in enumerate(term.args)]
        match term.op, term.args:
            case "player", _:
                return self.player
            case (("number" | "text"), _):
                return term.name
            case "option", _:
                return f"{figure(term.constant or Fraction())} ({term.name})"
            case "/", (Term(op="number"), Term(op="number")):
                return "/".join(args)
            case "rolled", _:
                return f"the number of {term.name + 's' if term.name else 'dice'} rolled"
            case "memory", ():
                return f"'{term.name}'"
            case op, (owner,) if op in _BELONGINGS:
                return self._belonging(_BELONGINGS[op].format(name=term.name), owner)
            case "count", _:
                return f"the number of {args[0].replace('the ', '', 1)}"
            case "where", _:
                whose = args[1].startswith("their ")
                test = args[1].replace("their", "whose", 1) if whose else f"for whom {args[1]}"
                return f"{args[0]} {test}"
            case (("pick" | "agrees"), _):
                return self._question(term.op, args)
            case "answer", (Term(kind=Kind.CONDITION, op=op),) if op not in ("yes", "no"):
                return f"say yes if {args[0]}, and otherwise no"
            case "set", (Term(kind=Kind.CONDITION), Term(op=op)) if op not in ("yes", "no"):
                return f"set {args[0]} to whether {args[1]}"
            case "move", (amount, _, _):
                return f"move {self._many(amount, 'token', 'tokens')} from {args[1]} to {args[2]}"
            case "change", (amount, _, _):
                return f"change {self._many(amount, args[1], args[1] + 's')} to {args[2]}"
            case "roll", (dice,):
                return f"roll {self._many(dice, 'die', 'dice')}"
            case "wins", (who,):
                shared = who.kind is Kind.GROUP or who.op == "each"
                them = "they" if who.op == "each" else args[0]
                return f"{them} share the win" if shared else f"{them} wins"
            case "say", pieces:
                shown = (p.name if p.op == "text" else f"[{self.read(p)}]" for p in pieces)
                return f'announce "{"".join(shown)}"'
            case "tally", _:
                return " for ".join([f"count {args[0]} as '{term.name}'", *args[1:]])
        return _PHRASES[term.op].format(*args, name=term.name, player=self.player)

    def _operand(self, term: Term, arg: Term, index: int) -> str:
        said = self.test(arg) if term.op in ("and", "or", "not", "where") else self.read(arg)
        if arg.op == "where":
            return f"({said})" if term.op not in ("where", "wins") else said
        if arg.op not in _TIGHTNESS or term.kind is Kind.ACTION or term.op in ("where", "agrees"):
            return said
        if " " not in said:
            return said
        inner, outer = _TIGHTNESS[arg.op], _TIGHTNESS.get(term.op, len(_BINDING))
        # In speech neither `and` nor `or` binds tighter, and `not` has no clear end.
        mixed = term.op in ("and", "or") and arg.op in {"and", "or", "not"} - {term.op}
        return f"({said})" if mixed or inner < outer + index else said

    def _belonging(self, thing: str, owner: Term) -> str:
        if owner.op in ("member", "each"):
            return f"their {thing}"
        who = self.read(owner)
        return f"{who}'s {thing}" if who.count(" ") < 3 else f"the {thing} of {who}"

    def _question(self, op: str, args: list[str]) -> str:
        if op == "agrees":
            usual = args[1] if args[1:] else "no"
            usual = usual if usual in ("yes", "no") else f"yes if {usual}"
            return f"{self.player} agrees to '{args[0]}' (usually {usual})"
        usual = args[2] if args[2:] else "the first after the roller"
        return f"the one of {args[1]} whom {self.player} picks for '{args[0]}' (usually {usual})"

    def _many(self, amount: Term, one: str, several: str) -> str:
        if amount.op == "all":
            return f"all {several}"
        if amount.op in ("number", "option"):
            return f"{self.read(amount)} {one if amount.constant == 1 else several}"
        return f"as many {several} as ({self.read(amount)})"
