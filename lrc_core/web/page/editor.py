"""The ruleset's text, and under it the ways to make a rule and the help."""

import functools
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import yaml
from nicegui import ui

from lrc_core.analysis.design.phrasebook import DEEDS, OCCASIONS, definition, fits, name_of
from lrc_core.language.words import MOMENTS, WORDS
from lrc_core.ruleset.rules.registry import Registry
from lrc_core.ruleset.schema import json_schema
from lrc_core.web.jobs.controls import NEW_DEFINITION
from lrc_core.web.jobs.editing import DEFINE
from lrc_core.web.page.tab import CodeEditor, Tab
from lrc_core.web.page.widgets import box, button, main_button, menu, text

_LETTERS = (
    "P stands for a player, G for a group, N for a number and M for a memory, which is any name "
    "that the rule sets. Tab indents: to leave the editor, press Esc and then Tab."
)

HelpEntry = tuple[str, str, str]  # A form, its meaning, and any example.


def editor(tab: Tab) -> None:
    text("h2", "The ruleset")
    CodeEditor()
    with box("drawer", "details").props("name=drawer"):
        text("summary", "Make a rule")
        _Builder(tab)
        _examples(tab)
    with box("drawer", "details").props("name=drawer"):
        text("summary", "Help")
        text("p", _LETTERS, "aside")
        for heading, topics in _help().items():
            _topics(heading, topics)


class _Builder:
    """A rule as a sentence of two menus. The second offers only what fits the first."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        with box("builder"):
            occasions = {n: occasion.words for n, occasion in enumerate(OCCASIONS)}
            self._occasion = menu("When", occasions, self._offer_deeds)
            self._deed = ui.select({}, label="then").props("outlined dense")
            main_button("Add this rule", self._add)
        self._offer_deeds()

    def _offer_deeds(self) -> None:
        occasion, chosen = OCCASIONS[self._occasion.value], self._deed.value
        deeds = {n: deed.words for n, deed in enumerate(DEEDS) if fits(occasion, deed)}
        self._deed.set_options(deeds, value=chosen if chosen in deeds else next(iter(deeds)))

    def _add(self) -> None:
        pair = OCCASIONS[self._occasion.value], DEEDS[self._deed.value]
        written = yaml.safe_dump({name_of(*pair): definition(*pair)}, sort_keys=False, width=10**9)
        self._tab.run_method("change", NEW_DEFINITION, written)


def _examples(tab: Tab) -> None:
    text("p", "Or add a whole example, and change it:", "aside")
    with box("buttons"):
        for example in (
            files(__package__).joinpath("examples.yaml").read_text("utf-8").split("---\n")
        ):
            label, _, written = example.removeprefix("# ").partition("\n")
            button(label, tab.calling("change", NEW_DEFINITION, written)).props("dense")


@functools.cache
def _help() -> dict[str, list[HelpEntry]]:
    schema = json_schema(Registry())
    return {
        "Keys of a ruleset": list(_keys(schema)),
        "Keys of a rule, under define": list(
            _keys(schema["properties"][DEFINE]["additionalProperties"])
        ),
        "Moments": [(f"when: {name}", f"{m.said}. {m.note}", "") for name, m in MOMENTS.items()],
        **{name: [(w.form, w.meaning, w.example) for w in words] for name, words in WORDS.items()},
    }


def _keys(schema: dict[str, Any]) -> Iterator[HelpEntry]:
    for key, about in schema["properties"].items():
        yield f"{key}:", about.get("description", ""), ""


def _topics(heading: str, topics: list[HelpEntry]) -> None:
    """They are made when they are first opened, as most visitors open none."""

    def fill() -> None:
        if len(list(section)) == 1:
            with section:
                for form, meaning, example in topics:
                    text("code", form, "form")
                    text("p", meaning.replace("`", ""))
                    if example:
                        text("code", example, "example")

    with box("words", "details").on("toggle", fill, []) as section:
        text("summary", heading)
