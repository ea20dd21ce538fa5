"""One narrated game for each bundled ruleset. `UPDATE_GOLDEN=1 pytest tests/cli` rewrites them."""

import os
from pathlib import Path

import pytest

from lrc_core.ruleset.bundled import bundled_rulesets

GOLDEN = Path(__file__).parents[1] / "golden"
# Where the first game of seed 1 is long, or does not show what is special about the ruleset.
GAMES = {"counterclockwise": 4, "last_dollar": 6, "round_limit": 2, "three_dots": 3, "wild": 4}
# These are shown at a table of three, to keep them short.
SMALL_GAMES = {"centre_cup": 10, "double_pot": 2, "jackpot_chip": 8, "keep": 7, "lap_tax": 17}
SMALL_GAMES |= {"last_to_center": 20, "one_wild_die": 7, "pass_a_shot": 20, "robin_hood": 24}
SMALL_GAMES |= {"six_dice": 5, "three_dice_first_round": 3, "three_dots_to_win": 23}
SMALL_GAMES |= {"three_wilds_win": 4, "timed_cull": 2, "wild_cancels": 8, "wild_takes_pot": 23}

SMALL_GAMES |= {"roll_off": 2, "second_prize": 1}
SMALL_GAMES |= {"event_cards": 22, "gold_coin": 18, "push_your_luck": 4, "sealed_bids": 23}
# Evenings are cut short, and teams need four.
OTHER_TABLES = {
    "party_night": "--players 3 --set tokens=2 --set series.bankroll=4 --set series.minutes=3",
    "league_night": "--players 3 --set tokens=1 --set series.games=3",
    "teams": "--players 4 --set tokens=2",
    "two_losses": "--players 3 --set tokens=1 --set series.games=4",
    "winner_carries": "--players 3 --set tokens=1 --set series.games=3",
}


@pytest.mark.parametrize("name", bundled_rulesets())
def test_a_bundled_ruleset_plays_its_golden_game(lrc, name):
    command = f"play {name} --seed 1 --game {GAMES.get(name, 1)}"
    if name in SMALL_GAMES:
        command = f"play {name} --players 3 --seed 1 --game {SMALL_GAMES[name]}"
    elif name in OTHER_TABLES:
        command = f"play {name} {OTHER_TABLES[name]} --seed 1"
    told = f"$ lrc {command}\n{lrc(command).stdout}"
    golden = GOLDEN / f"{name}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(told, encoding="utf-8")
    assert golden.exists(), f"{name} has no golden game: write it with UPDATE_GOLDEN=1, and read it"
    assert told == golden.read_text(encoding="utf-8")


def test_every_golden_game_is_of_a_bundled_ruleset():
    assert {path.stem for path in GOLDEN.glob("*.txt")} == set(bundled_rulesets())
