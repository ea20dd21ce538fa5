"""The commands that list and validate: `rules`, `rulesets`, `check` and `schema`."""

from typing import Annotated

import attrs
import typer

from lrc_core.analysis.request import Request
from lrc_core.cli import options as opt
from lrc_core.cli.console import aside, progress_bar, show, show_json, warn
from lrc_core.cli.variant import Changes, Variant
from lrc_core.engine.errors import LrcError
from lrc_core.ruleset.bundled import described_by_group


def rules(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="One rule to explain.")] = None,
    plugins: opt.Plugins = None,
) -> None:
    """List the house rules and strategies, or explain one."""
    from lrc_core.report.terminal import catalogue
    from lrc_core.ruleset.rules.registry import Registry

    registry = Registry(plugins or ())
    show(catalogue.rule_list(registry) if name is None else catalogue.page_of(name, registry))


def rulesets() -> None:
    """List the bundled rulesets."""
    from lrc_core.report.terminal import catalogue

    show(catalogue.ruleset_list(described_by_group()))


@opt.grouped()
def check(
    source: opt.Source,
    changes: Changes,
    max_memory: opt.MaxMemory = None,
    as_json: opt.Json = False,
) -> None:
    """Validate a ruleset, spell out its rules, and test them."""
    from lrc_core.report.terminal import catalogue
    from lrc_core.report.text.rules import table_rules
    from lrc_core.report.text.words import listing

    variant = Variant(source, changes)
    ruleset = variant.load()
    with variant.replayable():
        if not as_json:
            show(catalogue.ruleset_report(ruleset))
        from lrc_core.analysis.checks.contracts import check_contracts  # A mistake need not wait.
        from lrc_core.analysis.checks.interplay import check_interplay
        from lrc_core.analysis.prepare import make_ready

        with progress_bar() as progress:
            ready = make_ready(ruleset, Request(max_memory=max_memory, progress=progress))
            checkup = check_contracts(ready, progress=progress)
            interplay = check_interplay(ready)
        if as_json:
            about = {"ruleset": ruleset.to_dict(), "table_rules": table_rules(ruleset)}
            show_json(about | attrs.asdict(checkup) | attrs.asdict(interplay))
        else:
            show(catalogue.checkup_report(checkup))
            for one, other in interplay.order_matters:
                show(f"Order matters: the game plays differently with {other} before {one}.")
        warn(interplay.warnings)
    if failed := [check.name for check in checkup.checks if not check.passed]:
        raise LrcError(f"{ruleset.name} failed these checks: {listing(failed)}")


def schema(plugins: opt.Plugins = None) -> None:
    """Print a JSON Schema of ruleset files, for editors."""
    from lrc_core.ruleset.rules.registry import Registry
    from lrc_core.ruleset.schema import json_schema

    with aside():
        found = json_schema(Registry(plugins or ()))
    show_json(found)
