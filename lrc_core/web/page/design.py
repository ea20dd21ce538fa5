"""A brief, and the designs that a search finds for it."""

import functools

from nicegui import ui

from lrc_core.web.jobs.brief import FIELDS, Field, filled_in
from lrc_core.web.jobs.designing import Shortlist, search
from lrc_core.web.jobs.sketch import Sketch
from lrc_core.web.page.tab import Dated, Revision, Tab
from lrc_core.web.page.widgets import Errand, box, button, main_button, menu, table, text
from lrc_core.web.workers import LONG

_ABOUT = "Say what you want of the game. The search changes its numbers, and may add a rule or two."


class DesignView:
    """A search takes minutes, so it and its designs outlast a change of view or of variant."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._revision: Revision | None = None
        self._asked: tuple[str, dict[str, str]] | None = None
        text("p", _ABOUT, "aside")
        with box("brief"):
            self._fields = {name: self._field(name, field) for name, field in FIELDS.items()}
        with box("buttons"):
            with Dated().classes("unmarked") as self._searching:
                main_button("Search", self._search)
            self._work = Errand(can_stop=True)
        self._found = Dated(usable=True)

    def show(self, revision: Revision) -> None:
        self._revision = revision
        self._searching.date(revision.number)
        is_current = self._asked == (revision.reading.content, self._brief())
        self._found.date(revision.number if is_current else 0)

    def pause(self) -> None:
        pass

    def forget(self) -> None:
        self._revision = None
        for name, value in filled_in(self._tab.link.brief).items():
            self._fields[name].value = value

    def _field(self, name: str, field: Field) -> ui.select | ui.input:
        if field.choices:
            return menu(name, dict(field.choices), self._amend, field.default)
        made = ui.input(name, placeholder=field.example, value=field.default, on_change=self._amend)
        return made.props("outlined dense stack-label")

    def _brief(self) -> dict[str, str]:
        return {name: field.value or "" for name, field in self._fields.items()}

    def _amend(self) -> None:
        self._tab.amend(brief=self._brief())
        if self._revision:
            self.show(self._revision)

    def _search(self) -> None:
        if revision := self._revision:
            self._asked = revision.reading.content, self._brief()
            self._found.clear()
            job = functools.partial(search, revision.sketch, self._brief())
            self._work.follow(self._tab.workers.stream(job, LONG), self._take)
            self.show(revision)

    def _take(self, found: Shortlist) -> None:
        with self._found.clear():
            with box("verdict"):
                text("p", found.verdict)
            text("p", found.method, "aside")
            for warning in found.warnings:
                text("p", f"Warning: {warning}", "warning")
            for one in found.proposals:
                with box("proposal", "section"):
                    with box("method"):
                        text("h3", one.heading)
                        start = functools.partial(self._open, one.sketch)
                        button("Open in the editor", start, "edit").props("dense")
                    with box(tag="ul"):
                        for change in one.changes:
                            text("li", change)
                    table(one.figures)

    def _open(self, sketch: Sketch) -> None:
        self._tab.start(sketch, is_own=True, view="Odds")
