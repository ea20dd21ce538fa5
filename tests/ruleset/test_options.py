"""A third party's options are read by their types, like those of a bundled rule."""

import enum
import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Literal, NewType

import attrs
import jsonschema
import pytest

from lrc_core import Face, InputError, PerSeat, hookimpl, load_ruleset
from lrc_core.ruleset.model import rulebook_of, rules_of
from lrc_core.ruleset.rules.options import options_of
from lrc_core.ruleset.rules.registry import Registry
from lrc_core.ruleset.schema import json_schema


class Mood(enum.Enum):
    VERY_KIND = "very_kind"
    MEAN = 2


class Quiet:
    @hookimpl
    def on_game_start(self):
        pass


def rule_with(kind, **field):
    fields = {"x": attrs.field(type=kind, **field)}
    return attrs.make_class("Mine", fields, bases=(Quiet,), frozen=True)


def typed(text):
    return f"players: 3\nrules:\n  - mine:\n      x: {text}"


READ = [
    (bool, "no", False),
    (int, "-010", -10),
    (float, "1/8", 0.125),
    (float, "12.5%", 0.125),
    (Decimal, "$0.10", Decimal("0.10")),
    (Decimal, "123456789012345.678901234567891", Decimal("123456789012345.678901234567891")),
    (Fraction, "0.1", Fraction(1, 10)),
    (Fraction, "1/3", Fraction(1, 3)),
    (str, "007", "007"),
    (Face, "Centre", "C"),
    (NewType("Count", int), "1e3", 1000),
    (Literal["no_winner", "on"], "No Winner", "no_winner"),
    (Literal["no_winner", "on"], "on", "on"),
    (Literal[-1, 1], "-1", -1),
    (Mood, "Very Kind", Mood.VERY_KIND),
    (Mood, "mean", Mood.MEAN),
    (int | None, "", None),
    (int | None, "None", None),
    (int | None, "4", 4),
    (str | None, "'null'", "null"),
    (Literal["none", "all"] | None, "none", "none"),
    (int | Literal["all"], "ALL", "all"),
    (list[int], "[1,2,3]", [1, 2, 3]),
    (list[Decimal], "[1, 50]", [Decimal(1), Decimal(50)]),
    (list[Decimal], "[1.5,2.25]", [Decimal("1.5"), Decimal("2.25")]),
    (list[Decimal], "['1,50']", [Decimal("1.50")]),
    (tuple[Face, ...], "[left, .]", ("L", "dot")),
    (Sequence[str], "[No]", ("No",)),
    (dict[int, Fraction], "{1: 5%,2: 1/3}", {1: Fraction(1, 20), 2: Fraction(1, 3)}),
    (Mapping[Mood, list[bool]], "{mean: [on]}", {Mood.MEAN: [True]}),
    (PerSeat[int], "2", PerSeat(2)),
    (PerSeat[Decimal | None], "[$1, null, 2]", PerSeat(Decimal(1), None, Decimal(2))),
    (PerSeat[list[int]], "[1, 2, 3]", PerSeat([1, 2, 3])),
    (PerSeat[list[int]], "[[1], [], [3]]", PerSeat([1], [], [3])),
]


@pytest.mark.parametrize(("kind", "text", "value"), READ)
def test_each_type_reads_alike_from_everywhere(write, kind, text, value):
    mine = rule_with(kind)
    ruleset = load_ruleset(write(typed(text)), plugins=[mine])
    assert repr(rulebook_of(ruleset).rules["mine"].x) == repr(value)

    saved = write(json.dumps(ruleset.to_dict()), "saved.json")
    assert load_ruleset(saved, plugins=[mine]) == ruleset
    assert load_ruleset(write("players: 3"), rules=[mine(value)]) == ruleset
    if not text.startswith("'"):  # A shell would have taken the quotes off.
        assert load_ruleset(ruleset, settings={"mine.x": text}) == ruleset
    jsonschema.validate(ruleset.to_dict(), json_schema(Registry([mine])))


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (int, "2.9", "not a whole number"),
        (bool, "2", "true or false"),
        (str, "[a]", "expected text, not a list"),
        (list[str], "Ann", "expected a list"),
        (Literal[1, 2], "-1", "not a choice"),
        (Mood, "meen", "Did you mean 'MEAN'?"),
        (list[Decimal], "[1,50]", "'1,50' could be one number or two"),
        (list[float], "[0,5, 2]", "'0,5' could be one number or two"),
        (PerSeat[Decimal], "[1,50,2]", "'1,50' could be one number or two"),
        (list[int], "[1,000,000]", "'1,000' could be one number or two"),
        (PerSeat[int], "[]", "lists 0, but there are 3 players"),
    ],
)
def test_a_value_that_does_not_fit(refuse, kind, text, cause):
    (message,) = refuse(typed(text), plugins=[rule_with(kind)])
    assert message.startswith("my.yaml, line 4: mine.x: ")
    assert cause in message


