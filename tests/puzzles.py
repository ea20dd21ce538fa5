"""Games that are each hard for the toolkit in their own way."""

import re
from pathlib import Path

import attrs
import yaml

from lrc_core import hookimpl

WILD_REROLL = {
    "players": 8,
    "tokens": 7,
    "faces": ["L", "R", "C", "W", "dot", "dot"],
    "first": "random",
    "rules": ["wild", "reroll"],
    "define": {
        "three_lost": {"answers": "roll again", "with": "roll.L + roll.R + roll.C - roll.W >= 3"}
    },
}


def manuals_pig():
    manual = (Path(__file__).parents[1] / "docs/language.md").read_text("utf-8")
    return yaml.safe_load(re.search(r"```yaml file=pig.yaml\n(.*?)```", manual, re.DOTALL)[1])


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
