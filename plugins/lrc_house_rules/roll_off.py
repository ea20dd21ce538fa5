import attrs

from lrc_core import Game, Group, Player, Setup, hookimpl

DICE = 3
MOST_THROWS = 3  # Ties that could go on for ever would leave the solver no end of cases.


@attrs.define
class RollOff:
    """Everyone rolls three dice, and the most dots starts.

    Players who tie roll again. After three throws they draw lots, which favours nobody.

    Source: Bicycle's rules for the game.
    """

    _die: tuple[str, ...] = attrs.field(default=(), init=False)

    @hookimpl
    def on_setup(self, setup: Setup) -> None:
        # Only dots matter, and a die with two kinds of face has fewer rolls to learn.
        self._die = tuple("dot" if face == "dot" else "C" for face in setup.faces)

    @hookimpl
    def first_player(self, game: Game) -> Player | None:
        rivals = game.group("seated")
        for _ in range(MOST_THROWS):
            rivals = self._with_most_dots(game, rivals)
            if rivals.count == 1:
                return rivals.next()
            game.say("That is a tie.")
        game.say("They draw lots.")
        return rivals.random()

    @hookimpl
    def describe(self) -> str:
        return "Before the game, everyone rolls three dice: the most dots starts. Ties roll again."

    def _with_most_dots(self, game: Game, rivals: Group) -> Group:
        def throw(player: Player) -> None:
            player.memory["dots"] = dots = game.roll(DICE, self._die).count("dot")
            game.say("{p} rolls {n} {dots}.", p=player, n=dots, dots="dot" if dots == 1 else "dots")

        rivals.each(throw)
        most = rivals.most("dots")
        best = rivals.where(lambda p: p.memory["dots"] == most)
        rivals.each(_forget)
        return best


def _forget(player: Player) -> None:
    player.memory["dots"] = 0
