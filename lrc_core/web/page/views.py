"""The ways to look at a variant. Only the one in sight is worked on."""

from collections.abc import Callable

from nicegui import ui

from lrc_core.web.jobs import studies
from lrc_core.web.jobs.reading import Reading
from lrc_core.web.jobs.variant import Variant
from lrc_core.web.link import Link
from lrc_core.web.page.findings import FindingsView
from lrc_core.web.page.table import TableView
from lrc_core.web.page.widgets import Latest, box, button, text
from lrc_core.web.workers import Workers

NAMES = ("Odds", "Compare", "Play", "Skill", "Rules")
_STARTING = "Starting the engine. The first time, it must compile, which can take a minute."
_UNPINNED = "Pin a variant, and then change it, to see which differences are real."
_MISTAKEN = "The ruleset has a mistake. This is for its last good version."


class Views:
    def __init__(
        self,
        workers: Workers,
        link: Link,
        variant: Callable[[str, str], Variant],
        save: Callable[[], None],
        start_from: Callable[[str, str], None],
    ) -> None:
        self._link, self._variant, self._save = link, variant, save
        self._work = Latest()
        self._current: Variant | None = None
        link.view = link.view if link.view in NAMES else NAMES[0]
        with (
            ui.tabs().props("dense no-caps align=left :breakpoint=0").classes("views") as self._tabs
        ):
            for name in NAMES:
                ui.tab(name)
        self._notice = text("p", "" if workers.warm else _STARTING, "warning").props("role=status")
        self._panels = {name: box("view").props("role=tabpanel") for name in NAMES}
        with self._panels["Odds"]:
            self._odds = FindingsView(workers, studies.ODDS)
        with self._panels["Compare"]:
            with box("buttons"):
                button("Pin this variant", self._pin, "push_pin")
                self._restore = button(
                    "Go back to the pinned one",
                    lambda: start_from(link.pinned_name, link.pinned_text),
                    "undo",
                )
            self._pinned = text("p", "", "aside")
            with box() as self._compared:
                self._comparison = FindingsView(workers, studies.COMPARISON)
        with self._panels["Play"]:
            self._table = TableView(workers, link, save)
        with self._panels["Skill"]:
            self._skill = FindingsView(workers, studies.SKILL)
        with self._panels["Rules"]:
            self._rules = box("rules", "ol")
        self._tabs.value = link.view
        self._tabs.on_value_change(self._turn_to)
        self._refresh()

    def show(self, reading: Reading) -> None:
        self._current = self._variant(self._link.name, reading.text)
        with self._rules.clear():
            for rule in reading.rules:
                text("li", rule)
        self._refresh()

    def show_mistakes(self, any_found: bool) -> None:
        self._notice.text = (
            _MISTAKEN if any_found and (self._current or self._link.good_text) else ""
        )

    def _turn_to(self) -> None:
        self._link.view = str(self._tabs.value)
        ui.run_javascript("document.querySelector('.results').scrollTo(0, 0)")
        self._save()
        self._refresh()

    def _pin(self) -> None:
        if self._current:
            self._link.pinned_name, self._link.pinned_text = self._current.name, self._current.text
            self._save()
            self._refresh()

    def _refresh(self) -> None:
        link, current = self._link, self._current
        for name, panel in self._panels.items():
            panel.visible = name == link.view
        pinned = self._variant(link.pinned_name, link.pinned_text)
        differs = bool(pinned.name) and current not in (None, pinned)
        self._compared.visible = self._restore.visible = differs
        advice = "" if differs else " Now change something, or pick another game from the gallery."
        self._pinned.text = f"Pinned: {pinned.name}.{advice}" if pinned.name else _UNPINNED
        self._work.cancel()
        self._table.pause()
        if current is None:
            return
        match link.view:
            case "Odds":
                self._work.start(self._odds.show([current]))
            case "Compare" if differs:
                self._work.start(self._comparison.show([pinned, current]))
            case "Play":
                self._table.show(current)
            case "Skill":
                self._work.start(self._skill.show([current]))
