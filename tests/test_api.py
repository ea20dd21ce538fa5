"""The public API, which every later release must keep. Add to it deliberately; never take away."""

import inspect
import os
import re
from pathlib import Path

import attrs

import lrc_core
import lrc_core.testing
from lrc_core.engine.plugins import HOOKS

PINNED = Path(__file__).with_name("public_api.txt")
DOCS = Path(__file__).parent.parent / "docs"
PUBLIC = {
    name: getattr(module, name)
    for module in (lrc_core, lrc_core.testing)
    for name in module.__all__
}
MADE_BY_USERS = ("PerSeat", "Scenario")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(inspect.Signature(bare))


def members(name, cls):
    own = {
        n: v for base in cls.__mro__ if "lrc_core" in base.__module__ for n, v in vars(base).items()
    }
    for member, value in sorted(own.items()):
        if not member.startswith("_"):
            yield f"{name}.{member}{signature(value) if inspect.isfunction(value) else ''}"
    if name in MADE_BY_USERS:
        yield f"{name}{signature(cls.__init__)}"


def reachable_records(cls):
    """The record types that a result's public fields lead to, whose fields are public too."""
    for field in attrs.fields(cls) if attrs.has(cls) else ():
        for module, name in re.findall(r"(lrc_core[\w.]*)\.(\w+)", repr(field.type)):
            found = getattr(__import__(module, fromlist=[name]), name)
            if not field.name.startswith("_") and found is not cls:
                yield found
                yield from reachable_records(found)


def surface():
    lines = {f"hook {hook}({', '.join(arguments)})" for hook, arguments in HOOKS.items()}
    for name, value in PUBLIC.items():
        lines.add(f"{name}{signature(value) if inspect.isfunction(value) else ''}")
        if inspect.isclass(value):
            for cls in (value, *reachable_records(value)):
                lines.update(members(cls.__name__, cls))
    return sorted(lines)


def test_the_public_api_is_as_pinned():
    if os.environ.get("UPDATE_GOLDEN"):
        PINNED.write_text("\n".join(surface()) + "\n")
    assert surface() == PINNED.read_text().splitlines()


def names_in_code_spans(page):
    prose = re.sub(r"```.*?```", "", page, flags=re.DOTALL)
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))


def test_only_a_code_span_counts_as_documenting_a_name():
    page = "`game.move(a)` from the pot to `b`.\n```python\nprint(c)\n```\nThen `d`."
    assert names_in_code_spans(page) == {"game", "move", "a", "b", "d"}


def test_every_public_name_is_documented():
    pages = (names_in_code_spans(page.read_text("utf-8")) for page in DOCS.glob("*.md"))
    names = {re.match(r"(?:hook |\w+\.)?(\w+)", line)[1] for line in surface()}
    assert sorted(names.difference(*pages)) == []


def test_the_python_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text("utf-8"), re.DOTALL)
    namespace = {"__name__": "notebook"}
    exec("\n".join(blocks), namespace)
    assert namespace["result"].games == 100_000
    assert namespace["cells"]["ratio"].is_monotonic_increasing
    assert namespace["fairest"].values["players"] == namespace["cells"]["players"][0]
    assert "pity" in Path("pity.html").read_text("utf-8")
    game = lrc_core.play("classic", rolls="LLC")
    assert "Player 1 rolls L L C" in lrc_core.narrate(game)
    assert game.to_records()[1]["hand.2"] == 5
    assert "<td>L L C</td>" in game._repr_html_()


def test_links_between_pages_lead_somewhere():
    for page in [*DOCS.glob("*.md"), DOCS.parent / "README.md"]:
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_the_readme_shows_a_working_rule(tmp_path):
    readme = (DOCS.parent / "README.md").read_text("utf-8")
    for name, language in (("jackpot.py", "python"), ("my.yaml", "yaml")):
        (tmp_path / name).write_text(re.search(rf"```{language}\n(.*?)```", readme, re.DOTALL)[1])
    ruleset = lrc_core.load_ruleset(
        tmp_path / "my.yaml", rules=["jackpot"], plugins=[tmp_path / "jackpot.py"]
    )
    fired = {rule.name: rule.fired for rule in lrc_core.simulate(ruleset, games=1000, seed=1).rules}
    assert fired["jackpot"].value > 0
