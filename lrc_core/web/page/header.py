"""The variant's name, and the ways in and out: the gallery, a file and a link."""

import functools
from collections.abc import Callable

from nicegui import events, ui

from lrc_core.engine.errors import LrcError
from lrc_core.ruleset.parsing.limits import MOST_BYTES
from lrc_core.web.jobs.opening import uploaded
from lrc_core.web.page.tab import NameEntry, Tab
from lrc_core.web.page.widgets import box, button, text

_ONLY_HERE = (
    "It works only on this machine, while lrc web is running. To show someone else, send them the "
    "report: it opens in any browser, and Open takes it back."
)


def header(tab: Tab, download_report: Callable[[], None]) -> None:
    upload = ui.upload(
        auto_upload=True,
        max_file_size=MOST_BYTES,
        on_upload=functools.partial(_open_file, tab),
        on_rejected=lambda: tab.complain("That file is too big for a ruleset."),
    ).classes("upload")
    with box(tag="header"):
        text("h1", "Left Center Right", "in-gallery")
        with box("at-bench", "h1"):
            NameEntry()
        with box(tag="nav"):
            to_gallery = tab.calling("start", {"name": "", "text": ""})
            button("Gallery", to_gallery, "apps").classes("at-bench")
            button("Back", "() => history.back()", "arrow_back").classes("back")
            button("Open", f"() => runMethod({upload.id}, 'pickFiles', [])", "folder_open")
            button("Download", tab.calling("download"), "download").classes("at-bench")
            button("Copy link", tab.calling("copyLink"), "link").classes("at-bench")
    tab.hear("copied", functools.partial(_tell_of_link, ui.dialog(), download_report))


async def _open_file(tab: Tab, event: events.UploadEventArguments) -> None:
    """Of the variants that a comparison has, the first is pinned and the last is opened."""
    event.sender.run_method("reset")
    job = functools.partial(uploaded, event.file.name, await event.file.read(), tab.plugins)
    try:
        *others, last = await tab.workers.answer(job)
    except LrcError as error:
        tab.complain(str(error))
        return
    pin = {}
    if others:
        pin = {"pinned_name": others[0].name, "pinned_text": others[0].text, "view": "Compare"}
    tab.start(last, is_own=True, **pin)


def _tell_of_link(
    dialog: ui.dialog, download_report: Callable[[], None], url: str, copied: bool, only_here: bool
) -> None:
    if copied and not only_here:
        ui.notify("The link is copied.")
        return
    with dialog.clear(), ui.card():
        text("p", "The link is copied." if copied else "Your browser would not copy the link.")
        if not copied:
            ui.input("The link", value=url).props("readonly outlined").classes("full-width")
        text("p", _ONLY_HERE if only_here else "")
        with box("buttons"):
            button("Download the report", download_report, "download").on_click(dialog.close)
            button("Close", dialog.close)
    dialog.open()
