"""Sums of money, as the rules describe them."""

from decimal import Decimal


def money(value: Decimal, unit: str) -> str:
    """A sum in a table's unit: $1.50, 2 kr, 9 tokens."""
    digits = f"{value:,f}"
    if unit != "tokens" and value.as_tuple().exponent == -1:
        digits += "0"
    if unit[-1].isalpha():
        return f"{digits} {'token' if (digits, unit) == ('1', 'tokens') else unit}"
    return f"{unit}{digits}"
