import attrs

from lrc_core import Game, Player, hookimpl


@attrs.frozen
class Elimination:
    """A player with no tokens leaves the table, and the ring closes.

    Everyone who is empty-handed when a turn ends is out. With `after_skips`, a player is out only
    after skipping that many turns; ending any turn with a token starts the count again.

    Also called: knockout; with two skips, two passes. Source: a common family variant.
    """

    after_skips: int = attrs.field(default=0, validator=attrs.validators.ge(0))

    @hookimpl
    def on_skip(self, player: Player) -> None:
        if self.after_skips:
            player.memory.add("skips")

    @hookimpl
    def on_token_zero(self, player: Player) -> None:
        if self.after_skips:
            player.memory["skips"] = 0

    @hookimpl
    def on_turn_end(self, game: Game, player: Player) -> None:
        if not self.after_skips:
            for loser in game.empty_handed:
                game.unseat(loser)
        elif player.memory["skips"] >= self.after_skips and not player.has_tokens:
            game.unseat(player)

    @hookimpl
    def describe(self) -> str:
        if not self.after_skips:
            return "If you have no tokens when any turn ends, you leave the table."
        turns = "a turn" if self.after_skips == 1 else f"{self.after_skips} turns running"
        return f"If you skip {turns} for want of tokens, you leave the table."