def odd_only(_rule, _field, value):
    if value % 2 == 0:
        raise ValueError("Use an odd number.")


@pytest.mark.parametrize(
    ("validator", "advice"),
    [
        (attrs.validators.lt(4), "It must be less than 4."),
        (attrs.validators.ge(5), "It must be at least 5."),
        (attrs.validators.in_([1, 3]), "It must be one of [1, 3]."),
        (
            attrs.validators.optional([attrs.validators.gt(0), attrs.validators.le(3)]),
            "It must be at most 3.",
        ),
        (odd_only, "Use an odd number."),
    ],
)
def test_validators_read_well(refuse, validator, advice):
    lines = refuse(typed("04"), plugins=[rule_with(int, validator=validator)])
    assert lines == [f"my.yaml, line 4: mine.x: '04' is not allowed. {advice}"]


def test_a_rule_may_refuse_a_pair_of_options_or_a_table(refuse):
    @attrs.frozen
    class Mine:
        x: int = 1

        def __attrs_post_init__(self):
            if self.x == 2:
                raise ValueError("not two")

        @hookimpl
        def on_setup(self, setup):
            if setup.players == self.x:
                raise ValueError("too few players")

    assert refuse(typed(2), plugins=[Mine]) == ["my.yaml, line 3: mine: not two"]
    assert refuse(typed(3), plugins=[Mine]) == ["my.yaml, line 3: mine: too few players"]


def test_a_required_option(refuse):
    mine = rule_with(int)
    assert options_of(mine)[0].required
    assert refuse("rules: [mine]", plugins=[mine]) == [
        "my.yaml, line 1: mine.x: this option is needed. Give a whole number."
    ]


def test_defaults_are_converted_and_described():
    @attrs.frozen
    class Mine(Quiet):
        stake: "Decimal" = 0.1
        policy: PerSeat[Literal["a", "b"]] = "a"
        _deck: Mapping[Face, int] = attrs.Factory(lambda: {"L": 2})
        double: Decimal = attrs.Factory(lambda self: self.stake * 2, takes_self=True)
        untyped: object = attrs.field(init=False, default=None)

    options = rules_of(load_ruleset({"rules": [Mine]}))[0].options
    assert options == {
        "stake": Decimal("0.1"),
        "policy": PerSeat("a"),
        "deck": {"L": 2},
        "double": Decimal("0.2"),
    }
    assert [(o.name, o.type_text, o.default_text) for o in options_of(Mine)] == [
        ("stake", "an amount", "0.1"),
        ("policy", "a or b, or one per seat", "a"),
        ("deck", "a mapping: {a face: a whole number, ...}", "{L: 2}"),
        ("double", "an amount", "from the other options"),
    ]


def test_a_field_of_another_type_is_never_dropped_in_silence(refuse):
    mine = rule_with(set[int], factory=set)
    assert load_ruleset({"rules": [mine]}).to_dict()["rules"] == [{"mine": {}}]
    assert "cannot set 'x'" in refuse(typed("[1]"), plugins=[mine])[0]
    for rule in mine({1}), rule_with(set[int]):
        with pytest.raises(InputError, match="cannot set 'x'"):
            load_ruleset({"rules": [rule]})


def test_options_must_be_attrs_fields():
    class Mine(Quiet):
        def __init__(self, x=1):
            self.x = x

    with pytest.raises(InputError, match=r"@attrs.frozen"):
        load_ruleset({"rules": [Mine(2)]})


def test_faces_match_those_that_a_rule_declares_in_any_case(read):
    @attrs.frozen
    class Mine:
        x: Face = "Star"

        @hookimpl
        def on_setup(self, setup):
            setup.add_face("Star")
            setup.add_face("Keep")

    data = read("faces: [STAR, keep, .]\n" + typed("star"), plugins=[Mine])
    assert (data["faces"], data["rules"]) == (["Star", "Keep", "dot"], [{"mine": {"x": "Star"}}])
