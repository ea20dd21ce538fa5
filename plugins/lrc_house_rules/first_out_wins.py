import attrs

from lrc_core import Game, hookimpl


@attrs.frozen
class FirstOutWins:
    """The first player to run out of tokens wins.

    Players who run out on the same turn share the win.

    Source: a house rule that players describe online.
    """

    @hookimpl
    def on_turn_end(self, game: Game) -> None:
        _crown_those_out(game)

    @hookimpl
    def on_hands_settled(self, game: Game) -> None:
        if not game.over:
            _crown_those_out(game)

    @hookimpl
    def describe(self) -> str:
        return "The first player to run out of tokens wins; if several do at once, they share."


def _crown_those_out(game: Game) -> None:
    if winners := game.ran_out:
        game.say("The first to run out wins.")
        game.end(winners)
