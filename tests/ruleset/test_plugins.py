"""Finding rules: installed packages, --plugin files, and classes from a notebook."""

import pickle
import subprocess
import sys

import cloudpickle
import pytest

from lrc_core import InputError, load_ruleset
from lrc_core.ruleset.model import code_digests_of, rulebook_of, versions_of
from lrc_core.ruleset.rules.registry import Registry

RULE = """\
from __future__ import annotations
import attrs
from lrc_core import hookimpl

BONUS = 1

def bonus():
    return BONUS

class Helper:
    pass

@attrs.frozen
class BigLCRTip:
    size: int = 1

    @hookimpl
    def on_game_start(self, game):
        game.move(game.bank, game.pot, self.size + bonus())
"""


def notebook_class(source):
    cell = {"__name__": "__main__"}
    exec(source, cell)
    return cell["BigLCRTip"]


def test_only_the_named_rules_are_imported(install):
    install("tips", RULE, tip="BigLCRTip")
    assert "tip" in Registry().names()
    load_ruleset({"rules": ["cash", {"tip": "off"}]})
    assert "tips" not in sys.modules
    ruleset = load_ruleset({"rules": ["Tip"]})
    assert versions_of(ruleset).keys() == {"lrc-toolkit", "tips"}
    assert versions_of(ruleset)["tips"] == "1.2"
    assert load_ruleset({"rules": [sys.modules["tips"].BigLCRTip]}) == ruleset


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_module", "No module named 'no_such_module'"),
        ("\nraise SystemExit(3)", "tips.py, line 2)"),
        ("def (", "SyntaxError"),
        ("", "no attribute 'BigLCRTip'"),
        ("BigLCRTip = 4", "must name a class"),
        ("class BigLCRTip: ...", "has no hooks"),
        (RULE.replace("on_game_start", "on_game_stat"), "Did you mean 'on_game_start'?"),
        (RULE.replace("size: int", "size: Lost"), "'Lost' is not defined"),
        (RULE.replace("int = 1", "int = attrs.Factory(lambda: 1 / 0)"), "ZeroDivisionError"),
    ],
    ids=range(9),
)
def test_a_broken_package_breaks_only_the_rulesets_that_name_it(
    install, read, refuse, source, cause
):
    install("tips", source, tip="BigLCRTip")
    assert read("rules: [cash]")
    (message,) = refuse("rules:\n  - cash\n  - tip")
    assert message.startswith("my.yaml, line 3: rule 'tip' from the package tips is broken: ")
    assert cause in message


def test_two_claims_to_a_name_are_both_named(install, write, read, refuse):
    plugins = [write(RULE, "mine.py"), write(RULE, "yours.py")]
    assert "mine.py and yours.py" in refuse("rules: [big_lcr_tip]", plugins=plugins)[0]
    install("tips", RULE, big_lcr_tip="BigLCRTip")
    install("other", RULE, **{"big-lcr-tip": "BigLCRTip"})
    assert "the package other and the package tips" in refuse("rules: [big_lcr_tip]")[0]
    assert read("rules: [cash]")


@pytest.mark.parametrize("name", ["Tokens", "MaxTurns", "Chips", "Rules", "Classic"])
def test_a_rule_may_not_be_named_like_a_key(name):
    with pytest.raises(InputError, match="may not be named like a ruleset key"):
        load_ruleset({"rules": [type(name, (notebook_class(RULE),), {})]})


def test_a_file_offers_its_own_classes_that_have_hooks(write):
    plugin = write(RULE + "from lrc_house_rules.cash import Cash", "mine.py")
    registry = Registry([plugin, plugin.resolve()])
    assert set(registry.names()) - set(Registry().names()) == {"big_lcr_tip"}
    assert registry.load("Big LCR Tip").file == plugin
    assert registry.load("cash").file is None


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (RULE.replace("    @hookimpl\n", ""), "on_game_start is a hook but has no @hookimpl"),
        (RULE.replace("self, game", "self, gam"), "Did you mean 'game'?"),
        (RULE.replace("@hookimpl", "@hookimpl(wrapper=True)"), "hook wrapper"),
        (RULE.replace("self, game", "game"), "first argument must be self"),
        ("x = 1\n1 / 0", "mine.py, line 2)"),
        ("class (", "SyntaxError"),
        ("class Helper: ...", "there is no rule here"),
    ],
    ids=range(7),
)
def test_a_file_with_no_working_rule_is_refused(write, refuse, source, cause):
    (message,) = refuse("players: 4", plugins=[write(source, "mine.py")])
    assert message.startswith("mine.py: ")
    assert cause in message


def test_a_bad_rule_in_a_file_is_refused_when_it_is_named(write, read, refuse):
    plugin = write(RULE + "class Bad:\n    def on_roll(self): ...", "mine.py")
    assert read("rules: [big_lcr_tip]", plugins=[plugin])
    assert "no @hookimpl" in refuse("rules: [bad]", plugins=[plugin])[0]


def test_a_missing_file(refuse):
    assert refuse("pot: 1", plugins=["lost.py"])[0].startswith("lost.py: the plugin cannot be read")


def test_a_varied_ruleset_keeps_its_plugins_and_takes_a_redefined_class(write):
    base = load_ruleset("classic", plugins=[write(RULE, "mine.py")])
    tipped = load_ruleset(base, settings={"big_lcr_tip.size": "4"})
    again = notebook_class(RULE)
    (rule,) = rulebook_of(load_ruleset(tipped, rules=[again])).rules.values()
    assert rule == again(size=4)


def test_a_digest_follows_the_code_and_not_where_it_is(write):
    def of_file(source, name):
        return load_ruleset("classic", rules=["big_lcr_tip"], plugins=[write(source, name)])

    def of_class(source):
        return load_ruleset("classic", rules=[notebook_class(source)])

    file, cell = of_file(RULE, "a/mine.py"), of_class(RULE)
    assert versions_of(of_file(RULE.replace("\n", "\r\n"), "b/mine.py")) == versions_of(file)
    assert versions_of(of_class("\n\n" + RULE)) == versions_of(cell)
    for edit in ("BONUS = 1", "BONUS = 2"), ("size +", "size -"), ("game.pot", "game.discard"):
        assert code_digests_of(of_file(RULE.replace(*edit), "a/mine.py")) != code_digests_of(file)
        assert code_digests_of(of_class(RULE.replace(*edit))) != code_digests_of(cell)


WORKER = """
import pickle, sys
from lrc_core.ruleset.model import code_digests_of, versions_of
from lrc_core import load_ruleset, play
ruleset = load_ruleset(pickle.load(sys.stdin.buffer), settings={"big_lcr_tip.size": "4"})
pot = play(ruleset, seed=1).turns[0].pot
pickle.dump((pot, code_digests_of(ruleset), versions_of(ruleset)), sys.stdout.buffer)
"""


def test_a_ruleset_works_in_a_process_that_lacks_its_plugin_file(write):
    plugin = write(RULE, "mine.py")
    ruleset = load_ruleset("cash", rules=["big_lcr_tip"], plugins=[plugin])
    plugin.unlink()
    worker = subprocess.run(
        [sys.executable, "-c", WORKER], input=cloudpickle.dumps(ruleset), stdout=subprocess.PIPE
    )
    assert pickle.loads(worker.stdout) == (5, code_digests_of(ruleset), versions_of(ruleset))
