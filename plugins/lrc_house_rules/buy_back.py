import attrs

from lrc_core import Game, Player, hookimpl


@attrs.frozen
class BuyBack:
    """A player who runs out buys back in.

    Each player does so up to `times` times, taking `tokens` new tokens at once, and so has not run
    out as far as other rules go. What they pay counts in their net. They are asked `buy back`: the
    usual answer is yes, and a no keeps the buy-back for later.

    Also called: a rebuy. Source: a house rule that players describe online.
    """

    times: int = attrs.field(default=1, validator=attrs.validators.ge(0))
    tokens: int = attrs.field(default=1, validator=attrs.validators.ge(1))

    @hookimpl
    def on_token_zero(self, game: Game, player: Player) -> None:
        may_buy = player.memory["buy-backs"] < self.times and player.seated
        if may_buy and game.ask(player, "buy back", [True, False]):
            player.memory.add("buy-backs")
            game.move(game.bank, player, self.tokens)

    @hookimpl
    def describe(self) -> str:
        tokens = "a new token" if self.tokens == 1 else f"{self.tokens} new tokens"
        times = "once" if self.times == 1 else f"up to {self.times} times"
        return f"When you run out, you buy {tokens}, {times} a game."
