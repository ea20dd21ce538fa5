"""Figures and narration that once misled, each with its right value."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from cli.conftest import lrc  # noqa: F401
from matplotlib.figure import Figure

from lrc_core import InputError, RuleError, hookimpl, load_ruleset, narrate, play, simulate, solve
from lrc_core.analysis import finding
from lrc_core.analysis.checks import interplay, rehearsal
from lrc_core.report.html.charts import unfolding
from lrc_core.report.html.rule_sheet import rule_sheet
from lrc_core.report.text.numbers import minutes
from lrc_core.report.text.words import headlines

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture
def command(lrc):  # noqa: F811
    return lambda line: " ".join(lrc(line.replace("@", f"'{SAMPLES}'/")).stdout.split())


def test_another_rules_counter_is_not_taken_for_the_evenings_games():
    result = solve(SAMPLES / "games_counter.yaml")
    assert result.deals.value == pytest.approx(2.67, abs=0.005)
    assert "an evening has 2.7 games" in headlines(result)[0]
    assert "guest goes broke is 44.3%" in headlines(result)[0]


def test_any_rule_may_declare_a_headline():
    class Watch:
        @hookimpl
        def on_setup(self, setup):
            setup.headline("starts", "A seat starts {chance} of games, or {mean}. {other}")
            setup.headline("floods", "Floods: {mean}.", never="It never floods.")

        @hookimpl
        def on_game_start(self, game):
            game.count("starts", player=game.roller)

    ruleset = load_ruleset({"players": 4, "tokens": 1, "first": "random"}, rules=[Watch])
    wanted = "A seat starts 25.0% of games, or 0.25. {other} It never floods."
    assert headlines(solve(ruleset))[0] == wanted


class OwnDice:
    @hookimpl
    def on_roll(self, game):
        game.roll(2)
        game.roll(0)
        game.draw({"a": 1, "b": 1})


class MixedDice:
    @hookimpl
    def throw(self, game, dice):
        return game.roll(1, ["L", "C"]) + game.roll(dice - 1)


class BestOfTwo:
    @hookimpl
    def throw(self, game, dice):
        return max(game.roll(dice), game.roll(dice), key=lambda roll: roll.count("dot"))


@pytest.mark.parametrize(
    ("source", "rules", "each"),
    [
        (SAMPLES / "three_throws.yaml", [], 3),
        ("cards", [], 1),
        ("classic", [OwnDice], 3),
        ("classic", [MixedDice], 1),
        ("classic", [BestOfTwo], 2),
    ],
)
def test_minutes_count_every_throw(source, rules, each):
    ruleset = load_ruleset(source, players=3, settings={"tokens": 1}, rules=rules)
    results = [simulate(ruleset, games=200, seed=1, jobs=1, engine=e) for e in ("hooks", "native")]
    for result in [*results, *([] if source == "cards" else [solve(ruleset)])]:
        assert result.throws.value == pytest.approx(each * result.rolls.value)
        assert result.throws.sd == pytest.approx(each * result.rolls.sd)
        assert result.minutes.value == pytest.approx(result.throws.value * 8 / 60)


def test_a_timed_series_stops_at_the_first_games_end_after_so_many_throws():
    keys = yaml.safe_load((SAMPLES / "three_throws.yaml").read_text())
    evening = {**keys, "tokens": 1, "rules": [{"series": {"minutes": 8, "games": 99}}]}
    for game in range(1, 6):
        kinds = [e.kind for turn in play(evening, seed=1, game=game).turns for e in turn.events]
        ends = [place for place, kind in enumerate(kinds) if kind == "settle"]
        thrown = [sum(kind in ("roll", "throw") for kind in kinds[:end]) for end in [0, *ends]]
        assert thrown[-2] < 60 <= thrown[-1]


def test_games_with_no_winner_are_told_first(command):
    assert "did, but 8.7% have no winner" in command("check @loan.yaml")
    assert "of games end with no winner. loan:" in command("run @loan.yaml --games 2000 --seed 1")
    assert "end with no winner" not in command("run classic --games 200 --seed 1")


def test_a_face_that_moves_nothing_says_so_and_an_ordinary_one_is_nobodys_doing(command):
    told = command("play @shield.yaml --rolls '... L.. R.. L.. C.. C..'")
    assert "Player 1 rolls C dot dot. One C moves nothing." in told
    assert "Player 2 rolls C dot dot, and passes 1 to the pot." in told
    assert told.count("moves nothing") == 1
    assert "[shield]" not in told


def test_every_throw_is_told():
    told = " ".join(narrate(play(SAMPLES / "three_throws.yaml", rolls="LLL RRR ..C")).split())
    assert "rolls L L L." in told
    assert "again: R R R and again: C dot" in told
    own = narrate(play(load_ruleset("classic", rules=[OwnDice]), rolls="...", seed=1))
    assert "The throw shows" in own
    assert "The draw shows" in own


def test_the_search_for_idle_rules_is_in_proportion_to_the_run(monkeypatch):
    turns, take_turn = [], rehearsal.take_turn
    monkeypatch.setattr(rehearsal, "take_turn", lambda *both: turns.append(take_turn(*both)))
    result = simulate(SAMPLES / "idle20.yaml", games=2000, seed=1, jobs=1)
    assert any("'r19' never acted" in warning for warning in result.warnings)
    assert len(turns) * len(result.rules) <= 2 * interplay.LEAST_REHEARSED


def test_ctrl_c_in_that_search_keeps_the_run(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(finding, "idle_rules", interrupt)
    result = simulate("classic", games=50, seed=1)
    assert (result.games, result.partial) == (50, False)


def test_warnings_of_loading_reach_python_and_are_printed_once(lrc):  # noqa: F811
    Path("stars.yaml").write_text("players: 3\ntokens: 1\nfaces: [L, R, C, '*', dot]\n")
    assert "2 C faces" in solve("stars.yaml").warnings[0]
    assert lrc("run stars.yaml --games 200").stderr.count("2 C faces") == 1


@pytest.mark.parametrize("columns", [24, 40, 60])
def test_a_narrow_terminal_loses_no_column(lrc, monkeypatch, columns):  # noqa: F811
    monkeypatch.setenv("COLUMNS", str(columns))
    told = lrc("play classic --rolls 'CCC'").stdout
    assert max(map(len, told.splitlines())) <= columns
    assert any(pot in " ".join(told.split()) for pot in ("0 3 3 3 3 3 3", "the pot has 3"))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_seat_with_no_input_leaves_the_table():
    line = f"'{sys.executable}' -m lrc_core play reroll --as 1 --seed 1 <&-"
    done = subprocess.run(line, shell=True, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "you leave the table" in done.stderr) == (0, True)


def test_a_rule_sheet_and_its_file_have_every_size_of_table():
    fee = {"options": {"fee": 1}, "when": "round_end", "do": "move fee from player to pot"}
    sizes = {3: {"tokens": 5, "rules": [{"toll": {"fee": 2}}]}, "5..6": {"dice": 2}}
    keys = {"name": "x", "define": {"toll": fee}, "by_players": sizes | {"9..": {"pot": 4}}}
    sheet = rule_sheet("", load_ruleset(keys, players=5))
    assert [heading.removesuffix(" players") for heading in sheet.by_size] == [
        *("3", "4", "5 to 6", "7 to 8", "9 or more")
    ]
    assert "starts with 5 tokens" in sheet.by_size["3 players"]
    assert "2 at most" in sheet.by_size["5 to 6 players"]
    assert "the pot with 4" in sheet.by_size["9 or more players"]
    for players in range(3, 11):
        saved, own = (load_ruleset(k, players=players) for k in (yaml.safe_load(sheet.text), keys))
        assert saved.to_dict() == own.to_dict()


TOLL = {"when": "round_end", "do": "move 1 from player to pot"}


@pytest.mark.parametrize(
    "keys",
    [
        {"rules": ["reroll"], "by_players": {"5..": {"strategies": "random"}}},
        {"by_players": {3: {"max_turns": 50}}},
        {"define": {"toll": TOLL}, "by_players": {"5..": {"rules": [{"toll": False}]}}},
        {"rules": ["buy_back", "candy"], "by_players": {"5..": {"rules": [{"buy_back": False}]}}},
    ],
)
def test_a_rule_sheets_file_has_what_only_other_sizes_play(keys):
    keys = {"name": "x", **keys}
    file = yaml.safe_load(rule_sheet("", load_ruleset(keys, players=5)).text)
    for players in (3, 4, 5):
        assert load_ruleset(file, players=players) == load_ruleset(keys, players=players)


@pytest.mark.parametrize(
    "keys",
    [
        {"rules": ["candy"], "by_players": {3: {"tokens": 5}}},
        {"by_players": {3: {"rules": ["candy"]}}},
    ],
)
def test_a_bundled_rule_never_stands_in_for_a_plugin_in_a_file_for_several_sizes(keys):
    class Candy:
        @hookimpl
        def on_roll(self): ...

    sheet = rule_sheet("", load_ruleset(keys, plugins=[Candy]))
    assert sheet.needs == ["not installed"]
    assert load_ruleset(yaml.safe_load(sheet.text), plugins=[Candy])
    with pytest.raises(InputError, match="not a bundled one"):
        load_ruleset(yaml.safe_load(sheet.text), players=3)


def test_a_charts_minutes_count_every_throw():
    again = {"when": "roll", "do": "reroll"}
    result = simulate({"players": 3, "define": {"again": again}}, games=20, seed=1, engine="hooks")
    unfolding(result)[0].draw(axes := Figure().subplots())
    axes.figure.draw_without_rendering()
    assert axes.child_axes[0].get_xlim()[1] == pytest.approx(axes.get_xlim()[1] * 2 * 8 / 60)


def test_a_negative_face_is_narrated_as_any_other_number():
    rule = {"when": "roll", "if": "roll.total > 2", "do": "move 1 from player to pot"}
    keys = {"players": 3, "faces": [-1, 1], "define": {"high": rule}, "max_turns": 5}
    assert "nothing" not in narrate(play(keys, seed=1))


def test_lengths_of_time_are_as_people_say_them():
    said = [minutes(1, 0), minutes(1.04), minutes(599.5), minutes(630), minutes(12_942.5)]
    assert said == ["1 minute", "1.0 minutes", "599.5 minutes", "10.5 hours", "9.0 days"]


def test_a_name_of_null_is_no_name(tmp_path):
    (tmp_path / "friday.json").write_text('{"name": null, "description": null}')
    ruleset = load_ruleset(tmp_path / "friday.json")
    assert (ruleset.name, ruleset.description) == ("friday", "")
    assert load_ruleset({"name": "null"}).name == "null"


def test_a_memory_used_as_a_dict_says_how_to_read_it():
    class Getter:
        @hookimpl
        def on_roll(self, game):
            game.memory.get("seen", 0)

    with pytest.raises(RuleError, match=r"has no 'get'. Write memory\[\"name\"\]"):
        play(load_ruleset("classic", rules=[Getter]))
