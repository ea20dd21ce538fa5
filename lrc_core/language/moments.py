"""The moments at which a rule may apply."""

from typing import NamedTuple


class Moment(NamedTuple):
    said: str  # How a rule that is read back begins.
    player: str = "the roller"
    note: str = ""


MOMENTS = {
    "game_start": Moment("At the start of the game"),
    "turn_start": Moment("At the start of each turn"),
    "dice_count": Moment(
        "When the dice are counted out",
        note="Also for an empty hand. Answer with `roll N dice`; 0 is a skip.",
    ),
    "skip": Moment("When a turn is skipped"),
    "roll": Moment(
        "When the dice land",
        note="No token has moved. Parts that change the dice run before all that only look.",
    ),
    "face X": Moment(
        "For each X rolled",
        note="In place of what X did before, even when `if` fails. X may be a new face.",
    ),
    "roll_resolved": Moment("After the tokens of a roll have moved"),
    "token_zero": Moment("When a player runs out", "the emptied player"),
    "turn_end": Moment("At the end of each turn", note="Skipped turns too."),
    "last_holder": Moment(
        "When only one player has tokens", "the last holder", "`play on` denies them the win."
    ),
    "round_end": Moment("At the end of each round", note="The roller is whoever just played."),
    "game_end": Moment(
        "When the game is decided",
        note="The pot is unpaid, so tokens can still move, and `wins` names other winners.",
    ),
    "evening_end": Moment(
        "When the evening is over",
        note="After the last game of a series is paid. `wins` names the evening's winners.",
    ),
}
ENDINGS = ("game_end", "evening_end")
IN_PLAY = tuple(moment for moment in MOMENTS if moment not in ENDINGS)
IN_A_TURN = tuple(moment for moment in IN_PLAY if moment not in ("game_start", "round_end"))
