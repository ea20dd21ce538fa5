"""`skill`, against gains that are worked out another way."""

import csv
import functools
import json
from pathlib import Path
from statistics import fmean

import attrs
import pytest
from puzzles import manuals_pig
from references import assert_close

from lrc_core import InputError, LimitError, export, hookimpl, load_ruleset, skill, solve
from lrc_core.analysis.request import Request
from lrc_core.analysis.skill.trials import try_out

pytestmark = pytest.mark.usefixtures("small_sample", "few_probes")

WILD = {"extends": "wild", "players": 3, "tokens": 2, "dice": 1}
BOLD = """
from lrc_core import hookimpl

class Bold:
    @hookimpl
    def answer(self, question):
        return {}
"""


class Claim:
    """The last seat may claim the win before a die is thrown, and usually does not."""

    @hookimpl(tryfirst=True)
    def first_player(self, game):
        return game.players[0]

    @hookimpl
    def on_game_start(self, game):
        if game.ask(game.players[-1], "claim", [False, True]):
            game.end(game.players[-1])


def by_name(found):
    return {one.name: one for one in found.strategies}


@functools.cache
def skill_at_wild():
    return skill({**WILD, "strategies.2": "next"})  # The field is usual all the same.


@pytest.fixture
def wild(few_probes):
    return skill_at_wild()


@pytest.mark.parametrize("name", ["random", "poorest", "best"])
def test_a_gain_is_the_mean_over_the_seats_of_what_one_seat_gains(wild, name):
    tables = [{**WILD, f"strategies.{seat}": name} for seat in (1, 2, 3)]
    seats = [solve(table).seats[seat] for seat, table in enumerate(tables)]
    found = by_name(wild)[name]
    assert found.method == "exact"
    assert found.gain.value == pytest.approx(fmean(s.win.value for s in seats) - 1 / 3, abs=1e-9)
    assert found.net_gain.value == pytest.approx(fmean(s.net.value for s in seats), abs=1e-9)


def test_every_strategy_that_applies_is_ranked(wild):
    gains = [one.gain.value for one in wild.strategies]
    assert gains == sorted(gains, reverse=True)
    assert by_name(wild).keys() >= {"best", "usual", "random", "richest", "poorest", "next"}
    assert [one.name for one in wild.strategies if one.as_usual][:2] == ["usual", "richest"]


def test_simulated_gains_agree_with_exact_ones(wild):
    for name, found in by_name(skill(WILD, games=40_000, seed=1, jobs=1)).items():
        assert_close(found.gain, by_name(wild)[name].gain.value, name)
        assert_close(found.net_gain, by_name(wild)[name].net_gain.value, name)


@pytest.mark.parametrize("how", [{}, {"games": 40_000, "seed": 1, "jobs": 1}])
def test_seating_does_not_bias_it(how):
    """Only one seat of the three has the choice, and it is far from an average seat."""
    table = {"players": 3, "tokens": [3, 2, 1], "dice": 1, "rules": [Claim]}
    unclaimed = 1 - solve(table).seats[2].win.value
    found = by_name(skill(table, **how))
    assert found.keys() == {"usual", "random", "good", "best", "best_net"}
    assert_close(found["random"].gain, unclaimed / 2 / 3)
    assert found["best"].gain.value == pytest.approx(unclaimed / 3, abs=1e-9)


@pytest.mark.parametrize("how", [Request(exact=True), Request(games=20_000, seed=1, jobs=1)])
def test_one_seat_keeps_the_strategy_for_a_whole_series(how):
    table = {"players": 3, "tokens": 1, "dice": 1, "rules": [Claim, {"series": {"games": 2}}]}
    claiming = solve({**table, "strategies.3": "random"}).seats[2]
    seats = [*solve(table).seats[:2], claiming]
    found = try_out(load_ruleset(table), "random", how)
    assert_close(found.win, fmean(seat.win.value for seat in seats))
    assert_close(found.net, fmean(seat.net.value for seat in seats))


def test_best_play_is_told_as_a_person_could_use_it(wild):
    (advice,) = wild.advice
    assert (advice.rule, advice.question) == ("wild", "steal from")
    assert 0 < advice.unusual < advice.asked
    for situation in advice.situations:
        _, left, right = situation.hands
        assert situation.usual == ("1 to the left" if left >= right else "1 to the right")
        assert {situation.usual, situation.best} == {"1 to the left", "1 to the right"}
        assert "W" in situation.roll
    assert len(advice.situations) > 1


class SideBet:
    """A roller may bet a token, in cash, that the roll has no C. It changes no game."""

    @hookimpl
    def on_turn_start(self, game, player):
        if player.has_tokens:
            game.memory["bet"] = {"pass": 0, "no C": 1, "a C": -1}[
                game.ask(player, "side bet", ["pass", "no C", "a C"])
            ]

    @hookimpl
    def on_roll(self, game, player, roll):
        if bet := game.memory["bet"]:
            won = (bet == 1) == ("C" not in roll)
            payer, taker = (player.left, player) if won else (player, player.left)
            game.move(game.bank, payer)
            game.move(payer, taker)
            game.move(taker, game.bank)
            game.memory["bet"] = 0


