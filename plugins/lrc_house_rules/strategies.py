"""Strategies for any choice among players. Other choices get the usual answer."""

from lrc_core import Group, Player, hookimpl


class Richest:
    """Of the players on offer, pick the one with most tokens.

    Ties go to the first after the roller.
    """

    @hookimpl
    def answer(self, players: Group) -> Player | None:
        return players.richest()


class Poorest:
    """Of the players on offer, pick the one with fewest tokens.

    Ties go to the first after the roller.
    """

    @hookimpl
    def answer(self, players: Group) -> Player | None:
        return players.poorest()


class Next:
    """Of the players on offer, pick the first after the roller."""

    @hookimpl
    def answer(self, players: Group) -> Player | None:
        return players.next()
