"""Writes hooks.md, rules.md and the tables of language.md. Run it after changing their sources."""

import inspect
import re
from collections.abc import Callable, Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from lrc_core import Event, Game, Group, Memory, PerSeat, Pile, Player, Roll, Setup, testing
from lrc_core.engine import hookspecs
from lrc_core.engine.plugins import HOOKS
from lrc_core.language import definition, words
from lrc_core.ruleset.bundled import described_by_group
from lrc_core.ruleset.rules.options import options_of

NOTICE = "<!-- Written by `python docs/generate.py`. Edit the docstrings, not this page. -->"
REST = "<!-- The rest is written by `python docs/generate.py`, from lrc_core/language/. -->"


def hook_reference() -> Iterator[str]:
    yield "# Hooks and the game's API"
    yield "All that a rule can hear, ask and do. [Writing rules](writing-rules.md) explains how."
    yield "## Hooks"
    yield doc(hookspecs)
    yield table(["Hook", "Kind", "Meaning"], [hook_row(getattr(hookspecs, h)) for h in HOOKS])
    for cls in (Game, Pile, Player, Group, Memory, Roll, Setup, PerSeat):
        yield f"## {cls.__name__}"
        yield from members(cls)
    yield "## Testing"
    yield "These two are in `lrc_core.testing`."
    yield f"### `{signature(testing.assert_contracts)}`"
    yield doc(testing.assert_contracts)
    yield f"### `{signature(testing.Scenario)}`"
    yield from members(testing.Scenario)
    yield "### `Event`"
    yield doc(Event)


def hook_row(spec: Callable[..., object]) -> list[str]:
    is_decision = spec.__name__ in hookspecs.DECISIONS
    kind = "decision" if is_decision else "event" if "game" in HOOKS[spec.__name__] else "set-up"
    kind = "chain" if spec.__name__.startswith("edit_") else kind
    return [f"`{signature(spec)}`", kind, doc(spec)]


def members(cls: type) -> Iterator[str]:
    yield doc(cls)
    if cls.__base__ is Pile:
        yield "A player is also a [Pile](#pile)."
    rows = [
        [f"`{name}: {returns(member.fget)}`", doc(member)]
        if isinstance(member, property)
        else [f"`{signature(member)}`", doc(member)]
        for name, member in vars(cls).items()
        if not name.startswith("_") and (isinstance(member, property) or inspect.isfunction(member))
    ]
    if rows:
        yield table(["Member", "Meaning"], rows)


def rule_catalogue() -> Iterator[str]:
    yield "# House rules"
    yield (
        "Name a rule under `rules:` in a [ruleset](rulesets.md), or add it with `--rule NAME`. "
        "These give the same game in any order. `lrc rules NAME` says what each option takes."
    )
    for entry in sorted(distribution("lrc-toolkit").entry_points, key=lambda entry: entry.name):
        if entry.group != "lrc.rules":
            continue
        rule = entry.load()
        yield f"## `{entry.name}`"
        yield doc(rule)
        options = ", ".join(f"`{o.name}: {o.default_text}`" for o in options_of(rule))
        code = f"[Its code](../plugins/{entry.module.replace('.', '/')}.py)."
        yield f"Defaults: {options}. {code}" if options else code
    yield "## Bundled rulesets"
    yield "Each file says where its rule is from. Many [define](language.md) it, and can be copied."
    for heading, rulesets in described_by_group().items():
        rows = [[f"[`{name}`](../rulesets/{name}.yaml)", about] for name, about in rulesets.items()]
        yield table([heading, "Variant"], rows)


def language_tables() -> Iterator[str]:
    yield "## Moments"
    rows = [[f"`{name}`", m.said, m.player, m.note] for name, m in words.MOMENTS.items()]
    yield table(["`when`", "Meaning", "`player` is", "Notes"], rows)
    yield (
        "Below, P and Q are players, G is a group, N is a number, M is a memory, and OPTIONS is a "
        "range or a list."
    )
    for heading, kind in words.WORDS.items():
        yield f"## {heading}"
        rows = [[f"`{word.form}`", word.meaning, f"`{word.example}`"] for word in kind]
        yield table(["Form", "Meaning", "Example"], rows)
    yield "## Limits"
    limits = {
        "Characters in one condition, group or action": definition.MOST_CHARACTERS,
        "Operations within one another": definition.MOST_DEPTH,
        "`where` within `where`": definition.MOST_WHERES,
        "Actions in one definition": definition.MOST_ACTIONS,
        "Numbers or words on offer, sides of a die, kinds of card": definition.MOST_OPTIONS,
        "Passes of a rule's loops in one turn": definition.MOST_PASSES - 1,
        "A number as typed": definition.LARGEST_NUMBER,
    }
    yield table(["What", "At most"], [[what, f"{most:,}"] for what, most in limits.items()])


def doc(thing: object) -> str:
    return inspect.getdoc(thing) or ""


def signature(function: Any) -> str:
    text = _unqualified(f"{function.__name__}{inspect.signature(function)}")
    return re.sub(r"\(self(, )?", "(", text).removesuffix(" -> None")


def returns(function: Any) -> str:
    return signature(function).partition(" -> ")[2]


def _unqualified(text: str) -> str:
    """Types as the source spells them: no modules, quotes or type-variable marks."""
    return re.sub(r"(\w+\.)+(?=[A-Z])|['~]", "", text)


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [[" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows]
    return "\n".join(
        f"| {' | '.join(line)} |" for line in [headings, ["---"] * len(headings), *lines]
    )


def pages() -> dict[Path, str]:
    writers = {"hooks.md": hook_reference, "rules.md": rule_catalogue}
    texts = {name: [NOTICE, *write()] for name, write in writers.items()}
    lesson = Path(__file__).with_name("language.md").read_text("utf-8").partition(REST)[0]
    texts["language.md"] = [lesson + REST, *language_tables()]
    return {
        Path(__file__).with_name(name): "\n\n".join(text) + "\n" for name, text in texts.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
