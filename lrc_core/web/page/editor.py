"""The ruleset's text, with its mistakes, and the language's words at hand."""

from collections.abc import Callable

from nicegui import ui

from lrc_core.language.words import MOMENTS, WORDS
from lrc_core.web.jobs.reading import Reading
from lrc_core.web.page.widgets import box, button, text

_A_RULE = """{0}:
  when: roll_resolved
  if: roll.dot >= 3
  do: move 2 from pot to player
"""


class Editor:
    def __init__(self, typed: Callable[[str], None], define: Callable[[str], None]) -> None:
        self._typed, self._define = typed, define
        self._showing = False
        with box("pane editor", "section"):
            text("h2", "The ruleset")
            self._code = ui.codemirror(
                language="YAML",
                theme="githubLight",
                indent="  ",
                line_wrapping=True,
                on_change=self._changed,
            )
            text("p", "Tab indents. To leave the editor, press Esc and then Tab.", "aside keys")
            button("Add a rule of your own", self._add_rule, "add")
            _language()
        self._notes = box("notes").props("role=alert")

    def set_text(self, ruleset: str) -> None:
        self._showing = True
        self._code.value = ruleset
        self._showing = False

    def show(self, reading: Reading) -> None:
        self.set_text(reading.text)
        last = reading.text.count("\n") + 1
        causes = {min(line, last): cause for line, cause in reversed(reading.mistakes) if line}
        if causes or self._code.decorations:
            self._code.decorations = [{"kind": "line", "line": n, "class": "wrong"} for n in causes]
            self._code.line_tooltips = causes
        with self._notes.clear():
            for line, cause in reading.mistakes:
                first, _, pointer = cause.partition("\n")
                with box("mistake"):
                    text("p", f"Line {line}: {first}" if line else first)
                    if pointer:
                        text("pre", pointer)
            for warning in reading.warnings:
                text("p", f"Warning: {warning}", "warning")

    def _changed(self) -> None:
        if not self._showing:
            self._typed(self._code.value)

    def _add_rule(self) -> None:
        names = (f"my_rule_{n}" if n > 1 else "my_rule" for n in range(1, 10**6))
        self._define(_A_RULE.format(next(n for n in names if f"{n}:" not in self._code.value)))


def _language() -> None:
    text("h2", "Words for your own rules")
    text(
        "p",
        "Under define, a rule has a name, then when (a moment), perhaps if (a condition) and each "
        "(a group), and do (an action, or a list). P stands for a player, G for a group, N for a "
        "number and M for a memory, which is any name that the rule sets.",
        "aside",
    )
    moments = [(f"when: {name}", f"{m.said}. {m.note}", "") for name, m in MOMENTS.items()]
    for heading, words in {"Moments": moments, **WORDS}.items():
        with box("words", "details"):
            text("summary", heading)
            for form, meaning, example in words:
                text("code", form, "form")
                text("p", meaning.replace("`", ""))
                if example:
                    text("code", example, "example")
