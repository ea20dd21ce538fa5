"""A ruleset at each limit loads, and one past it is refused without being built."""

import json
import tracemalloc

import pytest

from lrc_core import InputError, load_ruleset


def listed(key, items):
    return f"{key}: [{', '.join(items)}]"


def names(count):
    return listed("players", (f"P{seat}" for seat in range(count)))


EDGES = {
    "players": (lambda n: f"players: {n}", 10_000),
    "names": (names, 10_000),
    "tokens": (lambda n: f"players: 3\ntokens: [{n - 2}, 0, 1]\npot: 1", 10_000_000),
    "dice": (lambda n: f"dice: {n}", 10_000),
    "sides": (lambda n: listed("faces", ["L"] * n), 1_000),
    "max_turns": (lambda n: f"max_turns: {n}", 10**12),
    "a whole option": (lambda n: f"rules: [buy_back: {{times: {n}}}]", 10**15),
    "money": (lambda n: f"rules: [cash: {{stake: {n}}}]", 10**15),
    "decimal places": (lambda n: f"rules: [cash: {{stake: 1e-{n}}}]", 30),
    "a small chance": (lambda n: f"rules: [candy: {{chance: 1e-{n}}}]", 30),
    "characters": (lambda n: f"name: {'x' * n}", 10_000),
    "lines": (lambda n: "pot: 1" + "\n" * n, 100_000),
    "bytes": (lambda n: "pot: 1 #".ljust(n, "x"), 5_000_000),
}


@pytest.mark.parametrize(("content", "limit"), EDGES.values(), ids=EDGES)
def test_each_limit_is_exact(read, refuse, content, limit):
    assert read(content(limit))
    (message,) = refuse(content(limit + 1))
    assert "limit" in message


def test_extends_goes_twenty_files_deep(write, read, refuse):
    write("pot: 7", "1.yaml")
    for depth in range(2, 22):
        write(f"extends: {depth - 1}.yaml", f"{depth}.yaml")
    assert read("extends: 20.yaml")["pot"] == 7
    assert "limit of 20" in refuse("extends: 21.yaml")[0]


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
HUGE = {
    "aliases": LAUGHS,
    "nested lists": "players: " + "[" * 100_000,
    "nested mappings": "players: " + "{a: " * 100_000,
    "nested JSON": '{"a": ' * 50_000,
    "wide JSON": '{"a": [' + "[]," * 500_000 + "1]}",
    "players": "players: 1e999",
    "tokens": "tokens: 1e999",
}


@pytest.mark.parametrize("content", HUGE.values(), ids=HUGE)
def test_a_refusal_takes_little_memory(refuse, content):
    tracemalloc.start()
    try:
        (message,) = refuse(content)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "limit" in message
    assert peak < 20_000_000


def test_python_data_has_the_same_limits():
    endless = []
    endless.append(endless)
    for players in endless, range(10**12), 10**5000:
        with pytest.raises(InputError, match="limit"):
            load_ruleset({"players": players})


def test_a_flood_of_mistakes_is_cut_short(refuse):
    lines = refuse("".join(f"key{number}: 1\n" for number in range(5_000)))
    assert lines[100:] == ["Stopped after 100 mistakes."]


def test_the_saved_result_of_the_largest_table_opens(read):
    estimate = {"value": 1 / 3, "low": 1 / 7, "high": 2 / 3}
    seats = [{"seat": 1, "name": "Player 1000", "win": estimate, "net": estimate}] * 10_000
    result = {"format": 1, "ruleset": {"players": 10_000}, "seats": seats}
    assert read(json.dumps(result, indent=2))["players"] == 10_000
