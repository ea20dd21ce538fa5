"""A ruleset as a page shows it: rules to print for the players, and the file to download."""

import base64
import re

import attrs
import yaml

from lrc_core.report.text import rules
from lrc_core.ruleset.bundled import TOOLKIT
from lrc_core.ruleset.keys import FORMAT
from lrc_core.ruleset.model import Ruleset, as_saved
from lrc_core.ruleset.rules.kinds import DEFINED


@attrs.frozen
class RuleSheet:
    title: str
    basics: list[str]
    house: list[str]
    file_name: str
    text: str
    needs: list[str]  # The plugin files and packages without which the file will not load.

    @property
    def link(self) -> str:
        return f"data:application/yaml;base64,{base64.b64encode(self.text.encode()).decode()}"


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:60] or "ruleset"


def rule_sheet(title: str, ruleset: Ruleset) -> RuleSheet:
    keys = ruleset.to_dict() | {"description": rules.description(ruleset)}
    origins = as_saved(ruleset)["origins"]
    used = {origin for found in origins.values() for origin in found.values()}
    needs = sorted(used - {TOOLKIT, DEFINED})
    if needs:  # Saved as a result is, so that a bundled rule cannot stand in for one of these.
        keys = {"format": FORMAT, "origins": origins, "ruleset": keys}
    text = yaml.safe_dump(keys, default_flow_style=None, sort_keys=False, allow_unicode=True)
    return RuleSheet(
        title=title,
        basics=rules.basic_rules(ruleset),
        house=list(rules.house_rules(ruleset).values()),
        file_name=f"{file_stem(ruleset.name)}.yaml",
        text=text,
        needs=needs,
    )
