"""Random expressions, rules and text. All are seeded."""

import contextlib
import math
import operator
import random
from fractions import Fraction

import pytest
from language.generating import random_ruleset
from native.test_engines_agree import assert_agree

from lrc_core import InputError, RuleError, load_ruleset, play
from lrc_core.language.checking import check
from lrc_core.language.definition import Definition, DefinitionError, Part, Surroundings, Text
from lrc_core.language.plugin import plugin_class
from lrc_core.language.vocabulary import VOCABULARY
from lrc_core.language.wording import read_back
from lrc_core.language.words import WORDS, steps
from lrc_core.native.purity import fingerprint
from lrc_core.ruleset.model import rules_of, strategy_classes_of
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
    monkeypatch.setattr(steps, "_FEW_STEPS", 100)
    assert games() == in_batches


def test_the_random_rules_use_every_word():
    used = set()
    for ruleset in (load_ruleset(random_ruleset(seed)) for seed in range(60)):
        kinds = (one.kind for one in (*rules_of(ruleset), *strategy_classes_of(ruleset)))
        clauses = (clause for kind in kinds for clause in getattr(kind, "clauses", ()))
        used |= {expr.op for clause in clauses for expr in clause.body.walk()}
    assert set(VOCABULARY) - used == {"hoisted", "answer if offered"}  # Not for defined rules.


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
    surroundings, valid = Surroundings({"l": "L", "r": "R", "c": "C", "6": "6"}, 3), 0
    box = {"decks": ((Text("events"), ((Text("tax"), 1),)),), "pieces": ((Text("gold"), 1),)}
    for key, text in mangled(random.Random(0), 2400):
        do, condition = (text, None) if key == "do" else ("nothing", Text(text))
        rule = Definition("mine", (Part(Text("roll"), (Text(do),), condition),), **box)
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
