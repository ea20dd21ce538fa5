"""Random rulesets, and a rule that uses the whole of the game's API at random."""

import math

import attrs
from hypothesis import strategies as st

from lrc_core import hookimpl, load_ruleset

POLICIES = st.sampled_from(["richest", "poorest", "next", "random"])


def brief(name):
    """A bundled ruleset, cut to two games if it is an evening, or three seats if defined."""
    keys = load_ruleset(name).to_dict()
    if any("series" in rule for rule in keys["rules"]):
        return load_ruleset(name, settings={"series.games": 2})
    return load_ruleset(name, players=3 if "define" in keys else None)


@st.composite
def rulesets(draw, most_players=7, most_tokens=5, most_rules=6):
    players = draw(st.integers(2, most_players))
    hands = st.lists(st.integers(0, most_tokens), min_size=players, max_size=players).filter(any)
    per_seat = st.lists(POLICIES, min_size=players, max_size=players)
    tokens = draw(st.integers(1, most_tokens) | hands)
    dice = draw(st.sampled_from([1, 2, 3, 3, 4, "unlimited"]))
    options = {
        "cash": {"stake": st.sampled_from(["0.25", "5"])},
        "prize": {"value": st.integers(1, 20)},
        "candy": {"chance": st.sampled_from(["1/20", "50%", "1"])},
        "elimination": {"after_skips": st.integers(0, 2)},
        "three_dots": {"ends_game": st.booleans()},
        "dot_out": {"if_empty": st.sampled_from(["reante", "no_winner"])},
        "buy_back": {"times": st.integers(0, 2), "tokens": st.integers(1, 2)},
        "wild": {"policy": POLICIES | per_seat},
        "first_out_wins": {},
        "round_limit": {"rounds": st.integers(1, 4)},
        "cards": {},
        "reroll": {"cost": st.integers(0, 2)},
        "teams": {"count": st.integers(2, players)},
        "second_prize": {"share": st.sampled_from(["1/4", "2/3", "1"])},
        "roll_off": {},
        "two_losses": {"losses": st.integers(1, 2)},
        "series": {
            "games": st.integers(1, 3),
            "minutes": st.sampled_from([None, 1]),
            "bankroll": st.sampled_from([None, 5 * most_tokens]),
            "starter": st.sampled_from(["next", "same", "winner"]),
            "carry": st.booleans(),
        },
    }
    if dice == "unlimited":
        del options["cards"]  # No deck is sure to be large enough.
    names = draw(st.lists(st.sampled_from(list(options)), unique=True, max_size=most_rules))
    rules = {name: draw(st.fixed_dictionaries(options[name])) for name in names}
    faces = ["C", "dot", *draw(st.lists(st.sampled_from(["L", "R", "C", "dot"]), max_size=4))]
    faces += ["W"] * ("wild" in rules)
    if "cards" in rules:
        rules["cards"] = {"deck": {face: faces.count(face) + 1 for face in faces}}
    return {
        "players": players,
        "min_players": 2,
        "tokens": tokens,
        "pot": draw(st.integers(0, 2)),
        "dice": dice,
        "faces": faces,
        "direction": draw(st.sampled_from(["clockwise", "counterclockwise"])),
        "first": draw(st.integers(1, players) | st.just("random")),
        "max_turns": draw(st.sampled_from([7, 300])),
        "strategies": draw(st.sampled_from(["usual", "random"])),
        "rules": [{name: values} for name, values in rules.items()],
    }


