"""Small parts of the page. Text is always set as text, and never as markup or props."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from nicegui import background_tasks, ui
from nicegui.elements.mixins.text_element import TextElement


def text(tag: str, words: str = "", classes: str = "") -> TextElement:
    return TextElement(tag=tag, text=words).classes(classes)


def box(classes: str = "", tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def button(
    label: str, action: Callable[..., Any] | None = None, icon: str | None = None
) -> ui.button:
    return ui.button(label, on_click=action, icon=icon).props("outline no-caps")


def icon_button(label: str, action: Callable[..., Any], icon: str) -> ui.button:
    made = ui.button(on_click=action, icon=icon).props("flat dense round")
    made.props.update({"aria-label": label, "title": label})
    return made


class Latest:
    """One task at a time: a newer one cancels the older, and so does closing the tab."""

    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        ui.context.client.on_delete(self.cancel)

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self.cancel()
        self._task = background_tasks.create(work)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
