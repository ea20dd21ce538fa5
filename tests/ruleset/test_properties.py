"""Any text gives a ruleset or a clean error, and any ruleset reloads as itself."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
import yaml
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from lrc_core import InputError, load_ruleset
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.ruleset.keys import KEYS, STRUCTURE
from lrc_core.ruleset.parsing.values import split_values

SAVED = Path(__file__).parent / "saved" / "format-1.json"


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
    )


NAMES = [*KEYS, *STRUCTURE, "cash", "stake", "cards", "deck", "wild", "policy", "candy", "chance"]
words = st.sampled_from(
    [*NAMES, "random", "seat", "L", "w", "off", "null", "0", "1", "3", "-2", "1,50", "1e9", "5%"]
)
symbols = st.sampled_from([*"[]{},:-#*&!|>'\"%?\\\t\n\r\xa0\x85. ", ": ", "\n  ", "\n- ", "---\n"])
soup = st.lists(words | symbols | st.text(max_size=2), max_size=12).map("".join)
data = st.recursive(
    words | soup,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=3),
    max_leaves=8,
)


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([SAVED, *bundled_rulesets().values()])).read_text("utf-8")
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(soup) + text[start + draw(st.integers(0, 8)) :]


def reloads_as_itself(write, ruleset):
    saved = ruleset.to_dict()
    assert load_ruleset(saved) == ruleset
    for text in json.dumps(saved), yaml.safe_dump(saved):
        assert load_ruleset(write(text, "saved")) == ruleset
    assert load_ruleset(saved).to_dict() == saved


def outcome(source, **changes):
    """The ruleset, or the lines of a clean error."""
    try:
        return load_ruleset(source, **changes), []
    except InputError as error:
        lines = str(error).split("\n")
        assert all(line and line.isprintable() for line in lines)
        return None, lines


@seeded(300)
@given(
    st.binary() | soup | damaged() | st.dictionaries(words, data, max_size=3).map(yaml.safe_dump)
)
def test_any_text_gives_a_ruleset_or_an_error_with_its_line(write, content):
    ruleset, lines = outcome(write(content))
    pointers = [at for at, line in enumerate(lines) if re.fullmatch(r" {4,}\^+", line)]
    quoted = {place for at in pointers for place in (at - 1, at)}
    assert 0 not in quoted
    assert all(
        line.startswith("my.yaml, line ") for at, line in enumerate(lines) if at not in quoted
    )
    if ruleset:
        reloads_as_itself(write, ruleset)


@seeded(250)
@given(words | st.tuples(words, words).map(".".join), data)
def test_any_setting_gives_a_ruleset_or_a_clean_error(write, key, value):
    ruleset, _ = outcome({}, settings={key: value})
    if ruleset:
        reloads_as_itself(write, ruleset)


@seeded(200)
@given(soup)
def test_any_text_to_vary_gives_values_or_a_clean_error(text):
    try:
        assert split_values(text)
    except InputError as error:
        assert str(error).isprintable()


@st.composite
def rulesets(draw):
    count = draw(st.integers(2, 6))
    name = st.from_regex(r"[1-6]|No|random|[^\W\d]{1,4}|🎲\x1b", fullmatch=True)
    names = st.lists(name, min_size=count, max_size=count, unique_by=str.casefold)
    faces = [*draw(st.lists(st.sampled_from(["left", "R", "*", "."]), max_size=5)), "w"]
    money = st.decimals("0.01", 10**9, places=2)
    chance = st.fractions(Fraction(0), Fraction(1), max_denominator=10**6) | st.floats(0.001, 1)

    def per_seat(values):
        return values | st.lists(values, min_size=count, max_size=count)

    rules = {
        "cash": st.fixed_dictionaries({"stake": money, "currency": st.text(min_size=1)}),
        "prize": st.fixed_dictionaries({"value": money, "name": st.text()}),
        "candy": st.fixed_dictionaries({"chance": chance}),
        "three_dots": st.fixed_dictionaries({"ends_game": st.booleans()}),
        "cards": st.just({"deck": {"keep": 10**7, "w": 4, "c": 20}}),
        "first_out_wins": st.none(),
    }
    policy = st.fixed_dictionaries({"policy": per_seat(st.sampled_from(["next", "Random"]))})
    always = {
        "players": st.just(count) | names,
        "min_players": st.just(2),
        "faces": st.sampled_from([faces, dict(enumerate(faces, 1))]),
        "rules": st.fixed_dictionaries({"wild": policy}, optional=rules),
    }
    sometimes = {
        "name": st.text(),
        "description": st.text(),
        "tokens": per_seat(st.integers(1, 10**6)),
        "pot": st.integers(0, 1000),
        "dice": st.integers(1, 9) | st.just("unlimited"),
        "direction": st.sampled_from(["clockwise", "anticlockwise"]),
        "first": st.just("random") | st.fixed_dictionaries({"seat": st.integers(1, count)}),
        "max_turns": st.integers(1, 10**12) | st.just("auto"),
    }
    return draw(st.fixed_dictionaries(always, optional=sometimes))


@seeded(60)
@given(rulesets())
def test_a_resolved_ruleset_reloads_as_itself(write, source):
    reloads_as_itself(write, load_ruleset(source))


@pytest.mark.parametrize("as_result", [False, True])
def test_a_saved_ruleset_of_format_1_still_means_the_same(write, as_result):
    saved = json.loads(SAVED.read_bytes())
    result = {"format": 1, "method": "exact", "ruleset": saved, "seats": []}
    assert load_ruleset(write(json.dumps(result)) if as_result else SAVED).to_dict() == saved
    assert load_ruleset(result).to_dict() == saved


def test_a_saved_result_of_a_later_format_is_refused(refuse):
    assert "format 2 is newer" in refuse('{"format": 2, "ruleset": {"players": 4}}')[0]
