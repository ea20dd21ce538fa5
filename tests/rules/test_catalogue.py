"""What holds for every bundled rule and ruleset."""

import itertools
from importlib.metadata import distribution

import pytest

from lrc_core import InputError, load_ruleset, play
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.model import kinds_of, rulebook_of

RULES = sorted(distribution("lrc-toolkit").entry_points.select(group="lrc.rules").names)
WILD_DIE = ["L", "R", "C", "W", "dot", "dot"]


def table(*rules, tokens=(3, 2, 1)):
    faces = {"faces": WILD_DIE} if "wild" in str(rules) else {}
    return load_ruleset({"players": 3, "tokens": tokens, "rules": list(rules), **faces})


def test_every_rule_is_in_a_bundled_ruleset():
    used = {kind.name for name in bundled_rulesets() for kind in kinds_of(load_ruleset(name))}
    assert sorted(used) == RULES


def games(*rules):
    # From a lone token, the first turn often empties the table, and several rules act at once.
    for tokens, count in (([3, 2, 1], 4), ([1, 0, 0], 12)):
        ruleset = table(*rules, tokens=tokens)
        for game in range(1, count + 1):
            played = play(ruleset, seed=1, game=game)
            yield [(turn.seat, turn.hands, turn.pot) for turn in played.turns]
            yield played.winners, played.net


IN_PLAY = [
    "buy_back",
    {"candy": {"chance": "1/2"}},
    "dot_out",
    "elimination",
    {"elimination": {"after_skips": 1}},
    "first_out_wins",
    {"round_limit": {"rounds": 2}},
    "second_prize",
    {"series": {"games": 2, "bankroll": 4}},
    "teams",
    "three_dots",
    {"three_dots": {"ends_game": True}},
    {"wild": {"policy": "random"}},
]


def name_of(rule):
    return rule if isinstance(rule, str) else next(iter(rule))


@pytest.mark.parametrize(
    "rules",
    [
        *(
            pair
            for pair in itertools.combinations(IN_PLAY, 2)
            if name_of(pair[0]) != name_of(pair[1])
        ),
        ("cash", "prize", "cards", "candy", "dot_out", "elimination", "buy_back", "three_dots"),
    ],
    ids=lambda rules: "+".join(map(name_of, rules)),
)
def test_the_order_of_the_file_does_not_matter(rules):
    assert list(games(*rules)) == list(games(*reversed(rules)))


@pytest.mark.parametrize(
    ("rule", "options", "words"),
    [
        ("buy_back", {}, "a new token, once"),
        ("buy_back", {"times": 2, "tokens": 3}, "3 new tokens, up to 2 times"),
        ("candy", {"chance": "1/8"}, "12.5%"),
        ("cards", {"deck": {"C": 2, "R": 0, "dot": 4}}, "of 2 C, 4 dot,"),
        ("cash", {"stake": "2.50", "currency": "€"}, "€2.50"),
        ("dot_out", {}, "buys in again"),
        ("dot_out", {"if_empty": "no_winner"}, "nobody wins"),
        ("elimination", {}, "when any turn ends"),
        ("elimination", {"after_skips": 2}, "skip 2 turns"),
        ("first_out_wins", {}, "first player to run out"),
        ("prize", {"value": 25, "name": "a cake"}, "a cake from the house, worth 25 tokens."),
        ("round_limit", {"rounds": 7}, "round 7"),
        ("second_prize", {"share": "1/3"}, "1/3 of the pot"),
        ("series", {"games": 3, "starter": "winner"}, "3 games. After each, everyone buys in"),
        ("series", {"minutes": 90, "bankroll": 9, "carry": True}, "You bring 9 tokens"),
        ("teams", {"count": 3}, "3 teams"),
        ("three_dots", {}, "take the pot"),
        ("three_dots", {"ends_game": True}, "win the game"),
        ("wild", {"policy": "poorest"}, "the poorest"),
        ("wild", {"policy": ["next", "random", "next"]}, "next, random, next"),
    ],
)
def test_a_rule_describes_itself_with_its_options(rule, options, words):
    assert words in rulebook_of(table({rule: options})).describe(rule)


@pytest.mark.parametrize(("currency", "worth"), [("€", "€10"), ("kr", "10 kr")])
def test_a_prize_says_its_currency(currency, worth):
    ruleset = table("prize", {"cash": {"currency": currency}})
    assert rulebook_of(ruleset).describe("prize").endswith(f"worth {worth}.")


@pytest.mark.parametrize(
    ("rule", "options", "cause"),
    [
        ("buy_back", {"times": -1}, "times"),
        ("buy_back", {"tokens": 0}, "tokens"),
        ("candy", {"chance": "3/2"}, "chance"),
        ("cards", {"deck": {"C": 9, "L": -1}}, "-1 L cards"),
        ("cards", {"deck": {"C": 2}}, "may draw 3 cards"),
        ("cards", {"deck": {"C": 9, "W": 1}}, "face 'W'"),
        ("cash", {"stake": 0}, "stake"),
        ("dot_out", {"if_empty": "replay"}, "reante"),
        ("elimination", {"after_skips": -1}, "after_skips"),
        ("prize", {"value": -1}, "value"),
        ("round_limit", {"rounds": 0}, "rounds"),
        ("wild", {"policy": "kindest"}, "kindest"),
    ],
)
def test_a_senseless_option_is_refused(rule, options, cause):
    with pytest.raises(InputError, match=cause):
        table({rule: options})


@pytest.mark.parametrize("rules", [["wild"], ["wild", "cards"]])
def test_wild_needs_a_w_that_can_come_up(rules):
    with pytest.raises(InputError, match="needs a W"):
        load_ruleset({"rules": rules, **({"faces": WILD_DIE} if "cards" in rules else {})})


def test_with_unlimited_dice_the_deck_must_cover_every_token():
    with pytest.raises(InputError, match="may draw 60 cards"):
        load_ruleset("cards", players=20, settings={"dice": "unlimited"})
