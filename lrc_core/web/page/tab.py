"""The server's side of a tab's state, which `tab.js` holds, and the elements that show that."""

import json
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

import attrs
from nicegui import ui
from nicegui.elements import codemirror  # noqa: F401 (It serves the library that code.js imports.)

from lrc_core.web.jobs.reading import Reading
from lrc_core.web.jobs.reporting import Status
from lrc_core.web.jobs.sketch import Sketch
from lrc_core.web.jobs.tips import Tips
from lrc_core.web.link import Link
from lrc_core.web.workers import JobCall, Lane, Workers

K = TypeVar("K")
V = TypeVar("V")


class Revision(NamedTuple):
    """The variant at one moment, which had no mistake."""

    number: int
    sketch: Sketch
    reading: Reading


class Tab(ui.element, component="tab.js"):
    """`link` is a copy of the browser's, whose name and text are never the server's to change."""

    def __init__(self, workers: Workers, plugins: tuple[str, ...], elsewhere: str) -> None:
        super().__init__()
        self.props["elsewhere"] = elsewhere
        self.workers, self.plugins = workers, plugins
        self.link, self.revision, self.opening = Link(), 0, 0
        self.tips: dict[str, Tips] = {}  # The latest that were learnt, by their reading's `game`.

    async def once(
        self, kept: dict[K, V], key: K, job: JobCall[V], lane: Lane
    ) -> AsyncIterator[Status]:
        """Unless `kept` has the key, run the job, whose answer replaces all else there."""
        if key not in kept:
            async for item in self.workers.stream(job, lane):
                if isinstance(item, Status):
                    yield item
                else:
                    kept.clear()
                    kept[key] = item

    def sketch(self, name: str, text: str) -> Sketch:
        return Sketch(name, text, self.plugins)

    def amend(self, **fields: Any) -> None:
        self.link = attrs.evolve(self.link, **fields)
        self.run_method("amend", self.opening, fields)

    def start(self, sketch: Sketch, *, is_own: bool = False, **fields: Any) -> None:
        """Open another variant. One of the visitor's own joins their recent ones."""
        self.run_method("start", {"name": sketch.name, "text": sketch.text, **fields}, is_own)

    def calling(self, method: str, *arguments: object) -> str:
        """A handler that the browser runs by itself, at once and even with no server."""
        return f"() => runMethod({self.id}, '{method}', {json.dumps(arguments)})"

    def hear(self, event: str, handler: Callable[..., Awaitable[None] | None]) -> None:
        """Call `handler` with the event's arguments."""
        self.on(event, lambda heard: handler(*heard.args))

    def complain(self, words: str) -> None:
        with self:
            ui.notify(words, type="negative", timeout=0, close_button="Close", multi_line=True)


class Dated(ui.element, component="dated.js"):
    """Out of date unless it has the tab's revision. If `usable`, its buttons work even then."""

    def __init__(self, *, usable: bool = False) -> None:
        super().__init__()
        self.props["usable"] = usable

    def date(self, revision: int) -> None:
        self.props["revision"] = revision


class NameEntry(ui.element, component="entry.js"):
    """The variant's name. `Controls` is made of the same component."""

    def __init__(self) -> None:
        super().__init__()
        self.props.update(plain=True, field={"id": "/name", "label": "The variant's name"})


class Controls(ui.element, component="controls.js"):
    """The table's and the house rules'."""


class CodeEditor(ui.element, component="code.js"):
    """The ruleset's text."""


class Notes(ui.element, component="notes.js"):
    """Its mistakes and warnings."""


class Recent(ui.element, component="recent.js"):
    """The variants that the browser has kept."""
