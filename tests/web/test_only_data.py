"""Nothing that a visitor sends names a file or a plugin."""

import json

import pytest
from web.using import packed

import lrc_core
from lrc_core.ruleset.bundled import bundled_rulesets
from lrc_core.web.jobs.opening import uploaded
from lrc_core.web.jobs.reading import read
from lrc_core.web.jobs.sketch import Sketch
from lrc_core.web.link import Link

PLUGIN = "open('ran', 'w')\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    for name in ("secret.yaml", "wild", "cash"):
        (tmp_path / name).write_text("description: hush-hush\n")
    (tmp_path / "plugin.py").write_text(PLUGIN)
    yield tmp_path
    assert not (tmp_path / "ran").exists()


def refusal(text):
    (reading,) = read(Sketch("mine", text))
    assert not reading.controls and "hush-hush" not in repr(reading)
    return reading.notes[0].words


@pytest.mark.parametrize(
    "template",
    [
        "extends: FILE",
        "EXTENDS: FILE",
        "<<: {extends: FILE}",
        '{"extends": FILE}',
        '{"format": 1, "ruleset": {"extends": FILE}}',
        "{format: 1, ruleset: {format: 1, ruleset: {extends: FILE}}}",
    ],
)
def test_only_a_bundled_ruleset_can_be_extended(folder, template):
    for file in ("secret.yaml", "./cash", "~/secret.yaml", str(folder / "secret.yaml"), "."):
        assert "is not a bundled ruleset" in refusal(template.replace("FILE", json.dumps(file)))


def test_a_refusal_does_not_tell_which_files_there_are():
    assert refusal("extends: secret.yaml") == refusal("extends: secret.yml").replace("yml", "yaml")


def test_a_file_does_not_hide_the_bundled_ruleset_of_its_name():
    for name in ("cash", "wild_cancels"):
        ours = Sketch(name, f"extends: {name}").load()
        assert ours == lrc_core.load_ruleset(bundled_rulesets()[name])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("by_players: {6: {extends: secret.yaml}}", "cannot vary by table"),
        ("by_players: {6: {format: 1, ruleset: {extends: secret.yaml}}}", "cannot vary by table"),
        ("rules: [plugin.py, plugin, 'plugin:Rule']", "there is no rule"),
        ("strategies: plugin.py", "there is no strategy"),
        ("plugins: [plugin.py]", "there is no key"),
        (
            "{format: 1, origins: {rules: {x: plugin.py}}, ruleset: {rules: [x]}}",
            "not a bundled one",
        ),
        ("name: !!python/object/apply:os.mkdir [ran]", "is a YAML tag"),
        ("secret.yaml", "expected keys"),
        pytest.param("#" * 100_001, "past this page's limit", id="long"),
    ],
)
def test_nothing_else_names_a_file(text, cause):
    assert cause in refusal(text)


def test_a_saved_result_opens_as_its_ruleset():
    result = lrc_core.simulate("cash", games=1, engine="hooks", jobs=1)
    ((variant,),) = uploaded("result.json", json.dumps(result.to_dict()).encode(), ())
    assert variant.load().to_dict()["rules"] == result.ruleset.to_dict()["rules"]
    with pytest.raises(lrc_core.InputError, match="not a bundled ruleset"):
        next(uploaded("x.json", b'{"format": 1, "ruleset": {"extends": "secret.yaml"}}', ()))


def test_a_link_holds_only_what_a_tab_does():
    good = {"name": "é🎲", "text": "a\n#", "answers": [1, 0]}
    assert Link.unpacked(packed(good)) == Link(**good)
    held = [{"plugins": ["plugin.py"]}, {"text": 1}, {"answers": ["a"]}, [], {"text": " " * 10**7}]
    for damaged in [*map(packed, held), packed(good)[:-20], "é", "a"]:
        with pytest.raises(lrc_core.InputError, match="damaged"):
            Link.unpacked(damaged)
