"""From the Design view's plain fields to a brief, and its conditions back to plain words."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lrc_core.analysis.design.brief import SOUND, Brief
from lrc_core.engine.errors import InputError


class Field(NamedTuple):
    """One with `choices` is a menu, of each value's words."""

    default: str
    example: str = ""
    choices: Mapping[str, str] = {}


def _levels(condition: str, words: str, levels: Mapping[str, int]) -> Field:
    choices = {condition + bound: words.format(percent) for bound, percent in levels.items()}
    return Field("", choices={"": "Any", **choices})


FIELDS = {
    "Players": Field("", "As now, or 3 to 8"),
    "Minutes": Field("10 to 15", "Any"),
    "Fairness": _levels(
        "ratio<=",
        "The best seat wins at most {}% more often than the worst",
        {"1.25": 25, "1.1": 10, "1.05": 5},
    ),
    "Waiting": _levels(
        "idle_share<=",
        "A player is unable to roll at most {}% of the time",
        {"30%": 30, "20%": 20, "10%": 10},
    ),
    "Skill": _levels(
        "skill>=",
        "Good play wins at least {}% more often than careless play",
        {"1.1": 10, "1.25": 25, "1.5": 50},
    ),
    "New rules": Field("", choices={"": "Known ones", "invent": "Invent one too"}),
    "Budget": Field("1", choices={"0.1": "Small", "1": "Usual", "4": "Large"}),
}

_TO = re.compile(r"\s*(?:to|\.\.|[-\u2013])\s*", re.IGNORECASE)
_MINUTES = re.compile(r"(?:(\d+(?:\.\d+)?)\.\.)?(\d+(?:\.\d+)?)")
_SOUND = dict(zip(map(str, SOUND), ["99% of games have a winner", "Every game ends"], strict=True))


def filled_in(typed: Mapping[str, str]) -> dict[str, str]:
    """A value for every field. A link may hold anything."""
    values = {name: typed.get(name, field.default) for name, field in FIELDS.items()}
    return {
        name: values[name] if not field.choices or values[name] in field.choices else field.default
        for name, field in FIELDS.items()
    }


def brief_of(typed: Mapping[str, str]) -> tuple[Brief, dict[str, str]]:
    """With the words for each of its conditions."""
    values = filled_in(typed)
    wanted = _minutes(values["Minutes"].strip())
    for name in ("Fairness", "Waiting", "Skill"):
        if condition := values[name]:
            wanted[condition] = FIELDS[name].choices[condition]
    if not wanted:
        raise InputError("Ask for something: minutes, fairness, waiting or skill.")
    players = _TO.sub("..", values["Players"].strip())
    if not re.fullmatch(r"[\d., ]*", players):
        raise InputError("Give the players as a count or a range: 4, or 3 to 8.")
    brief = Brief(
        where=list(wanted),
        players=players or None,
        invent=bool(values["New rules"]),
        budget=float(values["Budget"]),
    )
    return brief, wanted | _SOUND


def _minutes(typed: str) -> dict[str, str]:
    if not typed:
        return {}
    found = _MINUTES.fullmatch(_TO.sub("..", typed))
    if not found or float(found[1] or 0) >= float(found[2]):
        raise InputError("Give the minutes as a range, or as the most: 10 to 15, or 15.")
    least = {f"minutes>={found[1]}": f"At least {found[1]} minutes"} if found[1] else {}
    return least | {f"minutes<={found[2]}": f"At most {found[2]} minutes"}
