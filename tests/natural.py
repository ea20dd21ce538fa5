"""Rules in the Python that first comes to mind: no narrow question, and no group.

All but the first are the `defined` rows of reference/variants.json.
"""

from lrc_core import hookimpl


class WealthTax:
    @hookimpl
    def on_turn_end(self, game, player):
        average = sum(p.tokens for p in game.seated) / len(game.seated)
        if player.tokens > 1 and player.tokens > average:
            game.move(player, game.pot, 1)


class RobinHood:
    @hookimpl
    def on_round_end(self, game):
        players = game.seated[1:] + game.seated[:1]
        richest = max(players, key=lambda p: p.tokens)
        poorest = min(players, key=lambda p: p.tokens)
        if richest.tokens - poorest.tokens >= 2:
            game.move(richest, poorest, 1)


class Star:
    @hookimpl
    def on_setup(self, setup):
        setup.add_face("star")

    @hookimpl
    def resolve_face(self, game, player, face, count):
        if face == "star":
            game.move(game.pot, player, min(count, game.pot.tokens))
            return True
        return None


class LeftWave:
    @hookimpl
    def on_roll_resolved(self, game, roll):
        if roll.count("L") == 3:
            for holder in [p for p in game.seated if p.tokens > 0]:
                game.move(holder, holder.left, 1)


class LapTax:
    @hookimpl
    def on_round_end(self, game):
        average = sum(p.tokens for p in game.seated) / len(game.seated)
        for player in [p for p in game.seated if p.tokens > average]:
            game.move(player, game.pot, 1)


class HalfPot:
    @hookimpl
    def on_roll_resolved(self, game, player, roll):
        if roll.count("C") >= 2:
            game.move(game.pot, player, game.pot.tokens // 2)


class SwapReverseAgain:
    @hookimpl
    def on_roll_resolved(self, game, player, roll):
        if roll.count("R") == 2:
            mine, theirs = player.tokens, player.left.tokens
            game.move(player, player.left, mine)
            game.move(player.left, player, theirs)
        if roll.count("C") == 2:
            game.reverse()
        if roll.count("dot") == 3:
            game.memory["again"] = 1

    @hookimpl
    def next_player(self, game, player):
        if game.memory["again"]:
            game.memory["again"] = 0
            return player
        return None


class TimedCull:
    @hookimpl
    def on_round_end(self, game):
        game.memory["rounds"] += 1
        if game.memory["rounds"] == 2:
            for player in [p for p in game.seated if p.tokens < 2]:
                game.move(player, game.pot, player.tokens)
                game.unseat(player)


class WildCancelsAndWins:
    @hookimpl
    def edit_roll(self, roll):
        faces = list(roll)
        if "W" in faces and "C" in faces:
            faces[faces.index("W")] = faces[faces.index("C")] = "dot"
        return faces

    @hookimpl
    def on_roll(self, game, player, roll):
        if roll.count("W") == 3:
            game.end(player)


class ThreeDiceFirstRound:
    @hookimpl
    def dice_count(self, game, player):
        return 3 if game.round == 1 and player.tokens > 0 else None


class CentreCup:
    @hookimpl
    def on_roll(self, game, roll):
        game.memory["cup"] += roll.count("C")

    @hookimpl
    def on_token_zero(self, game, player):
        game.count("drinks", game.memory["cup"], player=player)
        game.memory["cup"] = 0


class LastTwo:
    @hookimpl
    def on_turn_end(self, game):
        holders = [p for p in game.seated if p.tokens > 0]
        if len(holders) == 2:
            game.end(holders)


class MustRoll:
    @hookimpl
    def last_holder_wins(self, game):
        return max(game.seated, key=lambda p: p.tokens) is game.roller


class Mercy:
    @hookimpl
    def on_skip(self, game, player):
        player.memory["waits"] += 1
        if player.memory["waits"] >= 2:
            if game.chance(0.5):
                game.move(game.pot, player, min(1, game.pot.tokens))
            player.memory["waits"] = 0


_WILD = ["L", "R", "C", "W", "dot", "dot"]
RULESETS = {
    "wealth_tax": {"rules": [WealthTax]},
    "robin_hood": {"rules": [RobinHood]},
    "star": {"rules": [Star], "faces": ["L", "R", "C", "star", "dot", "dot"]},
    "left_wave": {"rules": [LeftWave]},
    "lap_tax": {"rules": [LapTax]},
    "half_pot": {"rules": [HalfPot]},
    "swap_reverse_again": {"rules": [SwapReverseAgain]},
    "timed_cull": {"rules": [TimedCull]},
    "wild_cancels_and_wins": {"rules": ["wild", WildCancelsAndWins], "faces": _WILD},
    "three_dice_first_round": {"rules": [ThreeDiceFirstRound], "tokens": 2},
    "centre_cup": {"rules": [CentreCup]},
    "last_two": {"rules": [LastTwo]},
    "must_roll": {"rules": [MustRoll]},
    "mercy": {"rules": [Mercy]},
}
