"""Random expressions, rules and text. All are seeded."""

import contextlib
import math
import operator
import random
from fractions import Fraction

import pytest
from native.test_engines_agree import assert_agree

from lrc_core import InputError, RuleError, load_ruleset, play
from lrc_core.language import actions
from lrc_core.language.checking import check
from lrc_core.language.definition import Definition, DefinitionError, Part, Surroundings, Text
from lrc_core.language.plugin import plugin_class
from lrc_core.language.wording import read_back
from lrc_core.language.words import MOMENTS, WORDS
from lrc_core.native.purity import fingerprint
from lrc_core.testing import Scenario

LEAVES = {"pot": 7, "player.tokens": 3, "average(seated)": Fraction(8, 3), "0": 0, "2": 2}
LEAVES |= {"0.5": Fraction(1, 2), "30%": Fraction(3, 10), "third": Fraction(1, 3)}
OPERATIONS = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * -{})": lambda a, b: a * -b,
    "({} / {})": operator.truediv,
    "({} mod {})": operator.mod,
    "min({}, {})": min,
    "max({}, {})": max,
}
COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne}


def arithmetic(rng, depth):
    """An expression, and its value in Python's fractions."""
    if not depth:
        text = rng.choice(list(LEAVES))
        return text, Fraction(LEAVES[text])
    while True:
        (a, x), (b, y) = (arithmetic(rng, rng.randrange(depth)) for _ in range(2))
        form = rng.choice(list(OPERATIONS))
        with contextlib.suppress(ZeroDivisionError):
            return form.format(a, b), OPERATIONS[form](x, y)


@pytest.mark.parametrize("seed", range(5))
def test_arithmetic_is_that_of_fractions(seed):
    rng, parts, expected = random.Random(seed), [], []
    for _ in range(40):
        (a, x), (b, y), sign = arithmetic(rng, 3), arithmetic(rng, 2), rng.choice(list(COMPARISONS))
        counts = {"do": f"count {a} * 100 n", "else": f"count {b} * 100 n"}
        parts.append({"when": "game_start", "if": f"{a} {sign} {b}", **counts})
        expected.append(math.floor(100 * (x if COMPARISONS[sign](x, y) else y)))
    rule = {"options": {"third": "1/3"}, "parts": parts}
    scenario = Scenario(define={"sums": rule}, tokens=[3, 4, 1], pot=7)
    assert [event.count for event in scenario.events if event.kind == "count"] == expected


FORMS = {
    "N": "1|2|pot|{P}.seat|{P}.tokens|{P}.m|n|round|count({G})|total({G})|average({G})|most({G}, m)"
    "|({N} - {N})|({N} * {N})|{N} / 2|{N} / max({N}, 1)|({N} mod 3)|min({N}, {N})",
    "P": "player|roller|king|seat(2)|{P}.left|{P}.next|{P}.right|{P}.foe|richest({G})|poorest({G})"
    "|random({G})|pick('whom', {G})",
    "G": "seated|holders|others|leaders|everyone|neighbours|empty_handed"
    "|(seated where tokens > {N})|(holders where member != {P} and {C})",
    "C": "yes|used|{N} > {N}|{N} == {N}|{P} == {P}|{P} in {G}|not {C}|({C} or {C})|chance(1/3)"
    "|chance({N} / 9)|agrees('well', {C})",
    "A": "reverse|move min({N}, 3) from {P} to {P}|move {N} from pot to {P}|move 1 from {P} to pot"
    "|swap {P} and {P}|set n to {N} mod 5|add 1 to {P}.m|set king to {P}|set {P}.foe to {P}"
    "|set used to {C}|count {N} figure for {P}|{P} returns|say “{{{P}}}”",
}
SPECIAL = {
    "roll": ["change {N} L to C", "change roll.R dot to R", "reroll", "go again"],
    "dice_count": ["roll min({N}, 4) dice"],
    "last_holder": ["play on", "{G} win"],
    "game_start": ["{P} goes next"],
    "turn_end": ["{P} goes next"],
    "skip": ["{P} leaves"],
    "face C": ["move roll.dot from player to pot"],
    "game_end": ["{G} win", "move 1 from pot to {P}"],
}
DECLARATIONS = ["set n to 0", "set player.m to 0", "set king to nobody", "set used to no"]


