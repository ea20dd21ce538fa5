import attrs

from lrc_core import Game, Player, Roll, hookimpl


@attrs.frozen
class Reroll:
    """Pay to roll again.

    Once a turn, a roller who holds more than `cost` is asked `roll again`. Yes pays `cost` to the
    pot and throws again, with as many dice as the hand now allows. The usual answer is yes if the
    roll has no dot.

    Source: made up for this toolkit, as the smallest way to give players a decision.
    """

    cost: int = attrs.field(default=1, validator=attrs.validators.ge(0))

    @hookimpl
    def edit_roll(self, game: Game, player: Player, roll: Roll) -> Roll | None:
        can_pay = player.tokens > self.cost
        if can_pay and game.ask(player, "roll again", [False, True], usual="dot" not in roll):
            game.say("{p} pays to roll again.", p=player)
            game.move(player, game.pot, self.cost)
            return game.throw(player)
        return None

    @hookimpl
    def describe(self) -> str:
        tokens = "a token" if self.cost == 1 else f"{self.cost} tokens"
        return f"Once a turn, if you hold more than {tokens}, you may pay that much to roll again."
