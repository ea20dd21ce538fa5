"""The key `strategies`, and finding strategies as rules are found."""

import json

import pytest

from lrc_core import InputError, hookimpl, load_ruleset, play, simulate
from lrc_core.ruleset.model import code_digests_of, versions_of
from lrc_core.testing import Scenario

CAREFUL = """\
from lrc_core import hookimpl

class {}:
    @hookimpl
    def answer(self, options):
        return options[-1]
"""


class Gift:
    """Each turn starts with a gift of one token or two, to a player of the roller's choice."""

    @hookimpl
    def on_turn_start(self, game, player):
        friend = game.ask(player, "to whom", [p for p in game.players if p is not player][::-1])
        game.move_up_to(player, friend, game.ask(player, "how many", [1, 2]))


def class_named(name):
    cell = {"__name__": "__main__"}
    exec(CAREFUL.format(name), cell)
    return cell[name]


@pytest.mark.parametrize(
    ("strategy", "hands"),
    [
        ("usual", [3, 2, 5, 1, 4]),
        ("richest", [3, 2, 6, 1, 3]),
        ("poorest", [3, 2, 5, 2, 3]),
        ("next", [3, 3, 5, 1, 3]),
        (class_named("Careful"), [2, 4, 5, 1, 3]),
    ],
)
def test_a_seat_answers_by_its_own_strategy(strategy, hands):
    game = Scenario(Gift, tokens=[4, 2, 5, 1, 3], dice=1, strategies=[strategy, *["random"] * 4])
    assert game.play(".").hands == hands


def test_the_bundled_strategies_play_the_same_games_on_both_engines():
    table = {"players": 4, "rules": [Gift], "strategies": ["richest", "poorest", "next", "random"]}
    hooks, native = (
        simulate(table, games=30, seed=1, jobs=1, engine=e) for e in ("hooks", "native")
    )
    assert (hooks.seats, hooks.turns) == (native.seats, native.turns)


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("strategies: [usual, Usual, usual]", None),
        ("strategies: Best Net", "best_net"),
        ("strategies: [Richest, richest, richest]", "richest"),
        ("strategies.2: next", ["usual", "next", "usual"]),
        ("by_players: {3: {strategies: random}}", "random"),
    ],
)
def test_the_key_is_saved_only_when_it_is_used(read, typed, saved):
    data = read(f"players: 3\n{typed}")
    assert data.get("strategies") == saved
    assert load_ruleset(data).to_dict() == data


@pytest.mark.parametrize(
    ("typed", "line", "cause"),
    [
        ("strategies: bst", 2, "there is no strategy 'bst'. Did you mean 'best'?"),
        ("strategies:\n- usual\n- richst\n- next", 4, "Did you mean 'richest'?"),
        ("strategies: [best, usual]", 2, "lists 2, but there are 3 players"),
        ("strategies: best, usual, usual", 2, "needs brackets"),
        ("strategies:", 2, "Name a strategy"),
        ("strategies: cash", 2, "It is a rule: name it under 'rules'."),
        ("rules: [richest]", 2, "It is a strategy: name it under 'strategies'."),
    ],
)
def test_mistakes(refuse, typed, line, cause):
    (message,) = refuse(f"players: 3\n{typed}")
    assert message.startswith(f"my.yaml, line {line}: ")
    assert cause in message


def test_a_class_that_cannot_be_a_strategy_is_refused():
    careful = class_named("Careful")
    for strategy, rules, cause in [
        (class_named("Random"), [], "built in"),
        (type("Both", (careful, Gift), {}), [], "the hook answer, and no other"),
        (careful(), [], "given as its class"),
        (class_named("Gift"), [Gift], "also a rule in play"),
    ]:
        with pytest.raises(InputError, match=cause):
            load_ruleset({"strategies": strategy, "rules": rules})


def test_a_strategy_from_a_package_or_a_file_is_in_the_versions_and_digests(install, write):
    install("wise", CAREFUL.format("Careful"), group="lrc.strategies", careful="Careful")
    installed = load_ruleset({"strategies": "careful"})
    edited = write(CAREFUL.format("Careful").replace("-1", "0"), "mine.py")
    own = load_ruleset({"strategies": "careful"}, plugins=[edited])
    assert versions_of(installed)["wise"] == "1.2"
    assert versions_of(own).keys() == {"lrc-toolkit", "mine.py"}
    assert code_digests_of(own)["careful"] != code_digests_of(installed)["careful"]


def test_a_saved_result_does_not_fall_back_to_a_bundled_strategy(write):
    game = play({"strategies": class_named("Richest")}, rolls="...")
    with pytest.raises(InputError, match="strategy 'richest' that is not a bundled one"):
        load_ruleset(write(json.dumps(game.to_dict())))
