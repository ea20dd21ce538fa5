"""The visitor's recent variants and the bundled rulesets, to start from."""

import functools

from lrc_core.ruleset.bundled import bundled_rulesets, described_by_group
from lrc_core.web.page.tab import Recent, Tab
from lrc_core.web.page.widgets import box, text

_described = functools.cache(described_by_group)


def gallery(tab: Tab) -> None:
    def start_from(name: str) -> None:
        tab.start(tab.sketch(name, bundled_rulesets()[name].read_text("utf-8")))

    text("h2", "Start from a game", "lead")
    text("p", "Change one thing, and see whether it is fair and how long it lasts.", "aside")
    Recent()
    for heading, rulesets in _described().items():
        text("h3", heading)
        with box("cards"):
            for name, about in rulesets.items():
                with box("card", "button").on("click", functools.partial(start_from, name), []):
                    text("b", name.replace("_", " ").capitalize())
                    text("span", about)
