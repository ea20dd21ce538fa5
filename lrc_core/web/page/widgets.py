"""Small parts of the page. Text is always set as text, and never as markup or props."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any, TypeVar

from nicegui import background_tasks, ui
from nicegui.elements.mixins.text_element import TextElement

from lrc_core.engine.errors import LrcError
from lrc_core.report.text.tables import TextTable
from lrc_core.web.jobs.reporting import Status

T = TypeVar("T")


def text(tag: str, words: str = "", classes: str = "") -> TextElement:
    return TextElement(tag=tag, text=words).classes(classes)


def box(classes: str = "", tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def button(
    label: str, action: Callable[..., Any] | str | None = None, icon: str | None = None
) -> ui.button:
    """An `action` that is a string is a handler for the browser to run."""
    made = ui.button(label, icon=icon).props("outline no-caps")
    if isinstance(action, str):
        return made.on("click", js_handler=action)
    return made.on_click(action) if action else made


def main_button(label: str, action: Callable[..., Any]) -> ui.button:
    return button(label, action).props("unelevated", remove="outline")


def icon_button(label: str, action: Callable[..., Any], icon: str) -> ui.button:
    made = ui.button(on_click=action, icon=icon).props("flat dense round")
    made.props.update({"aria-label": label, "title": label})
    return made


def menu(
    label: str, options: dict[Any, str], action: Callable[..., Any], value: object = None
) -> ui.select:
    made = ui.select(options, value=value or next(iter(options)), label=label, on_change=action)
    return made.props("outlined dense")


def table(shown: TextTable) -> None:
    with box(tag="section"):
        text("h3", shown.title)
        with box("scroll").props("tabindex=0"), box(tag="table"):
            for tag, row in (("th", shown.header), *(("td", row) for row in shown.rows)):
                with box(tag="tr"):
                    for column, words in enumerate(row):
                        text(tag, words, "key" if column < shown.keys else "")
        text("p", shown.note, "aside")


class Latest:
    """One task at a time: a newer one cancels the older, and so does closing the tab."""

    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        ui.context.client.on_delete(self.cancel)

    @property
    def running(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self.cancel()
        self._task = background_tasks.create(work)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None


class Errand(Latest):
    """The latest job of a view, with its busy sign, or the reason that it failed."""

    def __init__(self, *, can_stop: bool = False) -> None:
        super().__init__()
        with box("busy idle").props("role=status") as self._sign:
            if can_stop:
                button("Stop", self.cancel)
            box("spinner", "span").props("role=img aria-label=Working")
            self._status = text("span", "", "aside")
        self._failure = text("p", "", "failure").props("role=alert")

    def follow(self, items: AsyncIterator[T | Status], take: Callable[[T], None]) -> None:
        self.start(self._follow(items, take))
        self._status.text = ""
        self._sign.classes(remove="idle")

    def cancel(self) -> None:
        super().cancel()
        self._failure.text = ""
        self._sign.classes("idle")

    async def _follow(self, items: AsyncIterator[T | Status], take: Callable[[T], None]) -> None:
        try:
            async for item in items:
                if isinstance(item, Status):
                    share = "" if item.share is None else f" ({item.share:.0%})"
                    self._status.text = item.stage + share
                else:
                    take(item)
        except LrcError as error:
            self._failure.text = str(error)
        self._sign.classes("idle")
