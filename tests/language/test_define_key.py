"""A defined rule gets all that a Python rule gets."""

import json
import pickle
import subprocess
import sys
import unicodedata

import jsonschema
import pytest
from references import findings, reference

from lrc_core import InputError, load_ruleset, play, simulate, sweep
from lrc_core.analysis.simulation import run
from lrc_core.native.purity.by_value import why_by_value
from lrc_core.ruleset.model import rules_of
from lrc_core.ruleset.rules.registry import Registry
from lrc_core.ruleset.schema import json_schema

TAX = {"options": {"rate": 1}, "when": "turn_end", "do": "move rate from player to pot"}
TURN = {"when": "skip", "do": "reverse"}
TWO = {"players": 3, "define": {"tax": TAX, "turn": TURN}}
ROWS = [
    row["ruleset"]
    for row in reference("variants") + reference("language")
    if "define" in row["ruleset"]
]


def rules(source, **changes):
    return load_ruleset(source, **changes).to_dict()["rules"]


def test_a_defined_rule_comes_last_unless_it_is_listed():
    assert rules({**TWO, "rules": ["candy"]})[1:] == [{"tax": {"rate": 1}}, {"turn": {}}]
    listed = rules({**TWO, "rules": ["turn", "candy"]})
    assert [name for rule in listed for name in rule] == ["turn", "candy", "tax"]


def test_settings_change_it_and_leave_its_place():
    assert rules(TWO, settings={"turn": "on", "Tax.RATE": "50%"}) == [
        {"tax": {"rate": "1/2"}},
        {"turn": {}},
    ]
    assert rules(TWO, settings={"tax": "off"}) == [{"turn": {}}]
    with pytest.raises(InputError, match="Did you mean 'rate'"):
        rules(TWO, settings={"tax.rat": 2})


def test_replacing_the_rules_leaves_a_definition_on_or_off():
    source = {**TWO, "rules": ["candy", {"tax": "off"}]}
    assert rules(source, settings={"rules": "[]"}) == [{"turn": {}}]


@pytest.mark.parametrize(("form", "encoding"), [("NFD", "utf-8-sig"), ("NFC", "utf-16")])
def test_it_reads_the_same_however_it_was_saved(tmp_path, form, encoding):
    text = "faces: [été, C]\ndefine:\n  été:\n    when: face été\n    do: add 1 to côté\n"
    (file := tmp_path / "my.yaml").write_text(text, "utf-8")
    plain = load_ruleset(file)
    file.write_text(unicodedata.normalize(form, text), encoding, newline="\r\n")
    assert load_ruleset(file) == plain


def test_it_is_inherited_and_may_be_replaced():
    child = {"extends": "robin_hood", "rules": [{"robin_hood": {"gap": 4}}]}
    assert rules(child) == [{"robin_hood": {"gap": 4}}]
    replaced = load_ruleset({"extends": "robin_hood", "define": {"robin_hood": TURN}})
    assert replaced.to_dict()["define"] == {"robin_hood": TURN}


def test_its_name_hides_an_installed_rules():
    assert rules({"rules": ["cash"], "define": {"cash": TAX}}) == [{"cash": {"rate": 1}}]


def test_only_a_ruleset_with_definitions_has_the_key_or_loads_lark():
    assert "define" not in load_ruleset(TWO, settings={"tax": "off", "turn": "off"}).to_dict()
    script = "import sys, lrc_core; lrc_core.load_ruleset('wild'); print('lark' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_saved_result_plays_the_same_games(tmp_path):
    result = simulate(load_ruleset(TWO, settings={"tax.rate": 2}), games=20, seed=1, engine="hooks")
    (saved := tmp_path / "result.json").write_text(json.dumps(result.to_dict()))
    assert findings(simulate(saved, games=20, seed=1, engine="hooks")) == findings(result)


def test_it_travels_as_data_and_to_other_processes(monkeypatch):
    ruleset = load_ruleset(TWO)
    copy = pickle.loads(pickle.dumps(ruleset))
    assert copy == ruleset
    assert play(copy, seed=1).turns == play(ruleset, seed=1).turns
    monkeypatch.setattr(run, "BLOCK", 100_000)
    one, two = (simulate(ruleset, games=100, seed=1, engine="hooks", jobs=n) for n in (1, 2))
    assert findings(one) == findings(two)


def test_a_sweep_resumes_unless_the_definition_has_changed(tmp_path):
    def swept(ruleset):
        return sweep(ruleset, {"tax.rate": "1,2"}, games=5, engine="hooks", out=tmp_path / "out")

    first, second = swept(TWO).cells
    assert first.result.turns != second.result.turns
    saved = (tmp_path / "out").read_bytes()
    swept(TWO)
    with pytest.raises(InputError, match="a different sweep"):
        swept({**TWO, "define": {"tax": {**TAX, "when": "turn_start"}, "turn": TURN}})
    assert (tmp_path / "out").read_bytes() == saved


def test_the_reference_rules_get_stand_in_numbers_and_fit_the_schema():
    validator = jsonschema.Draft202012Validator(json_schema(Registry()))
    for row in ROWS:
        ruleset = load_ruleset(row)
        validator.validate(row)
        for rule in (*rules_of(ruleset), *ruleset._strategy_classes):
            assert rule.kind.name not in row["define"] or why_by_value(rule.build()) is None
        validator.validate(ruleset.to_dict())
    for wrong in (
        {"when": "lap", "do": "reverse"},
        {"when": "roll"},
        {**TURN, "iff": "yes"},
        {**TURN, "do": [TURN]},
        {**TURN, "if": "yes", "while": "yes"},
        {**TURN, "secretly": True},
        {**TURN, "pieces": {"gold": -1}},
        {**TURN, "decks": {"events": "tax"}},
    ):
        assert not validator.is_valid({"define": {"mine": wrong}})
