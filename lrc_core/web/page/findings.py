"""A report, redrawn as its figures narrow."""

import functools

from nicegui import ui

from lrc_core.engine.errors import LrcError
from lrc_core.report.html.rule_sheet import file_stem
from lrc_core.report.text.tables import TextTable
from lrc_core.web.jobs.findings import Findings, Picture, by_stages, report
from lrc_core.web.jobs.studies import Study
from lrc_core.web.jobs.variant import Variant
from lrc_core.web.page.widgets import Latest, box, button, text
from lrc_core.web.workers import Workers


class FindingsView:
    def __init__(self, workers: Workers, study: Study) -> None:
        self._workers, self._study = workers, study
        self._shown: tuple[list[Variant], Findings] | None = None
        self._finished: list[Variant] = []
        self._downloading = Latest()
        self._failure = text("p", "", "failure").props("role=alert")
        with box("report") as self._report:
            self._words = box().props("aria-live=polite")
            with box("method"):
                self._method = text("span", "", "aside")
                self._busy = ui.spinner(size="1rem").props('aria-label="Working"')
                self._download = button("Download the report", self._start_download, "download")
            self._charts = box("charts")
            self._tables = box("tables")
        self._download.props("dense flat", remove="outline").visible = False

    async def show(self, variants: list[Variant]) -> None:
        """The older figures stay, dimmed, until there are newer."""
        if variants == self._finished:
            return
        self._finished, self._failure.text, self._busy.visible = [], "", True
        for part in (self._words, self._method, self._tables, *self._charts):
            part.classes("stale")
        job = functools.partial(by_stages, self._study, variants)
        try:
            async for found in self._workers.stream(job):
                if isinstance(found, Findings):
                    self._shown = variants, found
                    self._say(found)
                else:
                    self._draw(found)
        except LrcError as error:
            self._failure.text = str(error)
        self._finished, self._busy.visible = variants, False

    def _say(self, found: Findings) -> None:
        for part in (self._words, self._method, self._tables):
            part.classes(remove="stale")
        self._method.text, self._download.visible = found.method, True
        with self._words.clear():
            with box("verdict"):
                for paragraph in found.paragraphs:
                    text("p", paragraph)
            for warning in found.warnings:
                text("p", f"Warning: {warning}", "warning")
        with self._tables.clear():
            for table in found.tables:
                _table(table)
        if found.charts is not None:
            for figure in list(self._charts)[found.charts :]:
                figure.delete()

    def _draw(self, picture: Picture) -> None:
        with self._charts:
            figures = list(self._charts)
            figure = figures[picture.place] if picture.place < len(figures) else box(tag="figure")
        with figure.clear().classes(remove="stale"):
            text("h3", picture.title)
            image = box(tag="img").style(f"aspect-ratio: {picture.shape}")
            image.props.update(src=picture.source, alt=picture.title)
            text("figcaption", picture.caption, "aside")

    def _start_download(self) -> None:
        if self._shown:
            self._downloading.start(self._send_report(*self._shown))

    async def _send_report(self, variants: list[Variant], found: Findings) -> None:
        self._download.props("loading")
        try:
            job = functools.partial(report, self._study, variants, found.request)
            page = await self._workers.answer(job)
            with self._report:
                ui.download.content(page, f"{file_stem(variants[-1].name)}.html", "text/html")
        except LrcError as error:
            self._failure.text = str(error)
        self._download.props(remove="loading")


def _table(table: TextTable) -> None:
    columns = [
        {"name": n, "field": n, "label": label, "align": "left" if int(n) < table.keys else "right"}
        for n, label in zip(map(str, range(len(table.header))), table.header, strict=True)
    ]
    rows = [
        {"id": id_} | {str(n): x for n, x in enumerate(row)} for id_, row in enumerate(table.rows)
    ]
    with box(tag="section"):
        text("h3", table.title)
        ui.table(columns=columns, rows=rows).props("flat dense")
        text("p", table.note, "aside")
