"""Strategies for any choice among players. Other choices get the usual answer."""

from lrc_core import Game, Group, Player, hookimpl


class Richest:
    """Of the players on offer, pick the one with most tokens.

    Ties go to the first after the roller.
    """

    @hookimpl
    def answer(self, game: Game, options: list[object]) -> Player | None:
        return _on_offer(game, options).richest()


class Poorest:
    """Of the players on offer, pick the one with fewest tokens.

    Ties go to the first after the roller.
    """

    @hookimpl
    def answer(self, game: Game, options: list[object]) -> Player | None:
        return _on_offer(game, options).poorest()


class Next:
    """Of the players on offer, pick the first after the roller."""

    @hookimpl
    def answer(self, game: Game, options: list[object]) -> Player | None:
        return _on_offer(game, options).next()


def _on_offer(game: Game, options: list[object]) -> Group:
    return game.group("players").where(lambda player: any(option is player for option in options))
