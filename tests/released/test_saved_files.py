"""What a user of an earlier release saved still opens, and still gives the same games."""

import json
import runpy

import pytest
from cli.test_saved_result import FREE_TEXT, leaves, near

from lrc_core.web.link import Link

SWEEP = (
    "sweep own_rules.yaml --plugin plugin.py --vary players=3 --vary tokens=2..3 "
    "--vary elimination=on,off --games 500 --out sweep.jsonl --json"
)

every_release = pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])


@every_release
def test_a_script_prints_what_it_did(saved, capsys):
    runpy.run_path(str(saved / "script.py"))
    assert capsys.readouterr().out == (saved / "script.txt").read_text()


@pytest.mark.parametrize(
    ("release", "source"),
    [
        ("0.1.0", "family.yaml"),
        ("0.1.0", "run.json"),
        ("0.2.0", "club.yaml"),
        ("0.2.0", "run.json"),
    ],
)
def test_a_run_has_the_same_keys_and_figures(saved, lrc, source):
    was = leaves(json.loads((saved / "run.json").read_text()))
    now = leaves(json.loads(lrc(f"run {source} --games 2000 --seed 7 --json").stdout))
    assert was.keys() <= now.keys()
    fixed = [key for key in was if not key.startswith(FREE_TEXT)]
    assert {key: now[key] for key in fixed} == near({key: was[key] for key in fixed})


@every_release
@pytest.mark.parametrize("source", ["own_rules.yaml", "solve.json"])
def test_a_solution_has_the_same_keys_and_figures(saved, lrc, source):
    was = leaves(json.loads((saved / "solve.json").read_text()))
    now = leaves(json.loads(lrc(f"solve {source} --plugin plugin.py --json").stdout))
    assert was.keys() <= now.keys()
    fixed = {k: v for k, v in was.items() if not k.startswith((*FREE_TEXT, "states"))}
    assert {key: now[key] for key in fixed} == pytest.approx(fixed, abs=1e-8)


@pytest.mark.parametrize("release", ["0.2.0"])
def test_a_study_of_skill_has_the_same_keys_and_figures(saved, lrc):
    was = json.loads((saved / "skill.json").read_text())
    now = json.loads(lrc("skill own_rules.yaml --plugin plugin.py --json").stdout)
    for found in (was, now):  # Later releases may rank more strategies.
        found["strategies"] = {one["name"]: one for one in found["strategies"]}
    was, now = leaves(was), leaves(now)
    fixed = {k: v for k, v in was.items() if not k.startswith((*FREE_TEXT, "seed"))}
    assert {key: now[key] for key in fixed} == pytest.approx(fixed, abs=1e-8)


@pytest.mark.parametrize("release", ["0.2.0"])
def test_a_sweep_file_with_definitions_opens_whole(saved, lrc):
    before = (saved / "sweep.jsonl").read_bytes()
    vary = "--vary players=3..4 --vary insurance.total=2,3"
    found = json.loads(lrc(f"sweep club.yaml {vary} --games 500 --out sweep.jsonl --json").stdout)
    assert (found["resumed"], found["warnings"]) == (4, [])
    assert (saved / "sweep.jsonl").read_bytes() == before
    for line, cell in zip(before.splitlines()[1:], found["cells"], strict=True):
        assert leaves(json.loads(line)["result"]).items() <= leaves(cell["result"]).items()


@pytest.mark.parametrize("release", ["0.2.0"])
def test_a_link_opens_whole(saved):
    link = Link.unpacked((saved / "link.txt").read_text().strip().partition("#")[2])
    assert (link.name, link.text) == ("club", (saved / "club.yaml").read_text())
    assert (link.pinned_name, link.pinned_text) == ("classic", "players: 4\n")
    assert (link.view, link.seed, link.seat, link.turn, link.answers) == ("Play", 7, 2, 3, [0])


def test_a_sweep_file_answers_a_new_question_without_playing(saved, lrc):
    before = (saved / "sweep.jsonl").read_bytes()
    found = json.loads(lrc(f"{SWEEP} --where 'turns>15' --sort turns").stdout)
    assert (found["resumed"], found["seed"]) == (4, 7)
    assert [cell["values"]["tokens"] for cell in found["cells"]] == [2, 3]
    assert (saved / "sweep.jsonl").read_bytes() == before
    opened = [leaves(cell["result"]).items() for cell in found["cells"] + found["excluded"]]
    for line in before.splitlines()[1:]:
        assert any(leaves(json.loads(line)["result"]).items() <= result for result in opened)


def test_a_sweep_file_is_finished_and_says_that_versions_are_mixed(saved, lrc):
    file = saved / "sweep.jsonl"
    *kept, last = file.read_bytes().splitlines(keepends=True)
    file.write_bytes(b"".join(kept))
    finished, again = (json.loads(lrc(SWEEP).stdout) for _ in range(2))
    assert (finished["resumed"], again) == (3, {**finished, "resumed": 4})
    assert "are mixed in these variants: 3 from 0.1.0 and 1 from" in finished["warnings"][0]
    assert finished["cells"][-1]["result"]["turns"] == near(json.loads(last)["result"]["turns"])
    assert file.read_bytes().startswith(b"".join(kept))


def test_a_sweep_file_outlives_changes_to_bundled_rules_and_their_options(saved, lrc):
    file = saved / "sweep.jsonl"
    older = file.read_text().replace("9a950acd4b463af0", "0").replace('"after_skips": 0', "")
    file.write_text(older.replace('"min_players": 3, ', ""))
    found = json.loads(lrc(SWEEP).stdout)
    assert (found["resumed"], found["warnings"]) == (4, [])


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("plugin.py", '["stars"] < 2', '["stars"] < 3', "code of its plugins differs"),
        ("own_rules.yaml", "1/3", "1/4", "its ruleset differs"),
        ("own_rules.yaml", "  - strategies", "  - strategies\n  - candy", "its ruleset differs"),
        ("sweep.jsonl", '"plugin.py"', '"lrc-teams"', "it has rules from lrc-teams"),
    ],
)
def test_a_sweep_file_still_notices_the_users_own_edits(saved, lrc, file, old, new, cause):
    (saved / file).write_text((saved / file).read_text().replace(old, new))
    assert cause in lrc(SWEEP, status=2).stderr
