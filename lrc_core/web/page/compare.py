"""The current variant against one that the visitor has pinned."""

import functools
from collections.abc import AsyncIterator

from lrc_core.web.jobs import findings
from lrc_core.web.jobs.findings import Contrast
from lrc_core.web.jobs.sketch import Sketch
from lrc_core.web.page.findings import FindingsView
from lrc_core.web.page.tab import Dated, Revision, Tab
from lrc_core.web.page.widgets import box, button, text
from lrc_core.web.workers import FIGURES, LONG

_UNPINNED = "Pin a variant, and then change it, to see which differences are real."
_UNCHANGED = "This variant is pinned. Now change something, or pick another from the gallery."


class CompareView(FindingsView):
    def __init__(self, tab: Tab) -> None:
        self._current: Revision | None = None
        with box("buttons"):
            with Dated().classes("unmarked") as self._pinning:
                button("Pin this variant", self._pin, "push_pin")
            self._restore = button("Go back to the pinned one", self._go_back, "undo")
        self._advice = text("p", "", "aside")
        self._contrast = Dated().classes("unmarked")
        super().__init__(tab)

    def show(self, revision: Revision) -> None:
        link, self._current = self._tab.link, revision
        self._pinning.date(revision.number)
        pinned = self._tab.sketch(link.pinned_name, link.pinned_text)
        self._restore.visible = differs = bool(pinned.name) and pinned != revision.sketch
        self._advice.text = "" if differs else _UNCHANGED if pinned.name else _UNPINNED
        if not differs:
            self.forget()
            return
        subject = pinned, revision.reading.content, link.compared_at
        if subject == self._asked:
            self._contrast.date(revision.number)
        else:
            self._contrast.clear()
        self._study(revision, subject, self._compare(pinned, revision.sketch, link.compared_at))

    def forget(self) -> None:
        super().forget()
        self._contrast.clear()

    async def _compare(self, pinned: Sketch, sketch: Sketch, players: int) -> AsyncIterator[object]:
        workers = self._tab.workers
        contrast = await workers.answer(functools.partial(findings.contrast, pinned, sketch))
        self._tell(contrast)
        job = functools.partial(findings.comparison, pinned, sketch, players)
        async for found in workers.stream(job, LONG if contrast.is_slow else FIGURES):
            yield found

    def _tell(self, found: Contrast) -> None:
        self._contrast.date(self._revision)
        name, size = self._tab.link.pinned_name, self._tab.link.compared_at
        with self._contrast.clear(), box("effects"):
            changes = " ".join(found.changes) or "Nothing changes that affects play."
            text("p", f"From the pinned variant, {name}, to this one: {changes}")
            sizes = {n: f"Compare both at {n:,} players" for n in found.tables if n != size}
            if size:
                text("p", f"Below, both are played by {size:,} players.")
                sizes[0] = "Give each its own table"
            elif len(sizes) > 1:
                text("p", "The tables differ in size, which alone changes most figures.")
            if size or len(sizes) > 1:
                with box("buttons"):
                    for players, label in sizes.items():
                        button(label, functools.partial(self._amend, compared_at=players))

    def _pin(self) -> None:
        if self._current:
            sketch = self._current.sketch
            self._amend(pinned_name=sketch.name, pinned_text=sketch.text, compared_at=0)

    def _amend(self, **fields: object) -> None:
        """The variant stays, so its revision does not say that the figures are another's."""
        self._tab.amend(**fields)
        self.forget()
        if self._current:
            self.show(self._current)

    def _go_back(self) -> None:
        link = self._tab.link
        self._tab.start(self._tab.sketch(link.pinned_name, link.pinned_text))