def test_play_for_net_is_solved_though_random_play_moves_no_money():
    found = by_name(skill({"players": 3, "tokens": 1, "dice": 1, "rules": [SideBet]}))
    assert found["best_net"].net_gain.value == pytest.approx(1.4987, abs=1e-4)
    assert found["best"].net_gain.value == pytest.approx(0, abs=1e-9)


def test_positions_show_the_memories_that_tell_them_apart(lrc):
    Path("pig.json").write_text(json.dumps(manuals_pig()).replace("< 20", "< 3"))
    command = "skill pig.json --set pig.goal=8"
    situations = json.loads(lrc(f"{command} --json").stdout)["advice"][0]["situations"]
    assert len({json.dumps(one["memories"]) for one in situations}) == len(situations) > 1
    assert {name for one in situations for name in one["memories"]} <= {"at_risk", "score"}
    assert '"at_risk"' in lrc(command).stdout.partition("where best play gains most")[2]


def test_a_table_that_is_too_big_ranks_the_others_and_says_why(lrc):
    table = "buy_back --players 3 --set dice=1 --set tokens=2"
    command = f"skill {table} --games 100 --seed 1 --max-memory 1KB"
    assert "Best play is missing: this table is too big" in " ".join(lrc(command).stdout.split())
    with pytest.raises(LimitError, match="too big"):
        skill(WILD, exact=True, max_memory=1000)


def test_slow_best_play_is_left_out_unless_it_is_asked_for(monkeypatch):
    monkeypatch.setattr("lrc_core.analysis.exact.responses.QUICK_CHAINS", 1000)
    table = {"players": 3, "tokens": 1, "dice": 1, "rules": [Claim]}
    quick = skill(table)
    assert by_name(quick).keys() == {"usual", "random", "good"}
    assert "too big to solve quickly" in quick.why_no_best
    assert "best" in by_name(skill(table, exact=True))


def test_with_no_choices_it_says_so(lrc):
    assert lrc("skill classic --players 3").stdout.startswith("Skill plays no part: there are no")


def test_defined_and_plugin_strategies_are_ranked_if_they_answer(tmp_path):
    (tmp_path / "bold.py").write_text(BOLD.format("None"))
    table = {"players": 3, "tokens": 1, "dice": 1, "rules": ["buy_back"]}
    table["define"] = {"thrifty": {"answers": "buy back", "with": "no"}}
    found = skill(load_ruleset(table, plugins=[tmp_path / "bold.py"]))
    assert by_name(found)["thrifty"].gain.high < 0
    assert found.warnings == ("'bold' is left out: it never gave an answer of its own.",)


@pytest.mark.parametrize("how", ["", "--games 100"])
def test_a_strategy_that_fails_can_be_replayed(lrc, how):
    Path("bold.py").write_text(BOLD.format("'maybe'"))
    seats = "".join(f"strategies.{seat}: usual\n" for seat in (1, 2, 3))
    Path("mine.yaml").write_text(f"extends: buy_back\nplayers: 3\ntokens: 1\n{seats}")
    failed = lrc(f"skill mine.yaml --plugin bold.py {how}", status=1)
    replay = failed.stderr.splitlines()[-1].strip().removeprefix("lrc ")
    assert "maybe is not an option" in lrc(replay, status=1).stderr


def test_an_interrupted_study_keeps_what_it_has(interrupt_at):
    found = skill(WILD, games=200, seed=1, progress=interrupt_at("poorest"))
    assert found.partial
    assert "random" in by_name(found)
    assert "best" not in by_name(found)


def test_the_command_and_its_files(lrc, wild):
    command = "skill wild --players 3 --set tokens=2 --set dice=1"
    data = json.loads(lrc(f"{command} --json --csv s.csv --html s.html").stdout)
    assert data["strategies"] == json.loads(json.dumps(wild.to_dict()))["strategies"]
    rows = csv.DictReader(Path("s.csv").read_text("utf-8-sig").splitlines())
    assert {r["strategy"]: float(r["gain"]) for r in rows} == {
        one.name: one.gain.value for one in wild.strategies
    }
    verdict = f"best play gains {100 * by_name(wild)['best'].gain.value:.2f} points"
    assert verdict in Path("s.html").read_text("utf-8")
    export(wild, csv="again.csv")
    assert Path("again.csv").read_text("utf-8").count("\n") == len(wild.strategies) + 1
    assert verdict in wild._repr_html_()
    evenings = attrs.evolve(wild, ruleset=load_ruleset(WILD, rules=[{"series": {"games": 2}}]))
    assert "times an evening" in evenings._repr_html_()
    with pytest.raises(InputError, match="takes no --games"):
        skill(WILD, exact=True, games=10)
