import attrs

from lrc_core import Game, hookimpl


@attrs.frozen
class RoundLimit:
    """Stop after a set number of rounds, and the most tokens wins.

    If nobody has won when round number `rounds` ends, the players with the most tokens share the
    win. A round ends when play comes back to the first player's seat.

    Source: a house rule that players describe online.
    """

    rounds: int = attrs.field(default=5, validator=attrs.validators.ge(1))

    @hookimpl
    def on_round_end(self, game: Game) -> None:
        game.memory.add("rounds")
        if game.memory["rounds"] == self.rounds:
            game.say("That was the last round: the most tokens wins.")
            game.end(game.leaders)

    @hookimpl
    def describe(self) -> str:
        return f"If nobody has won by the end of round {self.rounds}, the most tokens wins."
