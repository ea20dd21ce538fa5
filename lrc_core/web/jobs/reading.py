"""Reads a ruleset after each edit: its mistakes, or else its controls and its rules in words."""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import attrs
import yaml

from lrc_core.engine.errors import LrcError
from lrc_core.engine.table import DOT
from lrc_core.report.text.rules import table_rules
from lrc_core.ruleset.model import Ruleset
from lrc_core.ruleset.parsing.mistakes import RulesetError, spelt_out
from lrc_core.ruleset.parsing.syntax import as_plain_yaml
from lrc_core.ruleset.rules.registry import Registry
from lrc_core.ruleset.warnings import ambiguities
from lrc_core.web.jobs.advice import for_the_page
from lrc_core.web.jobs.controls import Control, Panel, as_typed, control_id
from lrc_core.web.jobs.editing import KeyPath, edited
from lrc_core.web.jobs.sketch import Sketch, game_of, is_slow

ControlChanges = Sequence[tuple[str, str | bool]]  # Each control's id, and what it was set to.

_FACE_WANTED = re.compile(r"needs an? (.+?) face, and there is none")
_FACE_UNKNOWN = re.compile(r"faces: no active rule knows the face '(.+?)'")


@attrs.frozen
class Note:
    kind: Literal["mistake", "warning"]
    words: str
    line: int = 0  # If it has one in this text.
    pointer: str = ""
    offer: tuple[str, str, str] | None = None  # Its label, a control, and what to set that to.


@attrs.frozen
class Reading:
    """With a mistake, it has only its text and notes.

    Texts that differ only in comments and layout have one `content`, and those that differ only
    in that and their names have one `game`.
    """

    text: str | None  # If the controls' changes were written into it.
    notes: tuple[Note, ...]
    controls: dict[str, Any] | None = None
    name: str = ""
    content: str = ""
    game: str = ""
    rules: tuple[str, ...] = ()
    is_slow: bool = False


def read(sketch: Sketch, changes: ControlChanges = (), good_text: str = "") -> Iterator[Reading]:
    """The sketch, once the changes are written into it. The controls may be `good_text`'s."""
    last_good, written, notes = attrs.evolve(sketch, text=good_text), None, list[Note]()
    try:
        if changes:
            sketch.check_size()
            written = edited(
                sketch.text, _paths(changes, _loaded(sketch) or _loaded(last_good), sketch)
            )
            sketch = attrs.evolve(sketch, text=written)
    except LrcError as error:
        notes.append(Note("warning", str(error)))
    try:
        ruleset = sketch.load()
        notes += (_warning(one, sketch) for one in ambiguities(ruleset))
        yield Reading(
            written,
            tuple(notes),
            Panel.of(ruleset, Registry(sketch.plugins)).for_the_browser(),
            name=ruleset.name.strip() or sketch.name,
            content=_digest([ruleset.to_dict(), *_values_in(sketch.text)]),
            game=_digest(game_of(ruleset)),
            rules=tuple(table_rules(ruleset)),
            is_slow=is_slow(ruleset),
        )
    except LrcError as error:
        yield Reading(written, (*_mistakes(error, sketch, last_good), *notes))


def _loaded(sketch: Sketch) -> Ruleset | None:
    with contextlib.suppress(LrcError):
        return sketch.load()
    return None


def _paths(
    changes: ControlChanges, ruleset: Ruleset | None, sketch: Sketch
) -> Iterator[tuple[KeyPath, str | bool]]:
    known = Panel.of(ruleset, Registry(sketch.plugins)).by_id() if ruleset else {}
    for name, value in changes:
        if (control := known.get(name)) is None:
            rule, _, key = name.rpartition("/")
            yield KeyPath(key, rule), value
        else:
            yield (
                control.path,
                control.as_yaml(str(value)) if isinstance(control, Control) else value,
            )


def _values_in(text: str) -> list[object]:
    """Those of `by_players` for other tables are in no ruleset's keys, but are in its report."""
    with contextlib.suppress(yaml.YAMLError):
        events = yaml.parse(as_plain_yaml(text), yaml.BaseLoader)
        return [getattr(event, "value", None) for event in events]
    return [text]


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()


def _warning(words: str, sketch: Sketch) -> Note:
    place = re.match(rf"{re.escape(sketch.name)}, line (\d+): ", words)
    line, cause = (int(place[1]), words[place.end() :]) if place else (0, words)
    return Note("warning", f"Warning: {for_the_page(cause)}", line)


def _mistakes(error: LrcError, sketch: Sketch, last_good: Sketch) -> Iterator[Note]:
    if not isinstance(error, RulesetError):
        yield Note("mistake", for_the_page(str(error)))
        return
    for mistake in sorted(error.args, key=lambda mistake: mistake.place):
        line = mistake.place.line if mistake.place.file == sketch.name else 0
        cause, pointer = for_the_page(spelt_out(mistake.cause)), mistake.pointer.lstrip("\n")
        yield Note("mistake", cause, line, pointer, _offer(cause, last_good))


def _offer(cause: str, last_good: Sketch) -> tuple[str, str, str] | None:
    """A face that a rule needs takes the place of a dot, and one with no rule gives it back."""
    wanted, unknown = _FACE_WANTED.search(cause), _FACE_UNKNOWN.search(cause)
    if not (found := wanted or unknown) or not (ruleset := _loaded(last_good)):
        return None
    die, face = ruleset.to_dict()["faces"], found[1]
    sides = dict(die) if isinstance(die, dict) else {str(n): one for n, one in enumerate(die, 1)}
    if wanted:
        dots = [side for side in sides if sides[side] == DOT]
        sides[dots[0] if dots else str(len(sides) + 1)] = face
    elif face in sides.values():
        sides = {side: DOT if one == face else one for side, one in sides.items()}
    else:
        return None
    label = f"Put {face} on the die" if wanted else f"Take {face} off the die"
    value = as_typed(sides if isinstance(die, dict) else list(sides.values()))
    return label, control_id(KeyPath("faces")), value
