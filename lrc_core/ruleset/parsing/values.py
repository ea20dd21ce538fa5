"""Single values as people type them. A `read_` function raises ValueError with the cause."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from lrc_core.engine.cells import LARGEST
from lrc_core.engine.errors import InputError, suggest
from lrc_core.engine.table import DOT
from lrc_core.ruleset.parsing.limits import MOST_DECIMALS, MOST_SWEEP_CELLS
from lrc_core.ruleset.parsing.mistakes import shown, spelt_out

FACE_SPELLINGS = {
    **dict.fromkeys(["l", "left"], "L"),
    **dict.fromkeys(["r", "right"], "R"),
    **dict.fromkeys(["c", "center", "centre", "*"], "C"),
    **dict.fromkeys(["dot", ".", "•", "·", "keep"], DOT),
}
SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

_QUOTES = "\"'“”„\u2018\u2019"
_NUMBER = re.compile(r"[+-]?(\d+(_\d+)*(\.\d*)?|\.\d+)(e[+-]?\d{1,3})?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_DECIMAL_COMMA = re.compile(r"[+-]?(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # A thousand in one country, one in another.
_LONGEST_NUMBER = 100


def bare(text: str) -> str:
    """Without the spaces and quotation marks that a shell or a word processor leaves on."""
    text = text.strip()
    return text[1:-1].strip() if len(text) > 2 and {text[0], text[-1]} <= set(_QUOTES) else text


def composed(text: str) -> str:
    """With each accent joined to its letter, however the file was saved."""
    return unicodedata.normalize("NFC", text)


def fold(name: str) -> str:
    """The same for every way of writing a name: `three_dots`, `three-dots`, `Three Dots`."""
    name = unicodedata.normalize("NFKC", bare(name)).casefold()
    return name[:1] + re.sub(r"[\s_-]", "", name[1:])


def nearest(typed: str, valid: Iterable[str]) -> str:
    """How to mend a name that is not one of the `valid` ones."""
    if squeezed := re.match(r"([\w -]+):(\S.*)", typed):
        return f"Put a space after the colon: {shown(': '.join(squeezed.groups()))}."
    names = {fold(name): name for name in valid}
    close = difflib.get_close_matches(fold(typed[:60]), names, n=1)
    return suggest(names[close[0]] if close else "", names.values())


def read_switch(text: str) -> bool:
    if fold(text) not in SWITCHES:
        raise ValueError(f"{shown(text)} is neither on nor off. Write true or false.")
    return SWITCHES[fold(text)]


def read_whole(text: str) -> int:
    digits = bare(text)
    if _THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "")
    _refuse_either(digits, text)
    number = _decimal(digits, text, "a whole number, such as 3")
    if number != (whole := math.floor(number)):
        raise ValueError(f"{shown(text)} is not a whole number. Write {whole} or {whole + 1}.")
    return whole


def currency_signs(text: str) -> list[str]:
    return [char for char in text if unicodedata.category(char) == "Sc"]


def read_money(text: str) -> Decimal:
    """An exact amount: `1.50`, `$1.50`, `2 €` or `1,50`. The currency's sign is dropped."""
    digits = bare(text)
    signs = currency_signs(digits)
    if len(signs) == 1 and signs != ["¢"]:
        before, _, after = (part.strip() for part in digits.partition(signs[0]))
        if before in ("", "-") or not after:
            digits = before + after
            _refuse_either(digits, text)
    amount = _decimal(_with_point(digits, text), text, "an amount, such as 1.50")
    if abs(amount) > LARGEST or -int(amount.as_tuple().exponent) > MOST_DECIMALS:
        raise ValueError(_past_the_limits(text))
    return Decimal(f"{amount:f}")


