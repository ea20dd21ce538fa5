"""The manual's examples run, and its table has every word."""

import re
from pathlib import Path

import pytest
from cli.conftest import lrc  # noqa: F401

from lrc_core import load_ruleset, play
from lrc_core.language.check_values import ATTRIBUTES, FUNCTIONS, NAMES
from lrc_core.language.words import WORDS
from lrc_core.ruleset.model import rules_of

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


@pytest.mark.parametrize("word", ALL_WORDS, ids=lambda word: word.form)
def test_a_words_example_is_valid_and_can_be_read_back(word):
    key, text = word.example.split(": ", 1)
    moments = {"roll 1": "dice_count", "play on": "last_holder", "winners": "game_end"}
    when = next((moment for sign, moment in moments.items() if sign in text), "roll")
    part = {"when": when, "each": "seated", "do": "set player.strikes to 1"}
    parts = [{"answers": "rob", key: text}] if key == "with" else [part, part | {key: text}]
    asks = {"when": "roll", "do": "pick('rob', others) leaves"}
    ruleset = load_ruleset({"define": {"mine": {"parts": parts}, "asks": asks}})
    assert rules_of(ruleset)[0].kind.cls.__doc__.endswith(".")


def test_the_table_has_every_name():
    table = " ".join(f"{word.form} {word.meaning}" for word in ALL_WORDS)
    assert {*NAMES, *ATTRIBUTES, *FUNCTIONS} <= set(re.findall(r"\w+", table))