@attrs.frozen
class Mischief:
    """Now and then, anything that a rule may do, to anyone that it can name."""

    @hookimpl
    def on_setup(self, setup):
        setup.keep_memory("games", "outs")

    @hookimpl
    def first_player(self, game):
        return self._somebody(game) if game.chance(0.3) else None

    @hookimpl
    def on_game_start(self, game):
        self._meddle(game)

    @hookimpl
    def on_turn_start(self, game):
        self._meddle(game)

    @hookimpl
    def dice_count(self, game, player):
        return game.choice([None, 0, 2, 11], [20, 1, 1, 1]) if player.seated else None

    @hookimpl
    def edit_roll(self, game, player, roll):
        if game.chance(0.1):
            extra = game.choice([lambda: game.throw(player), lambda: game.roll(1, ["L", "dot"])])()
            return extra if game.ask(player, "swap", [False, True]) else roll + extra
        return None

    @hookimpl
    def face_order(self, game):
        return game.choice([None, ["C"], ["dot", "R"]], [8, 1, 1])

    @hookimpl
    def on_roll(self, game, roll):
        if "C" in roll:
            self._meddle(game)

    @hookimpl
    def on_token_zero(self, game, player):
        player.memory.add("outs", -3)
        self._meddle(game)

    @hookimpl
    def on_turn_end(self, game):
        self._meddle(game)

    @hookimpl
    def next_player(self, game):
        return self._somebody(game) if game.chance(0.1) else None

    @hookimpl
    def on_round_end(self, game):
        self._meddle(game)

    @hookimpl
    def on_hands_settled(self, game):
        game.count("out", game.group("ran_out").count)

    @hookimpl
    def empty_table_ends(self, game):
        self._meddle(game)
        return game.choice([None, False])

    @hookimpl
    def edit_winners(self, game, winners):
        game.move_up_to(game.pot, self._somebody(game), 1)
        return game.choice([None, [*winners, self._somebody(game)], []])

    @hookimpl
    def play_again(self, game, winners):
        game.memory["games"] += 1
        game.choice([game.unseat, game.carry, game.crown])(self._somebody(game))
        return game.memory["games"] < 3

    @hookimpl
    def on_game_end(self, game, winners):
        game.count("winners' tokens", sum(winner.tokens for winner in winners))

    def _somebody(self, game):
        ways = [
            lambda: [game.roller],
            lambda: [game.roller.left, game.roller.right.right, game.roller.next.next],
            lambda: [game.richest(), game.poorest(game.roller.left)],
            lambda: [game.next_holder(game.roller.next), game.random_holder(game.roller)],
            lambda: game.players,
            lambda: game.seated,
            lambda: game.unseated,
            lambda: game.holders,
            lambda: game.empty_handed,
            lambda: game.ran_out,
            lambda: list(set(game.leaders)),
            lambda: [game.roller.along(2), game.roller.left.along(-3)],
            lambda: game.group("seated").where(lambda p: p.tokens < 2 or p.memory["outs"]),
            lambda: [game.group("players").random(), game.group("holders").poorest()],
            lambda: [game.group("unseated").next(), game.group("seated").richest()],
        ]
        return game.choice([p for p in game.choice(ways)() if p] or [game.roller])

    def _meddle(self, game):
        if not game.chance(0.3):
            return
        player, deed = self._somebody(game), game.choice(range(13), [4] * 12 + [1])
        taker = self._somebody(game)
        game.count("seats", player.seat * (player == taker) + player.memory["outs"], taker)
        taker = taker if taker.seated else game.pot
        if deed == 0:
            game.move_all(player, game.choice([taker, game.discard, game.bank]))
        elif deed == 1:
            game.move_up_to(game.choice([game.roller, game.pot, game.discard]), taker, 2)
        elif deed == 2:
            game.move(game.bank, taker, 1)
        elif deed == 3:
            game.move_all(player, game.pot)
            game.unseat(player)
        elif deed == 4:
            game.seat(player)
        elif deed == 5:
            game.reverse()
        elif deed == 6:
            game.memory["note"] = game.memory["note"] * -7 % 1000 + game.roll(12).count("C")
            game.count("notes", game.memory["note"] + game.clockwise + game.discard.tokens)
        elif deed == 7:
            game.count("aces", game.draw({"ace": 2, "blank": 3}, 2).count("ace"))
        elif deed == 8:
            game.count("clocks", game.turn - 2 * game.round + game.rolls * player.net)
            share = (player.tokens + 0.5) / (game.pot.tokens + 1) - 0.25
            game.count("shares", math.floor(share * 2.5) + (share < 1) + (share == 0.25))
        elif deed == 9:
            holders = game.group("holders")
            above = holders.where(lambda p: p.tokens * holders.count > holders.tokens)
            above.each(lambda p: game.move(p, p.left if p.left.seated else game.pot, p.tokens // 2))
            game.count("worst", holders.most("outs") + (player in above))
        elif deed == 10:
            game.group("empty_handed").each(lambda p: game.chance(0.5) and game.unseat(p))
        elif deed == 11:
            victim = game.ask(player, "tax", game.group("players"), usual=game.roller)
            game.move(victim, game.pot, victim.tokens % 3)
        else:
            game.end(game.leaders)
