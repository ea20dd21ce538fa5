"""Designing to a brief."""

import json
from pathlib import Path

import pytest
import yaml
from references import assert_close

from lrc_core import InputError, RuleError, design, hookimpl, load_ruleset, simulate, solve, sweep
from lrc_core.analysis.design import designing, space
from lrc_core.analysis.design.brief import Brief
from lrc_core.analysis.request import Request
from lrc_core.analysis.skill.figures import least_skill
from lrc_core.analysis.variants.grid import facts_of
from lrc_core.ruleset.casting import played_by

pytestmark = pytest.mark.usefixtures("few_games", "few_probes", "small_sample")

SHORT = ["minutes>=3", "minutes<=4.5"]
BOX = "design classic --players 3,4 --where 'minutes>=3' --where 'minutes<=4.5' --seed 1 --jobs 1"


def run(ruleset="classic", **options):
    return design(ruleset, **{"seed": 1, "jobs": 1, **options})


def same_game(one, other):
    return {**one.to_dict(), "name": "", "description": ""} == {
        **other.to_dict(),
        "name": "",
        "description": "",
    }


def test_the_saved_file_is_the_design_and_meets_the_brief_exactly(lrc):
    line = f"{BOX} --where 'ratio<=1.01' --vary tokens=1..9 --vary first=1,random"
    found = json.loads(lrc(f"{line} --json --save box.yaml --csv box.csv").stdout)
    (best,) = found["designs"]
    saved = yaml.safe_load(Path("box.yaml").read_text())
    assert best["met"] and best["ruleset"] == json.loads(json.dumps(saved))
    assert best["changes"] == ["Deal 4 tokens each for 3 players.", "Pick who starts at random."]
    assert found["games"] > found["tried"] > 2
    for table in best["tables"]:
        saved = load_ruleset("box.yaml", players=table["players"])
        assert same_game(saved, load_ruleset(table["result"]["ruleset"]))
        assert table["result"]["seed"] != found["seed"]
        exact = solve(saved)
        assert 3 <= exact.minutes.value <= 4.5 and exact.fairness.ratio == pytest.approx(1)
    assert len(Path("box.csv").read_text().splitlines()) == 3


def test_the_report_has_the_changes_the_figures_and_the_file(lrc):
    report = lrc(f"{BOX} --vary tokens=1..9 --html box.html").stdout
    assert report.startswith("This design meets the brief, with 3 to 4 players.")
    assert "Deal 4 tokens each for 3 players." in report
    assert "Deal 4 tokens each for 3 players." in Path("box.html").read_text()
    file = yaml.safe_load(report.partition("as a file\n")[2])
    assert [load_ruleset(file, players=n).to_dict()["tokens"] for n in (3, 4)] == [4, 3]


def test_a_game_that_meets_the_brief_is_left_alone():
    found = run({"players": ["Ann", "Bo", "Cy"]}, where="minutes<=5")
    (best,) = found.designs
    assert best.met and best.changes == () and found.tried == 1
    assert best.ruleset.to_dict()["players"] == ["Ann", "Bo", "Cy"]


def test_a_sort_decides_among_the_numbers_that_pass():
    where, vary = ["minutes>=2.5", "minutes<=6", "tokens!=7"], {"tokens": "1..12"}
    tokens = {
        sort: run(players=3, where=where, vary=vary, sort=sort)
        .designs[0]
        .ruleset.to_dict()["tokens"]
        for sort in ("-tokens", "minutes")
    }
    assert tokens == {"-tokens": 6, "minutes": 4}


def test_with_nothing_named_it_may_change_numbers_options_and_rules_of_play():
    free = space.Space(load_ruleset("candy", rules=["cash", "three_dots"]), Brief(where=()))
    changed = {key for rules in free.next_to({}) for key in rules}
    assert {"first", "three_dots.ends_game", "elimination", "reroll"} <= changed
    assert not {"candy", "prize", "series", "wild"} & changed
    assert [knob.key for knob in free.numbers(6, {})] == ["tokens", "dice", "candy.chance"]
    two_added = {"elimination": "on", "reroll": "on"}
    assert not any("teams" in rules for rules in free.next_to(two_added))


def test_it_adds_rules_and_shows_only_designs_that_really_differ(monkeypatch):
    monkeypatch.setattr(
        space.Space, "_addable", lambda _: ["candy", "first_out_wins", "round_limit"]
    )
    base, where = {"players": 3, "dice": 1, "tokens": 2}, ["rolls.p95<=19", "tokens=2", "dice=1"]
    found = run(base, where=where)
    assert all(design.met and len(design.changes) == 1 for design in found.designs)
    added = [design.changes[0].split()[3] for design in found.designs]
    assert sorted(added) == ["first_out_wins:", "round_limit:"]
    for each in found.designs:
        assert solve(each.ruleset, distribution=True).rolls.p95 <= 19


