"""What a person does on the page."""

import base64
import json
import zlib

SMALL = "# Mine.\nplayers: 3  # A few\ntokens: 1\n"
# Robbing is worth it, and usual players never do.
TIMID = """
players: 3
tokens: 2
define:
  robbery:
    when: turn_start
    if: player.tokens > 0 and agrees("rob", no)
    do: move 1 from richest(others) to player
"""


def packed(held):
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(held).encode())).decode().rstrip("=")


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def choose(page, menu, option):
    page.get_by_role("combobox", name=menu).press("Enter")
    press(page, option, "option")


def shown(page, selector):
    return page.locator(f"{selector}:visible")


def current(page, selector):
    """What is in sight, and is not marked as out of date."""
    return shown(page, f"{selector}:not(.stale *)")


def lines(page):
    return page.locator(".cm-line")


def type_at_the_end(page, text, delay=0):
    shown(page, ".cm-content").press("ControlOrMeta+End")
    page.keyboard.type(text, delay=delay)


def retype(page, text):
    shown(page, ".cm-content").press("ControlOrMeta+A")
    page.keyboard.insert_text(text)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).last.click()
    return started.value.suggested_filename, started.value.path().read_text("utf-8")


def open_file(page, file):
    with page.expect_file_chooser() as chooser:
        press(page, "Open")
    chooser.value.set_files(file)


def record(page, selector):
    """From now, keep all that it says, however briefly. `was_said` waits for some of that."""
    page.locator(selector).evaluate("""element => {
        window.said = "";
        const changes = {characterData: true, childList: true, subtree: true};
        new MutationObserver(() => said += "|" + element.textContent).observe(element, changes);
    }""")


def was_said(page, words):
    page.wait_for_function("words => said.includes(words)", arg=words)


def held_back(page, action):
    """Does it before any answer from the server can arrive."""
    page.evaluate("wire.go = null; wire.hold()")
    action()
    page.wait_for_function("wire.go && (wire.go(), true)")
