import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from lrc_core import InputError, hookimpl, load_ruleset, sweep
from lrc_core.ruleset.model import rules_of

GRID = {"players": "3,5", "three_dots": "off,on"}

# Announces the third cell and waits there, so that the kill comes at a known point.
STALL = """
import time
from lrc_core import sweep

def stall(stage, done, total):
    if stage.startswith("Cell 3"):
        print(flush=True)
        time.sleep(600)

sweep("classic", {grid}, games=20, engine="hooks", out="out.jsonl", progress=stall)
"""


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


def run(out, ruleset="classic", vary=GRID, **changes):
    return sweep(ruleset, vary, **{"games": 20, "engine": "hooks", "out": out, **changes})


def saved(out):
    return [json.loads(line)["values"] for line in out.read_text().splitlines()[1:]]


def test_a_killed_sweep_resumes_with_nothing_lost_or_repeated(lrc, out):
    script = [sys.executable, "-c", STALL.format(grid=GRID)]
    with subprocess.Popen(script, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            with pytest.raises(InputError, match="still running"):
                run(out)
        finally:
            process.kill()
    before = out.read_bytes()
    line = "sweep classic --vary players=3,5 --vary three_dots=off,on --games 20 --engine hooks"
    resumed = json.loads(lrc(f"{line} --json --out out.jsonl").stdout)
    unbroken = json.loads(lrc(f"{line} --json --seed {resumed['seed']}").stdout)
    assert resumed == {**unbroken, "resumed": 2}
    assert out.read_bytes().startswith(before)
    assert len(saved(out)) == 4


def test_a_line_torn_anywhere_loses_only_itself(out):
    whole = run(out, seed=1, games=2)
    data = out.read_bytes()
    header, last = data.index(b"\n") + 1, data.rindex(b"\n", 0, -1) + 1
    for size, kept in [(0, 0), (5, 0), (header - 1, 0), (header, 0), (last + 9, 3), (-1, 3)]:
        out.write_bytes(data[:size])
        again = run(out, seed=1, games=2)
        assert (again.resumed, again.cells, out.read_bytes()) == (kept, whole.cells, data)


def test_another_brief_or_order_reuses_every_cell(out):
    first = run(out)
    again = run(out, vary={"three_dots": "on,off", "players": "5,3"}, where="players=3", jobs=1)
    assert (again.resumed, again.seed) == (4, first.seed)
    assert [cell.result for cell in again.cells] == [first.cells[1].result, first.cells[0].result]


def test_exact_cells_resume(out):
    first, again = (sweep("cash", {"players": [3]}, exact=True, out=out) for _ in range(2))
    assert (again.resumed, again.cells) == (1, first.cells)


def test_a_resumed_cell_keeps_the_max_turns_that_the_solver_chose(out):
    endless = {"tokens": 1, "faces": ["L", "C"], "rules": ["dot_out"]}
    first, again = (sweep(endless, {"players": [3]}, exact=True, out=out) for _ in range(2))
    assert first.cells[0].result.ruleset.to_dict()["max_turns"] != "auto"
    assert again.cells[0].result.to_dict() == first.cells[0].result.to_dict()


def test_an_interrupted_cell_is_not_saved(out, interrupt_at):
    swept = run(out, progress=interrupt_at("Cell 2"))
    assert swept.partial and len(swept.cells) == 1
    assert saved(out) == [{"players": "3", "three_dots": "off"}]


def test_a_sweep_that_saves_nothing_leaves_no_file(out, interrupt_at):
    with pytest.raises(KeyboardInterrupt):
        run(out, progress=interrupt_at("Cell 1"))
    assert not out.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 2}, r"--seed differs \(it has 1\)"),
        ({"games": 21}, "--games differs"),
        ({"seconds_per_roll": 5}, "--seconds-per-roll differs"),
        ({"exact": True, "games": None}, "--exact differs"),
        ({"vary": {"players": "3,4"}}, "other keys or values"),
        ({"ruleset": {"name": "classic", "tokens": 2}}, "ruleset differs"),
    ],
)
def test_another_sweeps_file_is_refused_unchanged(out, change, cause):
    same = {"ruleset": {"name": "classic"}, "vary": {"players": "3"}}
    run(out, **same, seed=1)
    before = out.read_bytes()
    with pytest.raises(InputError, match=cause):
        run(out, **{**same, **change})
    assert out.read_bytes() == before


