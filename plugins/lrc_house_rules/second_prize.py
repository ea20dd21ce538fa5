import math
from fractions import Fraction

import attrs

from lrc_core import Game, Player, hookimpl


@attrs.frozen
class SecondPrize:
    """The last player to run out takes a share of the pot.

    When a game is won, the runner-up takes `share` of the pot, rounded down, unless they are among
    the winners.

    Source: leftcenterrightgame.com.
    """

    share: Fraction = attrs.field(
        default=Fraction(1, 4),
        validator=[attrs.validators.ge(Fraction(0)), attrs.validators.le(Fraction(1))],
    )

    @hookimpl(trylast=True)  # A player whom another rule refills has not run out.
    def on_token_zero(self, game: Game, player: Player) -> None:
        if not player.has_tokens and not player.memory["last out"]:
            game.group("players").each(_forget)
            player.memory["last out"] = 1

    @hookimpl(trylast=True)  # Once other rules have added their winners.
    def edit_winners(self, game: Game, winners: list[Player]) -> None:
        runner_up = game.group("players").where(lambda p: p.memory["last out"]).next()
        if winners and runner_up and runner_up not in winners:
            game.say("{p} was the last to run out, and comes second.", p=runner_up)
            game.move(game.pot, runner_up, math.floor(game.pot.tokens * self.share))

    @hookimpl
    def describe(self) -> str:
        return f"The last player to run out takes {self.share} of the pot, rounded down."


def _forget(player: Player) -> None:
    player.memory["last out"] = 0