def test_a_brief_for_skill_adds_a_choice_and_holds_for_good_players_too(monkeypatch):
    monkeypatch.setattr(space.Space, "_addable", lambda _: ["candy", "reroll"])
    where = ["skill>=1.1", "decisions>=0.1", "minutes<=5", "dice=3", "tokens=3"]
    best = run({"players": 3}, where=where).designs[0]
    assert best.met and best.changes[0].startswith("Add the rule reroll")
    (table,) = best.tables
    (cell,) = sweep(best.ruleset, {"players": [3]}, where=where[:2], exact=True).cells
    assert_close(table.figures["skill"], facts_of(cell)["skill"].value)
    assert_close(
        table.good_figures["minutes"], solve(played_by(best.ruleset, "good")).minutes.value
    )


# Usual players give tokens away, and so end the game sooner than good ones would.
WASTE = {"when": "turn_start", "if": 'agrees("waste", yes)', "do": "move 1 from player to pot"}


@pytest.mark.parametrize("seated", ["usual", "good"])
@pytest.mark.parametrize("test", ["<=", ">="])
def test_a_design_must_suit_good_players_as_well_as_usual_ones(seated, test):
    base = load_ruleset({"players": 3, "define": {"waste": WASTE}, "strategies": seated})
    usual, good = (solve(played_by(base, name)).turns.value for name in ("usual", "good"))
    assert good > 1.5 * usual
    (nearest,) = run(
        base, where=f"turns{test}{(usual + good) / 2:.1f}", vary={"first": [1]}
    ).designs
    (table,) = nearest.tables
    assert not nearest.met and table.own_figures is None
    assert_close(table.figures["turns"], usual)
    assert_close(table.good_figures["turns"], good)
    assert solve(table.result.ruleset).turns.value == pytest.approx(usual)


def test_a_design_must_also_suit_the_players_that_it_seats(lrc):
    """The seats are equal if all play alike, but one good player beats two who waste."""
    keys = {"players": 3, "first": "random", "define": {"waste": WASTE}, "strategies.1": "good"}
    Path("my.yaml").write_text(yaml.safe_dump(keys))
    line = "design my.yaml --vary tokens=3 --where 'win.1<=40%' --seed 1 --jobs 1"
    assert "misses win.1<=40% under the ruleset's own" in " ".join(lrc(line).stdout.split())
    (nearest,) = run(keys, where="win.1<=40%", vary={"tokens": [3]}).designs
    assert_close(nearest.tables[0].own_figures["win.1"], solve(keys).seats[0].win.value)
    assert yaml.safe_load(nearest.to_yaml())["strategies"] == ["good", "usual", "usual"]


def test_a_rule_that_only_some_tables_play_is_kept_for_those():
    tax = {"when": "round_end", "do": "move 1 from richest(seated) to pot"}
    base = {"players": 3, "define": {"tax": tax}, "by_players": {3: {"rules": [{"tax": False}]}}}
    (best,) = run(base, players="3,4", where="minutes<=9", vary={"first": [1]}).designs
    file = yaml.safe_load(best.to_yaml())
    for n in (3, 4):
        assert same_game(load_ruleset(file, players=n), load_ruleset(base, players=n))


def test_it_invents_a_rule_and_never_a_broken_one(monkeypatch):
    names = ["a_c_refund", "all_dots_pass_left"]
    monkeypatch.setattr(space, "INVENTIONS", {name: space.INVENTIONS[name] for name in names})
    base = {"players": 5, "max_turns": 300}
    options = {"vary": {"first": [1]}, "invent": True}
    (best,) = run(base, where="longest_wait<=7", **options).designs[:1]
    assert best.met and "everyone passes a token to the left" in best.changes[0]
    monkeypatch.setattr("lrc_core.analysis.simulation.run.MOST_SAMPLED_GAMES", 1000)
    assert simulate(yaml.safe_load(best.to_yaml()), games=1000, seed=2).feel.longest_wait.high < 7
    assert not run(base, where="minutes>=8", **options).designs[0].met
    assert run(base, where=["minutes>=8", "unfinished<=100%"], **options).designs[0].met


def test_a_rule_that_passed_at_a_glance_is_tried_though_the_budget_has_run_out(monkeypatch):
    names = ["all_dots_pass_left", "a_c_refund"]
    monkeypatch.setattr(space, "INVENTIONS", {name: space.INVENTIONS[name] for name in names})
    monkeypatch.setattr("lrc_core.analysis.design.search.GLANCES", 1)
    options = {"vary": {"first": [1]}, "invent": True, "budget": 0.005}
    assert run({"players": 5, "max_turns": 300}, where="longest_wait<=7", **options).designs[0].met


def test_a_brief_that_is_just_out_of_reach_is_all_but_never_claimed():
    """Two variants miss by a hair, so their estimates pass about half the time."""
    base = load_ruleset({"players": 3, "tokens": 1, "dice": 1})
    where = f"rolls>={(bound := solve(base).rolls.value * 1.0005)}"
    vary = {"direction": ["clockwise", "counterclockwise"]}
    bests = [run(base, where=where, vary=vary, seed=100 * seed).designs[0] for seed in range(25)]
    assert sum(best.tables[0].result.rolls.value >= bound for best in bests) > 5
    assert not any(best.met for best in bests)