def read_ratio(text: str) -> Fraction:
    """A number, a fraction or a percentage: `0.05`, `1/20` or `5%`."""
    above, slash, below = bare(text).partition("/")
    if not slash:
        above, below = (above[:-1], "100") if above.endswith("%") else (above, "1")
    top, bottom = (
        Fraction(_decimal(_with_point(part.strip(), text), text, "one like 0.05, 1/20 or 5%"))
        for part in (above, below)
    )
    if not bottom:
        raise ValueError(f"{shown(text)} divides by zero. Write a fraction such as 1/20.")
    ratio = top / bottom
    too_fine = 0 < abs(ratio) * 10**MOST_DECIMALS < 1 or len(str(ratio)) > _LONGEST_NUMBER
    if too_fine or abs(ratio) > LARGEST:
        raise ValueError(_past_the_limits(text))
    return ratio


def parse_count(text: str, what: str) -> int:
    """A whole number from the command line: `1e6`, `1_000_000` or `1,000,000`."""
    try:
        return read_whole(text)
    except ValueError as error:
        raise InputError(spelt_out(f"{what}: {error}")) from None


def split_values(text: str) -> list[str]:
    """The values of `--vary`. `3..12` is a range, and brackets or quotes keep a value whole."""
    pieces = _split_at_commas(text)
    if any(re.fullmatch(r"0\d\d?", piece) for piece in pieces[1:]):
        if _THOUSANDS.fullmatch(text.strip()):
            return [text.strip()]
        raise _bad_values(
            text, "could be split in two ways. Write numbers without commas: 1000 or 1.05."
        )
    if not all(pieces):
        raise _bad_values(text, "has an empty value. Write values like 2,3,4 or 3..12.")
    values: list[str] = []
    for piece in pieces:
        if ends := re.fullmatch(r"(-?\d[^.]*|-?\d+\.\d+)\.\.(-?\d.*)", piece):
            low, high = (parse_count(end, f"the range {shown(piece)}") for end in ends.groups())
            if low > high:
                raise _bad_values(piece, f"runs backwards. Write {high}..{low}.")
            values += map(str, range(low, min(high, low + MOST_SWEEP_CELLS) + 1))
        else:
            values.append(bare(piece))
        if len(values) > MOST_SWEEP_CELLS:
            raise _bad_values(text, f"is past a sweep's limit of {MOST_SWEEP_CELLS:,} cells.")
    return values


def _split_at_commas(text: str) -> list[str]:
    pieces, depth = [""], 0
    for token in re.findall(r"""(?<!\w)"[^"]*"|(?<!\w)'[^']*'|.""", text, re.DOTALL):
        depth += (token in "[{") - (token in "]}")
        if token == "," and not depth:
            pieces.append("")
        else:
            pieces[-1] += token
    if depth:
        raise _bad_values(text, "has a bracket with no partner. Write lists like [4,3,2],[3,3,3].")
    return [piece.strip() for piece in pieces]


def _bad_values(text: str, cause: str) -> InputError:
    return InputError(spelt_out(f"{shown(text)} {cause}"))


def _decimal(digits: str, typed: str, wanted: str) -> Decimal:
    if not typed:
        raise ValueError(f"there is no value here. Write {wanted}.")
    if len(digits) > _LONGEST_NUMBER:
        raise ValueError(f"{shown(typed)} is too long. Write {wanted}.")
    if not _NUMBER.fullmatch(digits):
        raise ValueError(f"{shown(typed)} is not a number. Write {wanted}.")
    return Decimal(digits)


def _with_point(digits: str, typed: str) -> str:
    """The digits with no thousands separators, and a point before the decimals."""
    if "," in digits:
        _refuse_either(digits, typed)
    if _THOUSANDS.fullmatch(digits):
        return digits.replace(",", "")
    if _DECIMAL_COMMA.fullmatch(digits):
        return digits.replace(".", "").replace(",", ".")
    return digits


def _refuse_either(digits: str, typed: str) -> None:
    if _EITHER.fullmatch(digits):
        large, small = re.sub("[.,]", "", digits), Decimal(digits.replace(",", ".")).normalize()
        raise ValueError(
            f"{shown(typed)} could mean {large} or {small:f}. Write the one that you mean."
        )


def _past_the_limits(text: str) -> str:
    return f"{shown(text)} is past the limit of {LARGEST:,}, or of {MOST_DECIMALS} decimal places."
