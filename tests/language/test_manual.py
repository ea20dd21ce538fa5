"""The manual's examples run, and its table has every word."""

import itertools
import re
from pathlib import Path

import pytest
import yaml
from cli.conftest import lrc  # noqa: F401

from lrc_core import load_ruleset, play, solve
from lrc_core.language.vocabulary import NAMES, VOCABULARY
from lrc_core.language.words import WORDS
from lrc_core.ruleset.model import rules_of
from lrc_core.ruleset.warnings import ambiguities

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/language.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
ALL_WORDS = [word for words in WORDS.values() for word in words]


def test_the_pages_commands_print_what_it_shows(lrc):  # noqa: F811
    for language, file, text in BLOCKS:
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "sh":
            for line in text.splitlines():
                lrc(line.removeprefix("lrc "))
        elif language == "console":
            command, shown = text.removeprefix("$ lrc ").split("\n", 1)
            printed = lrc(command, status=2 if shown.startswith("Error") else 0).output
            assert shown.removeprefix("...\n") in printed


def test_every_rule_on_the_page_and_in_the_readme_does_something(tmp_path):
    readme = re.findall(r"```yaml\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    examples = [text for language, file, text in BLOCKS if language == "yaml" and not file]
    for text in [*examples, *filter(lambda text: "define:" in text, readme)]:
        (file := tmp_path / "example.yaml").write_text(text, "utf-8")
        ruleset = load_ruleset(file)
        idle = {rule.kind.name for rule in rules_of(ruleset)}
        for seed in range(20):
            if idle:
                idle -= {e.rule for turn in play(ruleset, seed=seed).turns for e in turn.events}
        assert not idle
        assert ambiguities(ruleset) == []


@pytest.mark.parametrize("word", ALL_WORDS, ids=lambda word: word.form)
def test_a_words_example_is_valid_and_can_be_read_back(word):
    key, text = word.example.split(": ", 1)
    moments = {"roll 1": "dice_count", "play on": "last_holder", "winners": "game_end"}
    when = next((moment for sign, moment in moments.items() if sign in text), "roll")
    part = {"when": when, "each": "seated", "do": "set player.strikes to 1"}
    parts = [{"answers": "rob", key: text}] if key == "with" else [part, part | {key: text}]
    asks = {"when": "roll", "do": "pick('rob', others) leaves"}
    box = {"decks": {"events": ["tax"]}, "dice": {"kind": [1, "L"]}, "pieces": {"gold": 1}}
    reads = {"when": "roll", "do": "count roll.total pips"}
    mine = {"parts": parts} if key == "with" else {"parts": [*parts, reads], **box}
    ruleset = load_ruleset({"define": {"mine": mine, "asks": asks}})
    assert rules_of(ruleset)[0].kind.cls.__doc__.endswith(".")


def test_the_table_has_every_name():
    table = " ".join(f"{word.form} {word.meaning}" for word in ALL_WORDS)
    typed = {op.strip(".()") for op in VOCABULARY if op.startswith(".") or op.endswith("()")}
    assert {*NAMES, *typed} <= set(re.findall(r"\w+", table))


def test_the_pages_wild_die_has_the_odds_of_the_bundled_one():
    (text,) = [text for _, _, text in BLOCKS if "one_wild_die:" in text]
    real, table = {"fate": "off", "shields": "off"}, {"players": 3, "tokens": 2}
    ours = solve(load_ruleset(yaml.safe_load(text), settings=real | table))
    theirs = solve(load_ruleset("one_wild_die", settings=table))
    assert ours.turns.value == pytest.approx(theirs.turns.value, abs=1e-8)
    assert ours.seats[0].win.value == pytest.approx(theirs.seats[0].win.value, abs=1e-9)


def test_the_pages_pig_is_won_as_often_as_plain_value_iteration_says():
    goal = 12
    wins = dict.fromkeys(itertools.product(range(goal), repeat=3), 0.5)

    def rolling(mine, theirs, at_risk):
        safe = (wins.get((mine, theirs, at_risk + n), 1) for n in range(2, 7))
        return (1 - wins[theirs, mine, 0] + sum(safe)) / 6

    wins = {state: 0.5 for state in wins if state[0] + state[2] < goal}
    for _ in range(40):
        for mine, theirs, at_risk in wins:
            holding = 1 - wins[theirs, mine + at_risk, 0] if at_risk else 0
            wins[mine, theirs, at_risk] = max(holding, rolling(mine, theirs, at_risk))
    (text,) = [text for _, file, text in BLOCKS if file == "pig.yaml"]
    pig = load_ruleset(yaml.safe_load(text), settings={"pig.goal": goal, "strategies": "best"})
    assert solve(pig).seats[0].win.value == pytest.approx(wins[0, 0, 0], abs=1e-7)
