"""What the page says first, and the advice that it leaves out."""

import pytest

import lrc_core
from lrc_core.report.text.tables import TextTable
from lrc_core.web.jobs import findings
from lrc_core.web.jobs.advice import for_the_page
from lrc_core.web.jobs.reading import read
from lrc_core.web.jobs.sketch import Sketch


def test_a_new_rule_that_never_acts_is_said_not_to():
    lrc_core.simulate("classic", games=1, engine="native")  # With no kernel, it plays fewer games.
    before = next(findings.odds(Sketch("mine", text := "players: 3\ntokens: 1\n"), None))
    text += "define: {idle: {when: skip, if: pot > 9, do: reverse}}"
    change, effects = next(findings.odds(Sketch("mine", text), before.kept)).lead
    assert change.startswith("Your last change: Add the rule idle")
    assert effects == (
        "The rule idle never acted, in 1,000 games. "
        "Length, fairness and waiting did not clearly move."
    )


@pytest.mark.parametrize(
    ("fail", "cause"),
    [
        (lambda: lrc_core.load_ruleset({"rules": ["nonesuch"]}), "there is no rule 'nonesuch'"),
        (lambda: lrc_core.solve({"players": 30}, max_memory=10**7), "too big to solve"),
    ],
)
def test_advice_for_a_terminal_is_left_out_and_the_cause_stays(fail, cause):
    with pytest.raises((lrc_core.InputError, lrc_core.LimitError)) as refusal:
        fail()
    said = for_the_page(str(refusal.value))
    assert cause in said and len(said) < len(str(refusal.value))
    assert "--" not in said and "lrc " not in said


def test_a_long_table_does_not_offer_a_file_that_the_page_lacks():
    table = findings._cut(TextTable("Seats", ["Seat"], [["1"]] * 61))
    assert table.note == "The first 60 of 61 rows."


@pytest.mark.parametrize("strategy", ["usual", "good", "best"])
def test_play_that_must_be_learnt_or_solved_gets_the_long_limit(strategy):
    sketch = Sketch("mine", f"extends: wild\nstrategies.2: {strategy}")
    (reading,), (contrast,) = read(sketch), findings.contrast(sketch, Sketch("other", "pot: 1"))
    assert reading.is_slow == contrast.is_slow == (strategy != "usual")
    assert any(strategy in one["choices"] for one in reading.controls["fields"])
