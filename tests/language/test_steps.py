"""Steps and loops, in positions played with fixed dice."""

import pytest
from language.test_meaning import part, said, table

from lrc_core import RuleError, simulate


def test_steps_run_in_order_and_nest():
    inner = {"if": "pot > 5", "do": 'say "rich"', "else": {"each": "leaders", "do": 'say "{each}"'}}
    rule = part("roll", ["move 2 from pot to player", {"if": "pot > 0", "do": inner}, 'say "end"'])
    assert said(table(rule, pot=7).play("...")) == ["Player 1", "Player 2", "Player 4", "end"]


def test_a_loop_is_tested_before_each_pass_and_visits_the_group_afresh():
    rule = part("roll", "move 1 from each to pot", each="leaders") | {"while": "pot < 7"}
    assert table(rule).play("...").hands == [2, 2, 0, 2, 1]
    assert table(rule, pot=7).play("...").hands == [3, 5, 0, 5, 1]


def test_a_loop_sees_the_dice_that_its_last_pass_threw():
    rule = part("roll", "reroll") | {"while": "roll.C > 0"}
    assert table(rule).play("CCC C.. L..").hands == [2, 6, 0, 5, 1]


def test_only_those_for_whom_each_wins_runs_share_the_win():
    rule = part("roll", {"if": "each.tokens > 3", "do": "each wins"}, each="holders")
    assert table(rule).play("...").winners == [2, 4]
    assert table(rule, tokens=[3, 3, 3]).play("...").winners is None


def counting(when, passes):
    return part(when, ["set n to 0", {"while": f"n < {passes}", "do": "add 1 to n"}])


@pytest.mark.parametrize("engine", ["hooks", "native"])
def test_the_thousandth_pass_in_a_turn_stops_the_run(engine):
    def run(passes):
        rule = {"parts": [counting("turn_start", 500), counting("turn_end", passes)]}
        ruleset = {"define": {"spin": rule}, "max_turns": 2}
        return simulate(ruleset, games=1, seed=5, engine=engine)

    assert run(499).unfinished.value == 1
    with pytest.raises(RuleError, match=r"'spin'.*game 1 of seed 5\).*1,000 passes in one turn"):
        run(500)


def test_a_range_past_the_limit_stops_the_run():
    rule = part("roll", "count choose('q', 1..pot) n")
    table(rule, pot=100).play("...")
    with pytest.raises(RuleError, match=r"1\.\.101 holds more than"):
        table(rule, pot=101).play("...")
