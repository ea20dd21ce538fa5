"""Games with published answers, each hard for the solver in its own way."""

import attrs

from lrc_core import hookimpl


def chase(players):
    """Two dice wander round a table until they meet (Project Euler 227). Tokens stand for them."""
    wander = "move 1 from each to random(seated where member == each.left or member == each.right)"
    return {
        "players": players,
        "tokens": [int(seat in (0, players // 2)) for seat in range(players)],
        "faces": ["dot"],
        "define": {
            "chase": {"when": "turn_end", "each": "holders where chance(1/3)", "do": wander}
        },
    }


@attrs.frozen
class Pig:
    """Throw a die again and again, and hold before a 1 loses the total. Each throw is a turn."""

    goal: int = 100

    @hookimpl
    def dice_count(self):
        return 0

    @hookimpl
    def on_turn_start(self, game, player):
        pips = game.choice(range(1, 7))
        total, game.memory["total"] = game.memory["total"] + pips, 0
        if pips == 1:
            return
        if player.memory["score"] + total >= self.goal:
            game.end(player)
        elif game.ask(player, "hold", [False, True], usual=total >= 20):
            player.memory["score"] += total
        else:
            game.memory["total"] = total

    @hookimpl
    def next_player(self, game, player):
        return player if game.memory["total"] else None
