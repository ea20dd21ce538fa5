"""A rule and a strategy as an author wrote them for 0.2.0."""

import attrs

from lrc_core import Game, Group, Player, Roll, hookimpl


@attrs.frozen
class Gift:
    """On two dots, give a token to another player."""

    keep: int = 1

    @hookimpl
    def on_roll_resolved(self, game: Game, player: Player, roll: Roll) -> None:
        if roll.count("dot") >= 2 and player.tokens > self.keep:
            others = game.group("seated").where(lambda other: other is not player)
            game.move(player, game.ask(player, "give to", others))
            game.count("gifts", player=player)

    @hookimpl
    def edit_winners(self, game: Game, winners: list[Player]) -> None:
        game.count("pot", game.pot.tokens)


class Generous:
    """Give to whoever has least."""

    @hookimpl
    def answer(self, question: str, players: Group) -> Player | None:
        return players.poorest() if question == "give to" else None
