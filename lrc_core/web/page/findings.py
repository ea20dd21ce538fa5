"""A report, redrawn as its figures narrow."""

import functools
from collections.abc import AsyncIterator, Hashable
from typing import Any

from lrc_core.engine.errors import LrcError
from lrc_core.web.jobs import findings
from lrc_core.web.jobs.controls import NEW_DEFINITION
from lrc_core.web.jobs.findings import FIRST_CHARTS, Findings, Offer, Picture
from lrc_core.web.page.tab import Dated, Revision, Tab
from lrc_core.web.page.widgets import Errand, Latest, box, button, table, text
from lrc_core.web.workers import FIGURES, LONG


class FindingsView:
    """A subject is whatever decides the figures. Revisions that share one share its figures."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._revision = 0
        self._asked: Hashable = None  # The subject that is being worked on, or has been.
        self._shown: Hashable = None
        self._found: Findings | None = None
        self._wants_report = False
        self._work, self._downloading = Errand(), Latest()
        with Dated() as self._report:
            self._words = box().props("aria-live=polite")
            with box("method"):
                self._method = text("span", "", "aside")
                self._download = button("Download the report", self.download, "download")
                self._download.props("dense flat", remove="outline")
            self._charts = box("charts")
            with box("rest", "details"):
                text("summary", "All the figures")
                self._later_charts = box("charts")
                self._tables = box("tables")
        self._report.visible = False

    def pause(self) -> None:
        self._wants_report = False
        if self._work.running:
            self._work.cancel()
            self._asked = None

    def forget(self) -> None:
        self._work.cancel()
        self._asked = self._shown = self._found = None
        self._report.visible = self._wants_report = False

    def download(self) -> None:
        """As soon as there are figures for the revision in hand."""
        self._wants_report = self._found is None or self._shown != self._asked
        if self._found and not self._wants_report:
            self._downloading.start(self._send_report(self._revision, self._found))

    def _study(self, revision: Revision, subject: Hashable, study: AsyncIterator[Any]) -> None:
        """The `study` is begun only if the subject is new."""
        self._revision = revision.number
        if subject == self._shown:
            self._report.date(revision.number)
        if subject != self._asked:
            self._asked = subject
            self._work.follow(study, self._take)

    def _take(self, found: Findings | Picture) -> None:
        if isinstance(found, Picture):
            self._draw(found)
            return
        for gallery, kept in ((self._charts, found.charts), (self._later_charts, 0)):
            for figure in list(gallery)[kept if self._shown == self._asked else 0 :]:
                figure.delete()
        self._shown, self._found = self._asked, found
        self._report.date(self._revision)
        self._say(found)
        if self._wants_report:
            self.download()

    def _say(self, found: Findings) -> None:
        self._method.text, self._report.visible = found.method, True
        with self._words.clear():
            with box("effects"):
                self._lead(found)
            with box("verdict"):
                for paragraph in found.paragraphs:
                    text("p", paragraph)
            for warning in found.warnings:
                text("p", f"Warning: {warning}", "warning")
        with self._tables.clear():
            for one in found.tables:
                table(one)

    def _lead(self, found: Findings) -> None:
        for paragraph in found.lead:
            text("p", paragraph)

    def _draw(self, picture: Picture) -> None:
        drawn = list(self._charts)
        with self._charts if picture.number < FIRST_CHARTS else self._later_charts:
            figure = drawn[picture.number] if picture.number < len(drawn) else box(tag="figure")
        with figure.clear():
            text("h3", picture.title)
            image = box(tag="img").style(f"aspect-ratio: {picture.shape}")
            image.props.update(src=picture.source, alt=picture.title)
            text("figcaption", picture.caption, "aside")

    async def _send_report(self, revision: int, found: Findings) -> None:
        self._download.props("loading")
        try:
            job = functools.partial(findings.report, found.kept)
            page = await self._tab.workers.answer(job, FIGURES)
            self._tab.run_method("deliver", revision, page, "html")
        except LrcError as error:
            self._tab.complain(str(error))
        self._download.props(remove="loading")


class OddsView(FindingsView):
    def show(self, revision: Revision) -> None:
        """The figures that these replace are those from before the last change."""
        job = functools.partial(findings.odds, revision.sketch, self._found and self._found.kept)
        lane = LONG if revision.reading.is_slow else FIGURES
        self._study(revision, revision.reading.content, self._tab.workers.stream(job, lane))


class SkillView(FindingsView):
    _to_define = ""

    def show(self, revision: Revision) -> None:
        self._study(revision, revision.reading.content, self._learn(revision))

    async def _learn(self, revision: Revision) -> AsyncIterator[object]:
        job = functools.partial(findings.skill, revision.sketch)
        async for found in self._tab.workers.stream(job, LONG):
            if isinstance(found, Offer):
                self._tab.tips = {revision.reading.game: found.tips}
                self._to_define = found.to_define
            else:
                yield found

    def _lead(self, found: Findings) -> None:
        super()._lead(found)
        if self._to_define:
            with box("buttons"):
                add = self._tab.calling("change", NEW_DEFINITION, self._to_define)
                button("Add the tips to the ruleset", add)
                text("span", "You can then edit them, and seat them under Strategies.", "aside")
