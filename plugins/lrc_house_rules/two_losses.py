import attrs

from lrc_core import Game, Player, Setup, hookimpl


@attrs.frozen
class TwoLosses:
    """In a series, whoever is first to run out in two games sits out.

    They sit out the rest of the evening. Of players who run out together, the first in play order
    from the roller takes the loss. `losses` changes how many it takes.

    Source: leftcenterrightgame.com.
    """

    losses: int = attrs.field(default=2, validator=attrs.validators.ge(1))

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        setup.keep_memory("losses")

    @hookimpl(trylast=True)  # A player whom another rule refills has not run out.
    def on_token_zero(self, game: Game, player: Player) -> None:
        if not game.memory["lost"] and not player.has_tokens:
            game.say("{p} is the first out, which counts as a loss.", p=player)
            game.memory["lost"] = 1
            player.memory.add("losses")

    @hookimpl
    def play_again(self, game: Game) -> None:
        game.group("players").where(lambda p: p.memory["losses"] >= self.losses).each(game.unseat)

    @hookimpl
    def describe(self) -> str:
        games = "a game" if self.losses == 1 else f"{self.losses} games"
        return f"If you are the first to run out in {games}, you sit out the rest of the evening."
