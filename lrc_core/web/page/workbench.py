"""One tab: the variant that it holds, and what follows each change to that."""

import asyncio
import functools
import json

import attrs
from nicegui import events, ui

from lrc_core.engine.errors import InputError, LrcError
from lrc_core.report.html.rule_sheet import file_stem
from lrc_core.ruleset.parsing.limits import MOST_BYTES
from lrc_core.web.jobs.editing import Spot
from lrc_core.web.jobs.reading import Mistake, Reading, read
from lrc_core.web.jobs.variant import Variant, uploaded
from lrc_core.web.link import Link
from lrc_core.web.page.controls import Controls
from lrc_core.web.page.editor import Editor
from lrc_core.web.page.gallery import gallery
from lrc_core.web.page.views import Views
from lrc_core.web.page.widgets import Latest, box, button, text
from lrc_core.web.workers import Workers

PAUSE = 0.2  # Seconds after a key, in case another follows.
PANES = {"Controls": "tune", "Ruleset": "code", "Results": "insights"}  # A phone shows one.

# The part of an address after # stays in the browser, and may be long.
_ADDRESS = """
addEventListener("hashchange", () => location.reload());
return location.hash.slice(1);
"""
_COPY = """() => Quasar.copyToClipboard(location.href).then(() => emit())"""


class Workbench:
    @classmethod
    async def open(cls, workers: Workers, plugins: tuple[str, ...], start: Link) -> None:
        ui.colors(primary="#00639b")
        await ui.context.client.connected()
        packed = await ui.run_javascript(_ADDRESS, timeout=60)
        if ui.context.client.is_deleted:  # It was fetched and never shown, or closed at once.
            return
        link = attrs.evolve(start, answers=[])
        try:
            link = Link.unpacked(packed) if packed else link
        except InputError as error:
            ui.notify(str(error), type="negative", timeout=0, close_button="Close")
        cls(workers, plugins, link)

    def __init__(self, workers: Workers, plugins: tuple[str, ...], link: Link) -> None:
        self._workers, self._plugins, self._link = workers, plugins, link
        self._client = ui.context.client
        self._changes: dict[Spot, str | bool] = {}  # From the controls, and not yet in the text.
        self._reading, self._has_controls = Latest(), False
        with box("app") as self._app:
            self._header()
            with box("gallery", "main"):
                gallery(self._start_from)
            with box("bench", "main") as self._bench:
                with box("pane controls", "section"):
                    self._controls = Controls(self._changed)
                self._editor = Editor(self._typed, functools.partial(self._changed, Spot("define")))
                with box("pane results", "section"):
                    self._views = Views(workers, link, self._variant, self._save, self._start_from)
                with ui.tabs(on_change=lambda event: self._show_pane(event.value)) as panes:
                    for name, icon in PANES.items():
                        ui.tab(name, icon=icon)
                panes.props("dense no-caps inline-label").classes("panes").value = "Results"
        self._show_gallery(not link.name)
        if link.name:
            self._editor.set_text(link.text)
            self._reading.start(self._read(0))

    def _header(self) -> None:
        upload = ui.upload(
            auto_upload=True,
            max_file_size=MOST_BYTES,
            on_upload=self._open_file,
            on_rejected=lambda: ui.notify("That file is too big for a ruleset.", type="negative"),
        ).classes("upload")
        with box(tag="header"):
            text("h1", "Left Center Right")
            with box(tag="nav"):
                button("Gallery", lambda: self._show_gallery(True), "apps").classes("at-bench")
                self._back = button("Back", lambda: self._show_gallery(False), "arrow_back")
                button("Open", icon="folder_open").on(
                    "click", js_handler=f"() => runMethod({upload.id}, 'pickFiles', [])"
                )
                button("Download", self._download, "download").classes("at-bench")
                button("Copy link", icon="link").classes("at-bench").on(
                    "click", lambda: ui.notify("The link is copied."), js_handler=_COPY
                )

    def _show_gallery(self, shown: bool) -> None:
        self._app.props["data-shows"] = "gallery" if shown else "bench"
        self._back.visible = shown and bool(self._link.name)

    def _show_pane(self, name: str) -> None:
        self._bench.props["data-pane"] = name

    def _variant(self, name: str, ruleset: str) -> Variant:
        return Variant(name, ruleset, self._plugins)

    def _save(self, how: str = "replace") -> None:
        address = json.dumps(f"#{self._link.packed()}")
        self._client.run_javascript(f"history.{how}State(null, '', {address})")

    def _start_from(self, name: str, ruleset: str) -> None:
        self._link.name, self._link.text, self._link.good_text = name, ruleset, ""
        self._changes.clear()
        self._editor.set_text(ruleset)
        self._show_gallery(False)
        self._save("push")  # So that the browser's Back undoes it.
        self._reading.start(self._read(0))

    async def _open_file(self, event: events.UploadEventArguments) -> None:
        event.sender.run_method("reset")
        job = functools.partial(uploaded, event.file.name, await event.file.read(), self._plugins)
        try:
            variant = await self._workers.answer(job)
        except LrcError as error:
            ui.notify(str(error), type="negative", timeout=0, close_button="Close")
        else:
            self._start_from(variant.name, variant.text)

    def _download(self) -> None:
        ui.download.content(self._link.text, f"{file_stem(self._link.name)}.yaml", "text/yaml")

    def _typed(self, ruleset: str) -> None:
        self._link.text = ruleset
        self._save()
        self._reading.start(self._read(PAUSE))

    def _changed(self, spot: Spot, value: str | bool) -> None:
        self._changes[spot] = value
        self._reading.start(self._read(PAUSE))

    async def _read(self, pause: float) -> None:
        await asyncio.sleep(pause)
        link, changes = self._link, dict(self._changes)
        reading = await self._reading_of(link.text, changes)
        self._changes.clear()
        link.text = reading.text
        self._editor.show(reading)
        self._views.show_mistakes(bool(reading.mistakes))
        if reading.mistakes and link.good_text and not self._has_controls:  # After a reload.
            reading = await self._reading_of(link.good_text, {})
        if not reading.mistakes:
            if reading.text != link.good_text:
                link.good_text, link.answers, link.turn = reading.text, [], 0
            self._has_controls = True
            self._controls.show(reading, except_for=changes)
            self._views.show(reading)
        self._save()

    async def _reading_of(self, ruleset: str, changes: dict[Spot, str | bool]) -> Reading:
        job = functools.partial(read, self._variant(self._link.name, ruleset), changes)
        try:
            return await self._workers.answer(job)
        except LrcError as error:
            return Reading(ruleset, (Mistake(0, str(error)),))
