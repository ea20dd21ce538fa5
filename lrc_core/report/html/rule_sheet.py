"""A ruleset as a page shows it: rules to print for the players, and the file to download."""

import base64
import re

import attrs
import yaml

from lrc_core.analysis.variants.by_players import by_players, top_level
from lrc_core.report.text import rules
from lrc_core.ruleset.bundled import TOOLKIT
from lrc_core.ruleset.keys import FORMAT
from lrc_core.ruleset.model import Ruleset, as_saved, table_of
from lrc_core.ruleset.rules.kinds import DEFINED
from lrc_core.ruleset.sizes import by_size, sizes_text


@attrs.frozen
class RuleSheet:
    title: str
    basics: list[str]
    house: list[str]
    by_size: dict[str, str]  # What differs, for each size of table.
    file_name: str
    text: str
    needs: list[str]  # The plugin files and packages without which the file will not load.

    @property
    def link(self) -> str:
        return f"data:application/yaml;base64,{base64.b64encode(self.text.encode()).decode()}"


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name).strip("-")[:60] or "ruleset"


def rule_sheet(title: str, ruleset: Ruleset) -> RuleSheet:
    sized = by_size(ruleset)
    keys = top_level(ruleset, sized.values()) | {"description": rules.description(ruleset)}
    if sized:
        limits = {one.to_dict()["max_turns"] for one in sized.values()}
        varied = ["max_turns"] if len(limits) > 1 else []
        changes = (by_players(ruleset, [one], varied).popitem()[1] for one in sized.values())
        keys["by_players"] = dict(zip(map(sizes_text, sized), changes, strict=True))
    origins = as_saved(ruleset)["origins"]
    for one in sized.values():
        origins = {key: origins[key] | more for key, more in as_saved(one)["origins"].items()}
    used = {origin for found in origins.values() for origin in found.values()}
    needs = sorted(used - {TOOLKIT, DEFINED})
    if needs:  # Saved as a result is, so that a bundled rule cannot stand in for one of these.
        keys = {"format": FORMAT, "origins": origins, "ruleset": keys}
    text = yaml.safe_dump(keys, default_flow_style=None, sort_keys=False, allow_unicode=True)
    return RuleSheet(
        title=title,
        basics=rules.basic_rules(ruleset),
        house=list(rules.house_rules(ruleset).values()),
        by_size=_set_ups(sized),
        file_name=f"{file_stem(ruleset.name)}.yaml",
        text=text,
        needs=needs,
    )


def _set_ups(sized: dict[range, Ruleset]) -> dict[str, str]:
    """Each size's opening, and the other sentences that are not the same for all."""
    said = {
        sizes: [*rules.basic_rules(one)[1:-1], *rules.house_rules(one).values()]
        for sizes, one in sized.items()
    }
    set_ups = {}
    for sizes, one in sized.items():
        own = [text for text in said[sizes] if any(text not in other for other in said.values())]
        heading = re.sub(r"\.\.$", " or more", sizes_text(sizes)).replace("..", " to ")
        table = table_of(one)
        set_ups[f"{heading} players"] = " ".join([rules.opening(table, table.first), *own])
    return set_ups
