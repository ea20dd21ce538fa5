from typing import Literal

import attrs

from lrc_core import Game, Player, Roll, hookimpl


@attrs.frozen
class DotOut:
    """The last player with tokens must still roll nothing but dots to win.

    You win by starting your turn as the only holder and rolling only dots; any other roll plays
    out as usual. If that leaves nobody with tokens, `if_empty` decides. With `reante`, everyone
    sits down and buys their starting tokens again, and the pot stays. With `no_winner`, the game
    is over.

    Also called: the last dollar. Source: a house rule that players describe online.
    """

    if_empty: Literal["reante", "no_winner"] = "reante"

    @hookimpl
    def on_turn_start(self, game: Game, player: Player) -> None:
        if game.holders_up_to(2) == 1 and player.has_tokens:
            game.memory["alone"] = 1

    @hookimpl
    def on_roll(self, game: Game, roll: Roll) -> None:
        if game.memory["alone"] and roll.count("dot") == len(roll):
            game.memory["dotted out"] = 1

    @hookimpl(trylast=True)  # So that another rule's ending stands.
    def on_turn_end(self, game: Game, player: Player) -> None:
        if game.memory["dotted out"]:
            game.say("{p} is the only holder, and rolls nothing but dots.", p=player)
            game.end(player)
        game.memory["alone"] = 0

    @hookimpl
    def empty_table_ends(self, game: Game) -> bool | None:
        if self.if_empty == "no_winner":
            return None
        game.say("Nobody has tokens, so everyone buys in again.")
        game.count("re-antes")
        for player in game.unseated:
            game.seat(player)
        for player in game.seated:
            game.move(game.bank, player, player.starting_tokens)
        return False

    @hookimpl
    def last_holder_wins(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        outcome = "everyone buys in again" if self.if_empty == "reante" else "nobody wins"
        return (
            "To win, start your turn as the only player with tokens and roll nothing but dots. "
            f"If the last token goes to the pot, {outcome}."
        )
