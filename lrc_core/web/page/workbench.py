"""One tab: its layout, and what follows each revision of its variant."""

import asyncio
import functools
from typing import Any

import attrs
from nicegui import ui

from lrc_core.engine.errors import InputError, LrcError
from lrc_core.web.jobs.reading import ControlChanges, Note, Reading, read
from lrc_core.web.link import Link
from lrc_core.web.page.editor import editor
from lrc_core.web.page.gallery import gallery
from lrc_core.web.page.header import header
from lrc_core.web.page.tab import Controls, Notes, Revision, Tab
from lrc_core.web.page.views import Views
from lrc_core.web.page.widgets import Latest, box
from lrc_core.web.workers import Workers

PAUSE = 0.2  # Seconds after a key, in case another follows.
PANES = {"Controls": "tune", "Ruleset": "code", "Results": "insights"}  # A phone shows one.


class Workbench:
    def __init__(
        self, workers: Workers, plugins: tuple[str, ...], start: Link, elsewhere: str
    ) -> None:
        """`start` is for a visitor with no link. `elsewhere` is our address on the network."""
        ui.colors(primary="#00639b")
        self._start, self._reading = start, Latest()
        self._good: Reading | None = None  # This variant's latest with no mistake.
        with Tab(workers, plugins, elsewhere) as self._tab:
            header(self._tab, lambda: self._views.download_report())
            with box("gallery", "main"):
                gallery(self._tab)
            with box("bench", "main") as bench:
                Controls().classes("pane controls")
                with box("pane editor", "section"):
                    editor(self._tab)
                Notes()
                with box("pane results", "section"):
                    self._views = Views(self._tab)
                _pane_tabs(bench)
        self._tab.hear("arrive", self._arrive)
        self._tab.hear("revise", self._revise)

    def _arrive(self, revision: int, packed: str) -> None:
        link = self._start
        try:
            link = Link.unpacked(packed) if packed else link
        except InputError as error:
            self._tab.complain(str(error))
        self._tab.run_method("unpack", revision, attrs.asdict(link))

    def _revise(
        self, revision: int, opening: int, held: dict[str, Any], changes: ControlChanges
    ) -> None:
        tab, link = self._tab, Link(**held)
        if revision < tab.revision:  # Those that waited for the connection may come in any order.
            return
        tab.revision, pause = revision, PAUSE
        if opening == tab.opening:
            tab.link = attrs.evolve(tab.link, name=link.name, text=link.text)
        else:
            tab.opening, tab.link, self._good, pause = opening, link, None, 0
            self._views.open()
        self._reading.cancel()
        if link.name:
            self._reading.start(self._read(revision, changes, pause))

    async def _read(self, revision: int, changes: ControlChanges, pause: float) -> None:
        await asyncio.sleep(pause)
        tab, link = self._tab, self._tab.link
        reading = await self._reading_of(link.text, changes)
        text = link.text if reading.text is None else reading.text
        good, answer = reading, attrs.asdict(reading) | {"mistaken": not reading.controls}
        if not reading.controls and link.good_text and not self._good:  # After a reload.
            good, text = await self._reading_of(link.good_text, ()), link.good_text
            answer["controls"] = good.controls
        tab.run_method("settle", revision, answer | {"name": reading.name or link.name})
        if good.controls:
            self._keep(good, text)
            number = revision if good is reading else 0
            self._views.show(Revision(number, tab.sketch(good.name, text), good))

    def _keep(self, good: Reading, text: str) -> None:
        """A game in progress goes on for as long as its rules stand."""
        tab = self._tab
        if good.game != self._good.game if self._good else tab.link.good_text not in ("", text):
            tab.amend(answers=[], turn=0)
        self._good = good
        tab.amend(good_text=text)

    async def _reading_of(self, text: str, changes: ControlChanges) -> Reading:
        link = self._tab.link
        job = functools.partial(read, self._tab.sketch(link.name, text), changes, link.good_text)
        try:
            return await self._tab.workers.answer(job)
        except LrcError as error:
            return Reading(None, (Note("mistake", str(error)),))


def _pane_tabs(bench: ui.element) -> None:
    with ui.tabs(on_change=lambda event: bench.props.update({"data-pane": event.value})) as panes:
        for name, icon in PANES.items():
            ui.tab(name, icon=icon)
    panes.props("dense no-caps inline-label").classes("panes").value = "Results"
