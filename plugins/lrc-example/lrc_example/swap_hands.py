from lrc_core import Game, Player, Roll, hookimpl


class SwapHands:
    """Pass three Ls, then swap hands with the richest player.

    Of several who are equally rich, it is the first after the roller.
    """

    @hookimpl
    def on_roll_resolved(self, game: Game, player: Player, roll: Roll) -> None:
        if roll.count("L") >= 3 and (richest := game.richest()) and richest is not player:
            game.say("{p} swaps hands with {richest}.", p=player, richest=richest)
            game.move(richest, player, richest.tokens - player.tokens)