def fill(rng, form, depth=2):
    class Holes(dict):
        def __missing__(self, kind):
            forms = [f for f in FORMS[kind].split("|") if depth > 0 or "{" not in f]
            return fill(rng, rng.choice(forms), depth - 1)

    return form.format_map(Holes())


def random_ruleset(seed, moments=3, parts_each=1):
    rng = random.Random(seed)
    parts = [{"when": "game_start", "do": [*DECLARATIONS, "set player.foe to nobody"]}]
    for when in rng.sample([moment.replace("X", "C") for moment in MOMENTS], moments) * parts_each:
        forms = SPECIAL.get(when, []) + ["{A}"] * 2 * (when != "game_end")
        do = [fill(rng, rng.choice(forms)) for _ in range(2)]
        parts.append({"when": when, "if": fill(rng, "{C}"), "do": do})
        if rng.random() < 0.4:
            theirs = [action.replace("player", "each") for action in do]
            parts[-1] |= {"each": fill(rng, "{G}"), "do": theirs}
    ruleset = {"players": rng.randint(3, 5), "max_turns": 15, "define": {"mine": {"parts": parts}}}
    return ruleset | {"strategies": rng.choice(["usual", "random"])}


@pytest.mark.parametrize("seed", range(20))
def test_both_engines_play_the_same_games_by_a_random_rule(seed, monkeypatch):
    monkeypatch.setattr(fingerprint, "STATELESS", ())
    ruleset = load_ruleset(random_ruleset(seed))
    native, _, _ = assert_agree(ruleset, games=8, seed=seed)
    assert not native._learner.by_value
    assert load_ruleset(ruleset.to_dict()) == ruleset


@pytest.mark.parametrize("seed", range(12))
def test_many_parts_play_in_batches_as_they_do_in_a_row(seed, monkeypatch):
    def games():
        ruleset = load_ruleset(source)
        return [play(ruleset, seed=seed).to_dict() for seed in range(3)]

    source = random_ruleset(seed, moments=2, parts_each=7) | {"max_turns": 8}
    assert_agree(source, games=3, seed=seed)
    in_batches = games()
    monkeypatch.setattr(actions, "_FEW_PARTS", 100)
    assert games() == in_batches


def test_the_paths_of_many_parts_add_up():
    parts = [{"when": "turn_end", "if": "chance(1/2)", "do": f"count n{n}"} for n in range(30)]
    native, learnt, _ = assert_agree({"define": {"coins": {"parts": parts}}}, games=5)
    native.play(2, range(1, 20))
    assert native.hook_turns < learnt + 100


def mangled(rng, count):
    """Examples from the table of words, with scraps of the others put in."""
    examples = [word.example.split(": ", 1) for words in WORDS.values() for word in words]
    scraps = [scrap for _, text in examples for scrap in text.replace("(", " ( ").split()]
    scraps += [*"()\"'{}.,-/%#:\\\n\x00\x1b\ud800é٣²“", "", "1e9", "0" * 400, "(" * 200, "- " * 200]
    for _ in range(count):
        key, text = rng.choice(examples)
        words = text.split()
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randrange(2)] = [rng.choice(scraps)]
        yield key, rng.choice([" ", " ", ""]).join(words)


def test_any_text_is_checked_without_a_crash():
    surroundings, valid = Surroundings({"l": "L", "r": "R", "c": "C"}, 3), 0
    for key, text in mangled(random.Random(0), 2000):
        do, condition = (text, None) if key == "do" else ("nothing", Text(text))
        rule = Definition("mine", (Part(Text("roll"), (Text(do),), condition),))
        try:
            clauses = check(rule, surroundings)
        except DefinitionError as error:
            assert error.args
            assert all(0 <= m.start <= m.end <= len(text) and m.cause for m in error.args)
        else:
            valid += bool(plugin_class(clauses, read_back(clauses)))
    assert valid > 30


def test_any_text_gives_a_game_or_a_clear_refusal():
    for key, text in mangled(random.Random(1), 150):
        rule = {"when": "roll", "do": "nothing", key: text}
        try:
            play({"players": 3, "max_turns": 2, "define": {"mine": rule}}, seed=1)
        except InputError as error:
            assert all(line.isprintable() and len(line) < 800 for line in str(error).split("\n"))
        except RuleError as error:
            assert "divides by zero" in str(error)