def test_changed_plugin_code_is_refused_even_if_only_a_cell_uses_it(out, fragile):
    vary = {"fragile": "off,on"}
    run(out, load_ruleset({"players": 3}, plugins=[fragile]), vary)
    fragile.write_text(fragile.read_text().replace("== 4", "== 40"))
    with pytest.raises(InputError, match="code of its plugins differs"):
        run(out, load_ruleset({"players": 3}, plugins=[fragile]), vary)


REFUND = """
import attrs
from lrc_core import hookimpl

@attrs.frozen
class Settings:
    refund: int

SETTINGS = Settings(refund=1)

class Refund:
    @hookimpl
    def on_roll_resolved(self, game, player, roll):
        if roll.count("C") >= 2:
            game.move_up_to(game.pot, player, SETTINGS.refund)
"""


@pytest.mark.parametrize("as_class", [False, True])
def test_a_setting_changed_after_loading_is_refused(out, tmp_path, as_class):
    (plugin := tmp_path / "refund.py").write_text(REFUND)
    ruleset = load_ruleset({"rules": ["refund"]}, plugins=[plugin])
    rules = sys.modules[rules_of(ruleset)[0].kind.cls.__module__]
    if as_class:
        ruleset = load_ruleset({"rules": [rules.Refund]})
    run(out, ruleset, {"players": [3]})
    rules.SETTINGS = rules.Settings(refund=2)
    with pytest.raises(InputError, match="a variable or helper that 'refund' uses has changed"):
        run(out, ruleset, {"players": [3]})
    rules.SETTINGS, rules.pot = rules.Settings(refund=1), 12
    assert run(out, ruleset, {"players": [3]}).resumed == 1


def test_a_limit_that_the_user_chose_is_not_taken_for_the_solvers(out):
    sweep({"tokens": 1, "max_turns": 5}, {"players": [3]}, exact=True, out=out)
    with pytest.raises(InputError, match="ruleset differs"):
        sweep({"tokens": 1}, {"players": [3]}, exact=True, out=out)


def test_a_class_is_trusted_across_versions_but_not_within_one(out):
    def with_rule(tokens):
        class Gift:
            @hookimpl
            def on_game_start(self, game):
                game.count("gifts", tokens)

        return run(out, {"rules": [Gift]}, {"players": "3,4"})

    with_rule(1)
    old = out.read_text().replace(f'"{version("lrc-toolkit")}"', '"0.0.1"')
    out.write_text("".join(old.splitlines(keepends=True)[:-1]))
    unseen, mixed = with_rule(2).warnings[:2]
    assert "class of 'gift' cannot be seen" in unseen and "1 from 0.0.1 and 1 from" in mixed
    with pytest.raises(InputError, match="code of its plugins differs"):
        with_rule(3)


@pytest.mark.parametrize(
    "text", [b"my notes", b"a,b\n1,2\n", b'{"format": 1}\n', b"\xff\xfe", b'{"lrc_sweep": 1\n']
)
def test_any_other_file_is_refused_unchanged(out, text):
    out.write_bytes(text)
    with pytest.raises(InputError, match="It is unchanged"):
        run(out)
    assert out.read_bytes() == text


def test_a_damaged_cell_is_refused_by_its_line(out):
    run(out, vary={"players": "3,4"})
    out.write_text(out.read_text().replace('"seats"', '"s"', 1))
    with pytest.raises(InputError, match="damaged at line 2"):
        run(out, vary={"players": "3,4"})


@pytest.mark.parametrize("path", ["missing/out.jsonl", "."])
def test_an_unwritable_file_is_refused(tmp_path, path):
    with pytest.raises(InputError, match="cannot write"):
        run(Path(tmp_path, path))
