"""The controls for the table and the house rules."""

import functools
import re
from collections.abc import Callable, Collection, Iterable
from typing import Any

from nicegui import ui

from lrc_core.web.jobs.controls import Field, Switch
from lrc_core.web.jobs.editing import Spot
from lrc_core.web.jobs.reading import Reading
from lrc_core.web.page.widgets import box, icon_button, text


class Controls:
    """They are changed in place, and made afresh only when they must be, to keep the focus."""

    def __init__(self, change: Callable[[Spot, str | bool], None]) -> None:
        self._change = change
        self._controls: dict[Spot, Any] = {}
        self._spots: dict[Spot, Spot] = {}  # Each as it last was, with its entry.
        self._about: dict[Spot, Any] = {}
        self._fields: tuple[Field, ...] = ()
        self._switches: tuple[Switch, ...] = ()
        self._showing = False
        text("h2", "The table")
        self._table = box("fields")
        text("h2", "House rules")
        self._rules = box("switches")

    def show(self, reading: Reading, except_for: Collection[Spot]) -> None:
        """Take the ruleset's values, but leave those that are being typed."""
        self._showing = True
        if reading.fields != self._fields:
            self._fields = reading.fields
            with self._table.clear():
                self._add_fields(reading.fields)
        if reading.switches != self._switches:
            self._switches = reading.switches
            with self._rules.clear():
                for switch in sorted(reading.switches, key=lambda switch: not switch.value):
                    self._add_switch(switch)
        parts: list[Field | Switch] = [*reading.fields, *reading.switches]
        for switch in reading.switches:
            parts += switch.options
            self._about[switch.spot].text = switch.help.replace("`", "")
        for part in parts:
            self._spots[part.spot] = part.spot
            if part.spot not in except_for:
                _set(self._controls[part.spot], part.value)
        self._showing = False

    def _add_switch(self, switch: Switch) -> None:
        with box("rule"):
            control = ui.switch(_label(switch.spot.rule), value=switch.value).props("dense")
            self._about[switch.spot] = text("p", "", "aside")
            with box("fields").bind_visibility_from(control, "value"):
                self._add_fields(switch.options)
        self._listen(switch.spot, control)

    def _add_fields(self, fields: Iterable[Field]) -> None:
        for field in fields:
            label = _label(field.spot.key)
            control: Any
            if field.choices:
                control = ui.select(list(field.choices), label=label)
            else:
                control = ui.input(label).props("spellcheck=false autocomplete=off")
            if field.steps:
                _add_steps(control, label)
            _set(control, field.value)
            control.props("outlined dense stack-label")
            if field.choices or field.spot.rule or field.spot.key == "faces":
                control.classes("wide")
            control.props["title"] = field.help
            if field.spot.rule and not field.choices:
                control.props["hint"] = field.help[:1].upper() + field.help[1:]
            self._listen(field.spot, control)

    def _listen(self, spot: Spot, control: Any) -> None:
        def changed() -> None:
            value = control.value.strip() if isinstance(control.value, str) else control.value
            if not self._showing and value not in ("", None):
                self._change(self._spots[spot], value)

        self._controls[spot] = control.on_value_change(changed)


def _add_steps(control: ui.input, label: str) -> None:
    def step(by: int) -> None:
        if re.fullmatch(r"-?\d{1,18}", typed := (control.value or "").strip()):
            control.value = str(int(typed) + by)

    with control.add_slot("append"):
        for word, by, icon, key in (("Lower", -1, "remove", "down"), ("Raise", 1, "add", "up")):
            action = functools.partial(step, by)
            icon_button(f"{word} {label.lower()}", action, icon).props("size=sm tabindex=-1")
            control.on(f"keydown.{key}.prevent", action, [])


def _set(control: Any, value: str | bool) -> None:
    if isinstance(control, ui.select) and value not in control.options:  # Such as one per seat.
        control.set_options([*control.options, value])
    control.value = value


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()
