"""Terminal reports on rules and rulesets, as opposed to the games played with them."""

import inspect
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from rich.console import Group, RenderableType
from rich.text import Text

from lrc_core.engine.errors import InputError
from lrc_core.engine.plugins import HOOKS, hooks_of
from lrc_core.report.terminal.layout import grid, paragraph
from lrc_core.report.text.rules import description, summary, table_rules
from lrc_core.ruleset.model import Ruleset
from lrc_core.ruleset.rules.kinds import RuleKind
from lrc_core.ruleset.rules.options import Option, options_of
from lrc_core.ruleset.rules.registry import RULE, STRATEGY, Registry, Role

if TYPE_CHECKING:
    from lrc_core.analysis.checks.contracts import Checkup


_BUILT_IN_STRATEGIES = {
    "usual": "Answer as the rule usually would. This is the default.",
    "random": "Pick evenly among the options.",
    "good": "Follow a few tips, which are learnt for the ruleset. `lrc skill` lists them.",
    "best": "Pick what gives this seat the highest chance of winning, by the solver.",
    "best_net": "Pick what gives this seat the highest net, by the solver.",
}


def rule_list(registry: Registry) -> RenderableType:
    """Every rule and strategy. One that cannot be loaded is shown as broken."""

    def row(name: str, role: Role) -> list[str | Text]:
        try:
            kind = registry.load(name, role)
            options = [f"{option.name}={_default(option)}" for option in options_of(kind.cls)]
        except InputError as error:
            return [name, paragraph(f"Broken: {' '.join(str(error).split())}", "red")]
        if role is STRATEGY:
            return [name, paragraph(f"{summary(kind.cls)} ({_origin(kind)})".strip())]
        details = paragraph(f"{', '.join(options) or 'No options'} ({_origin(kind)})", "dim")
        return [name, Text.assemble(paragraph(summary(kind.cls)), "\n", details)]

    hint = paragraph("`lrc rules NAME` says more. Try one with `lrc run classic --rule NAME`.")
    rules = [row(name, RULE) for name in registry.names()]
    heading = paragraph("Strategies, for rules with a choice: `--set strategies=NAME`", "bold")
    strategies: list[list[str | Text]] = [list(pair) for pair in _BUILT_IN_STRATEGIES.items()]
    strategies += [row(name, STRATEGY) for name in registry.names(STRATEGY)]
    return Group(grid(rules, "<<"), "", heading, grid(strategies, "<<"), "", hint)


def page_of(name: str, registry: Registry) -> RenderableType:
    """The page of the rule of this name, or else of the strategy."""
    if not registry.has(name):
        if registry.has(name, STRATEGY):
            return _page(registry.load(name, STRATEGY))
        if name in _BUILT_IN_STRATEGIES:
            return paragraph(f"{name} is a strategy. {_BUILT_IN_STRATEGIES[name]}")
    return _page(registry.load(name))


def _page(kind: RuleKind) -> RenderableType:
    """One rule's text, options and hooks."""
    parts: list[RenderableType] = [paragraph(f"{kind.name} ({_origin(kind)})", "bold"), ""]
    for passage in inspect.cleandoc(kind.cls.__doc__ or "No description.").split("\n\n"):
        parts += [paragraph(" ".join(passage.split())), ""]
    rows = [(option.name, _default(option), option.type_text) for option in options_of(kind.cls)]
    options = grid(rows, "<<<", ["Option", "Default", "Takes"]) if rows else "It has no options."
    hooks = [hook for hook in HOOKS if hook in hooks_of(kind.cls).values()]
    return Group(*parts, options, "", paragraph(f"Hooks: {', '.join(hooks) or 'none'}."))


def ruleset_list(groups: Mapping[str, Mapping[str, str]]) -> RenderableType:
    width = max(len(name) for rulesets in groups.values() for name in rulesets)
    parts: list[RenderableType] = []
    for heading, rulesets in groups.items():
        rows = ((name.ljust(width), about) for name, about in rulesets.items())
        parts += [paragraph(heading, "bold"), grid(rows, "<<"), ""]
    hint = paragraph("Use one by name: `lrc run NAME`. `lrc check NAME` spells out its rules.")
    return Group(*parts, hint)


def ruleset_report(ruleset: Ruleset) -> RenderableType:
    """A valid ruleset as the numbered rules of the table."""
    heading = [paragraph(f"{ruleset.name} is a valid ruleset.", "bold")]
    if about := description(ruleset):
        heading.append(paragraph(" ".join(about.split())))
    rows = (
        ("" if index else f"{count}.", line)
        for count, rule in enumerate(table_rules(ruleset), start=1)
        for index, line in enumerate(re.split(r"\n(?=- )", rule))  # A defined rule's parts.
    )
    return Group(*heading, "", grid(rows, "><"), "")


def checkup_report(checkup: "Checkup") -> RenderableType:
    rows: list[list[str | Text]] = [
        [
            Text("ok", "green") if check.passed else Text("FAILED", "bold red"),
            f"{check.name}: {check.detail}" if check.detail else check.name,
        ]
        for check in checkup.checks
    ]
    return Group(grid(rows, "<<"), "", paragraph(checkup.speed))


def _default(option: Option) -> str:
    return "(required)" if option.required else option.default_text


def _origin(kind: RuleKind) -> str:
    return f"{kind.package} {kind.version}" if kind.package else str(kind.file)
