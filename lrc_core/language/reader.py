"""Puts words' English together, so that two rules that differ never read alike."""

from fractions import Fraction

import attrs

from lrc_core.language.expressions import ACTION, CONDITION, Expr
from lrc_core.language.vocabulary import VOCABULARY

# Loosest first. An operation goes in brackets within one that binds tighter.
_BINDING = ["or", "and", "not", "== != < <= > >= in not_in", "+ -", "* / mod", "negative"]
_TIGHTNESS = {op: level for level, ops in enumerate(_BINDING) for op in ops.split()}
_ARITHMETIC = ("+", "-", "*", "/", "mod")
THEM = "them"  # The member that `where` tests, who alone is ever "they".


@attrs.frozen
class Reader:
    player: str  # What the moment's player is called.

    def read(self, expr: Expr) -> str:
        english = VOCABULARY[expr.op].english
        if not isinstance(english, str):
            return english(self, expr)
        args = self.operands(expr)
        if english.startswith("{0} is ") and args[0] == THEM:
            english = english.replace("{0} is", "they are")
        return english.format(*args, name=expr.name, player=self.player)

    def test(self, expr: Expr) -> str:
        """A condition, as it reads after "if"."""
        is_flag = expr.op == "memory" and expr.type is CONDITION
        return f"{self.read(expr)} is yes" if is_flag else self.read(expr)

    def operands(self, expr: Expr) -> list[str]:
        return [self._operand(expr, arg, index) for index, arg in enumerate(expr.args)]

    def belonging(self, thing: str, owner: Expr) -> str:
        who = self.read(owner)
        if who == THEM:
            return f"their {thing}"
        is_plain = who.count(" ") < 3 and not who.endswith("'")
        return f"{who}'s {thing}" if is_plain else f"the {thing} of {who}"

    def many(self, amount: Expr, one: str, several: str) -> str:
        if amount.op == "all":
            return f"all {several}"
        if amount.op in ("number", "option"):
            return f"{self.read(amount)} {one if amount.constant == 1 else several}"
        return f"as many {several} as ({self.read(amount)})"

    def _operand(self, expr: Expr, arg: Expr, index: int) -> str:
        said = self.test(arg) if expr.op in ("and", "or", "not") else self.read(arg)
        # "The lesser of a and b" has no clear end either.
        if arg.op == "where" or (arg.op in ("min()", "max()") and expr.op in _ARITHMETIC):
            return f"({said})"
        if arg.op not in _TIGHTNESS or expr.type is ACTION or " " not in said:
            return said
        inner, outer = _TIGHTNESS[arg.op], _TIGHTNESS.get(expr.op, len(_BINDING))
        # In speech neither `and` nor `or` binds tighter, and `not` has no clear end.
        mixed = expr.op in ("and", "or") and arg.op in {"and", "or", "not"} - {expr.op}
        return f"({said})" if mixed or inner < outer + index else said


def figure(number: Fraction) -> str:
    """2, 1/3 or 0.35."""
    return str(float(number)) if number.denominator in (10, 20, 25, 50, 100) else str(number)


def listing(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
