import attrs

from lrc_core import Game, Player, Setup, hookimpl


@attrs.frozen
class TwoLosses:
    """In a series, whoever is first to run out in two games sits out.

    They sit out the rest of the evening. Players who run out together, before anyone else, all
    take the loss. `losses` changes how many it takes.

    Source: leftcenterrightgame.com.
    """

    losses: int = attrs.field(default=2, validator=attrs.validators.ge(1))

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        setup.keep_memory("losses")

    @hookimpl
    def on_hands_settled(self, game: Game) -> None:
        def lose(player: Player) -> None:
            game.say("{p} is the first out, which counts as a loss.", p=player)
            player.memory.add("losses")

        if not game.memory["lost"] and (losers := game.group("ran_out")):
            game.memory["lost"] = 1
            losers.each(lose)

    @hookimpl
    def play_again(self, game: Game) -> None:
        game.group("players").where(lambda p: p.memory["losses"] >= self.losses).each(game.unseat)

    @hookimpl
    def describe(self) -> str:
        games = "a game" if self.losses == 1 else f"{self.losses} games"
        return f"If you are the first to run out in {games}, you sit out the rest of the evening."
