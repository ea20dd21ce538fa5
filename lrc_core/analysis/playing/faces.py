"""Adds to a game's log what shows only when a face's moves are set against the classic ones."""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

from lrc_core.engine.events import Event, Spot
from lrc_core.engine.game import Game, state_of
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.state import State
from lrc_core.engine.table import CLASSIC, DOT

T = TypeVar("T")


class NarratedRulebook(Rulebook):
    """Notes each die that moved nothing, and credits no house rule with an ordinary move."""

    def __init__(self, rules: Rulebook, log: list[Event]) -> None:
        vars(self).update(vars(rules))
        self.heard, self._log = {*rules.heard, "resolve_face"}, log  # Or it would not be asked.

    def decide(
        self, hook: str, game: Game, accept: Callable[[Any], T], arguments: dict[str, Any]
    ) -> T:
        if hook != "resolve_face" or _is_meant_to_be_idle(arguments["face"]):
            return super().decide(hook, game, accept, arguments)
        state, face, start = state_of(game), arguments["face"], len(self._log)
        usual = Event("move", CLASSIC, source=state.roller + 1, target=_classic_target(face, state))
        answer = super().decide(hook, game, accept, arguments)
        self._log[start:] = _told(self._log[start:], usual, face, arguments["count"])
        return answer


def _is_meant_to_be_idle(face: str) -> bool:
    return face == DOT or face.removeprefix("-").isdigit()


def _classic_target(face: str, state: State) -> Spot | None:
    if face in ("L", "R"):
        return state.neighbour(state.roller, 1 if face == "L" else -1) + 1
    return "pot" if face == "C" else None


def _told(events: list[Event], usual: Event, face: str, dice: int) -> list[Event]:
    seen = [event for event in events if event.kind not in ("count", "choice")]
    moved = sum(event.count for event in seen)
    if moved > dice or any(attrs.evolve(e, rule=usual.rule, count=0) != usual for e in seen):
        return events  # A rule has made something else of it, and that is told.
    plain = [attrs.evolve(e, rule=usual.rule) if e in seen else e for e in events]
    idle = Event("face", usual.rule, text=face, count=dice - moved)
    return [*plain, idle] if idle.count else plain
