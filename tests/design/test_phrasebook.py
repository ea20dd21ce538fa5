"""The occasions and deeds that new rules are made of."""

from lrc_core import load_ruleset
from lrc_core.analysis.design.phrasebook import DEEDS, OCCASIONS, definition, name_of, pairs


def test_every_pair_is_a_valid_rule_with_a_name_and_a_sentence_of_its_own():
    define = {name_of(*pair): definition(*pair) for pair in pairs()}
    assert len({rule["says"] for rule in define.values()}) == len(list(pairs())) > 150
    for occasion in OCCASIONS:
        its = {name: rule for name, rule in define.items() if name.startswith(occasion.name)}
        assert len(load_ruleset({"define": its}).to_dict()["rules"]) == len(its) > 0
    assert {deed for _, deed in pairs()} == set(DEEDS)


def test_a_deed_needs_someone_who_can_do_it():
    names = {name_of(*pair) for pair in pairs()}
    assert {"round_end_pass_left", "skip_refund"} <= names
    assert not {"round_end_refund", "skip_pay", "run_out_again"} & names