def test_the_nearest_design_says_what_it_misses(lrc):
    report = " ".join(lrc(f"{BOX} --vary tokens=1..3").stdout.split())
    assert "Nothing was found that meets the brief." in report
    assert "misses minutes>=3 with 3 players." in report and "! 2." in report


def test_the_nearest_is_judged_at_every_table():
    """`rush` suits the table that is tried first, and ruins the other."""
    rush = {"when": "turn_start", "if": "count(seated) == 3", "do": "player wins"}
    tax = {"when": "turn_start", "if": "chance(1/4)", "do": "move 1 from player to pot"}
    base = {"players": 3, "define": {"rush": {"parts": [rush, tax]}}, "rules": [{"rush": False}]}
    plain, rushed = (solve(base | {"players": 4, "rules": [{"rush": on}]}) for on in (False, True))
    where = ["turns>=17", f"turns<={rushed.turns.value + 1:.1f}"]
    assert 17 < rushed.turns.value < plain.turns.value - 3
    (nearest,) = run(base, players="3,4", where=where, vary={"rush": ["off", "on"]}).designs
    assert not nearest.met and not nearest.changes


def test_processes_find_the_same(monkeypatch):
    monkeypatch.setattr(designing, "ALONE", 0)
    monkeypatch.setattr("lrc_core.analysis.design.race.GAMES", designing.GAMES)
    monkeypatch.setattr("lrc_core.analysis.design.tuning.GAMES", designing.GAMES)
    monkeypatch.setattr("lrc_core.analysis.simulation.run.MOST_SAMPLED_GAMES", 1000)
    options = {"players": "3,4", "where": SHORT, "vary": {"tokens": "1..9"}}
    assert run(**options, jobs=2).to_dict() == run(**options).to_dict()


def test_ctrl_c_gives_the_best_so_far():
    stages, watched = [], []

    def progress(stage, done, total):
        stages.append(stage)
        if len(watched) > 1:
            raise KeyboardInterrupt

    brief = Brief(where=["minutes>=9"], players="3..5", vary={"tokens": "1..30"})
    request = Request(seed=1, jobs=1, progress=progress)
    found = designing.run_design("classic", brief, request, watched.append)
    assert found.partial and not found.designs[0].met
    assert found.designs[0].changes == watched[-1].designs[0].changes != ()
    assert stages[-1].startswith("Nearest")


class Fragile:
    @hookimpl
    def on_turn_end(self, player):
        if player.tokens > 40:
            raise ZeroDivisionError("too rich")


def test_a_rule_that_fails_stops_the_search_only_in_the_designers_own_game():
    found = run(
        load_ruleset({"players": 3}, rules=[Fragile]), where="turns>=999", vary={"tokens": [3, 50]}
    )
    assert "too rich" in found.warnings[0] and found.designs[0].changes == ()
    with pytest.raises(RuleError, match="too rich"):
        run(load_ruleset({"tokens": 50}, rules=[Fragile]), where="turns>=1")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "needs a condition"),
        ("--where 'minuets<=5'", "Did you mean 'minutes'"),
        ("--where 'minutes>=15' --where 'minutes<=10'", "cannot both hold"),
        ("--where 'minutes>=10' --where 'minutes<=10'", "cannot both hold"),
        ("--where 'minutes.p95<=10' --where 'minutes.p50>12'", "cannot both hold"),
        ("--where 'best_seat=1' --where 'best_seat!=1'", "cannot both hold"),
        ("--where 'ratio<1'", "never below 1"),
        ("--where 'minutes=10'", "Allow it a range"),
        ("--where 'minutes<9' --save mine.yaml", "this command reads it"),
        ("--where 'minutes<9' --save x.csv", "Name it x.yaml"),
        ("--where 'minutes<9' --vary tokns=1..4", "Did you mean 'tokens'"),
        ("--where 'minutes<9' --players 4,2", "with 2 players"),
        ("--where 'minutes<9' --players 3..99", "30 at most"),
        ("--where 'minutes<9' --players 4 --vary players=3,4", "Keep one"),
        ("--where 'minutes<9' --budget 0", "above 0"),
    ],
)
def test_a_bad_brief_is_refused_before_any_work(lrc, monkeypatch, words, cause):
    monkeypatch.setattr(designing, "find_result", None)
    Path("mine.yaml").write_text("tokens: 4\n")
    assert cause in lrc(f"design mine.yaml {words}", status=2).stderr
    assert Path("mine.yaml").read_text() == "tokens: 4\n"


def test_vary_is_a_mapping():
    with pytest.raises(InputError, match="vary maps"):
        run(where="minutes<9", vary=["tokens"])


def test_the_floor_of_skill_is_what_a_careless_seat_loses():
    table = {"players": 3, "first": "random", "rules": ["reroll", "elimination"]}
    careless = solve(table | {"strategies": ["random", "usual", "usual"]}).seats[0].win.value
    request = Request(games=30_000, seed=1, jobs=1)
    floor = least_skill(simulate(table, games=1_000, seed=1, jobs=1), request)
    assert floor == pytest.approx(1 / 3 / careless, rel=0.05) and floor > 1.1
    assert least_skill(simulate("classic", games=10, seed=1), request) == 1
