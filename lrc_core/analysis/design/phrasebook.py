"""Things that are said at a table. One occasion and one deed make a rule. Light to import."""

from collections.abc import Iterator
from typing import Any

import attrs


@attrs.frozen
class Occasion:
    """`words` follow "When". `when` and `test` are a definition's `when` and `if`."""

    name: str
    words: str
    when: str
    test: str = ""


@attrs.frozen
class Deed:
    """`words` end the sentence. `do`, `each` and `test` are a definition's `do`, `each` and `if`.

    A deed that `spends` needs `player` to hold a token.
    """

    name: str
    words: str
    do: str
    each: str = ""
    test: str = ""
    spends: bool = False


_ROLLED = "roll_resolved"
_RIVALS = "others where tokens > 0"
_UNABLE = ("skip", "token_zero")  # The moments at which `player` has no tokens.

# fmt: off
OCCASIONS = (
    Occasion("all_dots", "you roll nothing but dots", _ROLLED, "roll.dot == roll.dice"),
    Occasion("no_dots", "you roll no dot", _ROLLED, "roll.dot == 0"),
    Occasion("a_c", "you roll a C", _ROLLED, "roll.C >= 1"),
    Occasion("two_cs", "you roll two or more Cs", _ROLLED, "roll.C >= 2"),
    Occasion("l_and_r", "you roll both an L and an R", _ROLLED, "roll.L >= 1 and roll.R >= 1"),
    Occasion("last_token", "you start your turn with one token", "turn_start",
             "player.tokens == 1"),
    Occasion("leading", "you start your turn with more tokens than anyone else", "turn_start",
             "player.tokens > richest(others).tokens"),
    Occasion("skip", "you skip a turn", "skip"),
    Occasion("run_out", "you run out of tokens", "token_zero"),
    Occasion("round_end", "a round ends", "round_end"),
)

DEEDS = (
    Deed("pay", "you put a token in the pot", "move 1 from player to pot", spends=True),
    Deed("refund", "you take a token from the pot", "move 1 from pot to player"),
    Deed("half_pot", "you take half the pot", "move pot / 2 from pot to player"),
    Deed("take_left", "you take a token from the player on your left",
         "move 1 from player.left to player"),
    Deed("take_richest", "you take a token from the richest other player",
         "move 1 from richest(others) to player"),
    Deed("give_poorest", "you give a token to the poorest other player",
         "move 1 from player to poorest(others)", spends=True),
    Deed("swap_left", "you swap hands with the player on your left", "swap player and player.left"),
    Deed("again", "you go again", "go again", spends=True),
    Deed("leave", "you leave the table", "player leaves"),
    Deed("richest_pays", "the richest player puts a token in the pot",
         "move 1 from richest(seated) to pot"),
    Deed("richest_gives", "the richest player gives a token to the poorest",
         "move 1 from richest(seated) to poorest(seated)"),
    Deed("pass_left", "everyone passes a token to the left", "move 1 from each to each.left",
         each="holders"),
    Deed("all_pay", "everyone with two or more tokens puts one in the pot",
         "move 1 from each to pot", each="seated where tokens >= 2"),
    Deed("relief", "everyone with no tokens takes one from the pot", "move 1 from pot to each",
         each="empty_handed"),
    Deed("reverse", "play changes direction", "reverse"),
    Deed("rob", "you take a token from a player of your choice",
         f'move 1 from pick("take from", {_RIVALS}, richest(choices)) to player'),
    Deed("fine", "a player of your choice puts a token in the pot",
         f'move 1 from pick("make pay", {_RIVALS}, richest(choices)) to pot'),
    Deed("trade", "you swap hands with a player of your choice",
         'swap player and pick("swap with", others, richest(choices))'),
    Deed("may_swap", "you may swap hands with the player on your left",
         "swap player and player.left",
         test='agrees("swap hands", player.left.tokens > player.tokens)'),
)
# fmt: on


def fits(occasion: Occasion, deed: Deed) -> bool:
    """Whether the sentence makes sense: it has a "you" if it needs one, who can do the deed."""
    if "you" in deed.words and "you" not in occasion.words:
        return False
    return not (deed.spends and occasion.when in _UNABLE)


def pairs() -> Iterator[tuple[Occasion, Deed]]:
    return ((occasion, deed) for occasion in OCCASIONS for deed in DEEDS if fits(occasion, deed))


def name_of(occasion: Occasion, deed: Deed) -> str:
    return f"{occasion.name}_{deed.name}"


def definition(occasion: Occasion, deed: Deed) -> dict[str, Any]:
    """The rule as it stands under `define`. Its sentence is its `says`."""
    keys = {
        "says": f"When {occasion.words}, {deed.words}.",
        "when": occasion.when,
        "if": " and ".join(filter(None, [occasion.test, deed.test])),
        "each": deed.each,
        "do": deed.do,
    }
    return {key: value for key, value in keys.items() if value}
