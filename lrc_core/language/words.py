"""The whole language as a table, for the manual, for editors and for error messages."""

from typing import NamedTuple


class Moment(NamedTuple):
    said: str  # How a rule that is read back begins.
    player: str = "the roller"
    note: str = ""


class Word(NamedTuple):
    form: str
    meaning: str
    example: str  # A line of a definition.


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
}

# fmt: off
WORDS = {
    "Players": (
        Word("player, roller", "Whom the moment is about, and whose turn it is.",
             "if: player == roller"),
        Word("each", "Each member of the group under the key `each`, in turn.",
             "do: move 1 from each to pot"),
        Word("nobody", "No player. Its tokens and memories are 0.", "do: set king to nobody"),
        Word("seat(N)", "The player in that seat.", "do: seat(1) goes next"),
        Word("P.left, P.right, P.next",
             "The next seated player clockwise, counterclockwise, or in the direction of play.",
             "do: swap player and player.left"),
        Word("richest(G), poorest(G)", "Ties go to the first after the roller, who comes last.",
             "do: move 1 from richest(others) to player"),
        Word("random(G)", "Any member, with equal chances.", "do: random(holders) goes next"),
        Word('pick("question", G), pick("question", G, USUAL)',
             "The member that `player` chooses: usually USUAL, or else the first after the roller.",
             'do: move 1 from pick("rob", others, richest(choices)) to player'),
    ),
    "Groups": (
        Word("seated, unseated, everyone", "Those at the table, those who have left, and both.",
             "each: unseated"),
        Word("holders, empty_handed", "The seated players with tokens, and with none.",
             "each: empty_handed"),
        Word("leaders", "The seated players with the most tokens.", "do: leaders win"),
        Word("others, neighbours", "All the seated but `player`, and the two beside `player`.",
             "each: neighbours"),
        Word("winners", "At `game_end`, those who have won.", "if: player in winners"),
        Word("choices", "In a usual answer or a strategy, the players on offer.",
             "with: poorest(choices)"),
        Word("G where CONDITION",
             "The members for whom it holds. There `member` is the one being tested, and a bare "
             "`tokens` or player's memory is theirs.",
             "each: seated where tokens > average(seated)"),
    ),
    "Numbers": (
        Word("2, 0.5, 1/3, 50%", "Exact. So is an option, by its name.", "if: chance(1/3)"),
        Word("pot, P.tokens, P.starting_tokens", "Tokens in the pot, in a hand, and first dealt.",
             "if: player.tokens > player.starting_tokens"),
        Word("roll.FACE, roll.dice", "How many dice show that face, and how many there are.",
             "if: roll.L == roll.dice"),
        Word("turn, round, P.seat", "Counted from 1.", "if: round mod 2 == 0"),
        Word("count(G), total(G), average(G)",
             "The members, their tokens, and tokens a member (0 for an empty group).",
             "if: count(holders) == 2"),
        Word("most(G, M)", "The highest value of a player's memory.",
             "each: seated where strikes == most(seated, strikes)"),
        Word("+ - * / mod, min(a, b), max(a, b)",
             "Division is exact. An amount is rounded down when it is used.",
             "do: move min(pot / 2, 3) from pot to player"),
    ),
    "Conditions": (
        Word("== != < <= > >=", "`=` is the same as `==`. Players may be equal or not.",
             "if: pot >= 5"),
        Word("P in G, P not in G", "Whether the player is a member.", "if: player.left in holders"),
        Word("and, or, not, yes, no", "`and` and `or` stop as soon as the answer is known.",
             "if: pot > 0 and not chance(1/2)"),
        Word("chance(N)", "True with that probability.", "if: chance(25%)"),
        Word('agrees("question"), agrees("question", USUAL)',
             "Whether `player` says yes: usually when USUAL holds, or else never.",
             'if: agrees("gamble", player.tokens < 2)'),
    ),
    "Actions": (
        Word("move N from A to B, move all from A to B",
             "Each side is a player, `pot`, `bank` or `discard`. It moves as many as there are.",
             "do: move 1 token from pot to player"),
        Word("swap P and Q", "They exchange hands.", "do: swap player and richest(seated)"),
        Word("set M to X, add N to M, subtract N from M", "Change a memory.",
             "do: add 1 to player.strikes"),
        Word("change N FACE to FACE, change all FACE to FACE",
             "At `roll`. It changes as many as the roll has.", "do: change all L to R"),
        Word("reroll", "At `roll`. Throw again, with as many dice as the hand now allows.",
             "do: reroll"),
        Word("roll N dice", "At `dice_count`. Of a rule's answers, the last stands.",
             "do: roll 1 die"),
        Word("reverse", "Play passes the other way. Left and right stay.", "do: reverse"),
        Word("go again, P goes next",
             "Who plays after this turn; at `game_start`, first. Going again never ends a round.",
             "do: go again"),
        Word("P leaves, P returns", "A leaver's tokens go to the pot.", "do: player leaves"),
        Word("P wins, G win, nobody wins",
             "The turn plays out, and the first ending stands. With `each wins`, all share.",
             "do: holders win"),
        Word("play on", "At `last_holder`.", "do: play on"),
        Word('say "TEXT"', "A line of narration. A number or a player in braces is filled in.",
             'do: say "{player} now has {player.tokens}"'),
        Word("count NAME, count N NAME, count NAME for P, count N NAME for P",
             "A figure in the report; with `for`, also one for each seat.",
             'do: count roll.C "tokens lost" for player'),
        Word("nothing", "For a face that should do nothing.", "do: nothing"),
    ),
}
# fmt: on
