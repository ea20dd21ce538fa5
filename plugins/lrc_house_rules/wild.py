from typing import Literal

import attrs

from lrc_core import Game, Group, PerSeat, Player, Setup, hookimpl

Policy = Literal["richest", "poorest", "next", "random"]


@attrs.frozen
class Wild:
    """A W takes a token from another player, and three Ws take the pot.

    The die needs a W face, as in `[L, R, C, W, dot, dot]`. One or two Ws each take a token from
    another holder, and the roller is asked `steal from` afresh for each. The usual answer is the
    one that `policy` picks; ties go to the first holder after the roller. Three or more Ws take
    the pot instead, and play goes on.

    Also called: LCR Wild. Source: George & Company's game of that name. The publisher does not
    list the faces, so that die is the one found in public simulators.
    """

    policy: PerSeat[Policy] = attrs.field(default=PerSeat("richest"))

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        setup.add_face("W", required=True)

    @hookimpl
    def resolve_face(self, game: Game, player: Player, face: str, count: int) -> bool | None:
        if face != "W":
            return None
        if count >= 3:
            game.say("Three Ws: the pot goes to {p}.", p=player)
            game.count("pots taken")
            game.move_all(game.pot, player)
        else:
            for _ in range(count):
                if usual := self._victim(game, player):
                    victim = game.ask(player, "steal from", lambda: _others(game, player), usual)
                    game.move(victim, player)
        return True

    @hookimpl
    def describe(self) -> str:
        victims = {
            "richest": "the richest other player",
            "poorest": "the poorest other player who has one",
            "next": "the next player who has one",
            "random": "another player at random",
        }
        first, *others = self.policy.values
        by_seat = f"another player (by seat: {', '.join(self.policy.values)})"
        return (
            f"Each W takes a token from {by_seat if others else victims[first]}. "
            "Three Ws take the pot instead."
        )

    def _victim(self, game: Game, player: Player) -> Player | None:
        pick = {
            "richest": game.richest,
            "poorest": game.poorest,
            "next": game.next_holder,
            "random": game.random_holder,
        }[self.policy[player]]
        return pick(besides=player)


def _others(game: Game, player: Player) -> Group:
    return game.group("holders").where(lambda holder: holder != player)
