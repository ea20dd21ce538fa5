"""The ways to look at a variant. Only the one in sight is worked on."""

from collections.abc import Callable
from typing import Protocol, cast

from nicegui import ui

from lrc_core.web.page.compare import CompareView
from lrc_core.web.page.design import DesignView
from lrc_core.web.page.findings import OddsView, SkillView
from lrc_core.web.page.tab import Dated, Revision, Tab
from lrc_core.web.page.table import TableView
from lrc_core.web.page.widgets import box, text


class View(Protocol):
    def show(self, revision: Revision) -> None:
        """It is in sight, and this is the latest revision with no mistake."""

    def pause(self) -> None:
        """It is out of sight."""

    def forget(self) -> None:
        """Another variant has been opened."""


class RulesView:
    def __init__(self, tab: Tab) -> None:
        self._dated = Dated()

    def show(self, revision: Revision) -> None:
        self._dated.date(revision.number)
        with self._dated.clear(), box("rules", "ol"):
            for rule in revision.reading.rules:
                text("li", rule)

    def pause(self) -> None:
        pass

    def forget(self) -> None:
        self._dated.clear()


_VIEWS: dict[str, Callable[[Tab], View]] = {
    "Odds": OddsView,
    "Compare": CompareView,
    "Play": TableView,
    "Skill": SkillView,
    "Design": DesignView,
    "Rules": RulesView,
}


class Views:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._current: Revision | None = None
        self._views: dict[str, View] = {}
        self._panels: dict[str, ui.element] = {}
        with ui.tabs(on_change=self._turn).classes("views") as self._tabs:
            self._tabs.props("dense no-caps align=left :breakpoint=0")
            for name in _VIEWS:
                ui.tab(name)
        self._waiting = text("p", "There are no figures until the ruleset can be read.", "aside")
        for name, view in _VIEWS.items():
            with box("view").props("role=tabpanel") as self._panels[name]:
                self._views[name] = view(tab)
            self._panels[name].visible = False

    def open(self) -> None:
        self._current = None
        for view in self._views.values():
            view.forget()
        self._tabs.value = self._tab.link.view if self._tab.link.view in _VIEWS else "Odds"
        self._refresh()

    def show(self, revision: Revision) -> None:
        self._current = revision
        self._refresh()

    def download_report(self) -> None:
        self._tabs.value = "Odds"
        cast(OddsView, self._views["Odds"]).download()

    def _turn(self) -> None:
        self._tab.amend(view=self._tabs.value)
        self._tab.client.run_javascript("document.querySelector('.results').scrollTo(0, 0)")
        self._refresh()

    def _refresh(self) -> None:
        self._waiting.visible = self._current is None
        for name, view in self._views.items():
            self._panels[name].visible = in_sight = bool(self._current and name == self._tabs.value)
            if self._current and in_sight:
                view.show(self._current)
            else:
                view.pause()
