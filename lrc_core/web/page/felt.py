"""Draws the table as it stands after one turn."""

import math
from collections.abc import Iterable

from lrc_core.engine.table import DOT
from lrc_core.ruleset.answerers import USUAL
from lrc_core.web.jobs.game import Frame, Replay
from lrc_core.web.page.widgets import box, text

MOST_IN_A_RING, MOST_CHIPS, MOST_DICE = 10, 6, 12


def draw(game: Replay, frame: Frame, winners: tuple[int, ...]) -> None:
    with box("seats ring" if len(game.names) <= MOST_IN_A_RING else "seats"):
        with box("felt"):
            text("span", "Pot")
            text("b", f"{frame.pot:,}", "count")
            _pieces((one.pot, one.name) for one in frame.pieces)
            with box("dice"):
                for face in frame.dice[:MOST_DICE]:
                    text("span", "•" if face == DOT else face, "die")
                if len(frame.dice) > MOST_DICE:
                    text("span", "…")
        for seat in range(1, len(game.names) + 1):
            _seat(game, frame, seat, seat in winners)


def _seat(game: Replay, frame: Frame, seat: int, won: bool) -> None:
    is_you, hand = seat == game.seating.seat, frame.hands[seat - 1]
    marks = {"you": is_you, "rolling": seat == frame.seat, "won": won, "away": seat in frame.away}
    angle = math.tau * (seat - 1) / len(game.names)
    with box("seat").classes(" ".join(mark for mark in marks if marks[mark])) as place:
        place.style(f"--x: {math.sin(angle):.3f}; --y: {-math.cos(angle):.3f}")
        text("span", game.names[seat - 1], "name")
        strategy = game.strategies[seat - 1]
        text("small", "you" if is_you else "" if strategy == USUAL else strategy, "who")
        text("b", f"{hand:,}", "count")
        text("span", "●" * min(hand, MOST_CHIPS), "chips").props("aria-hidden=true")
        _pieces((one.hands[seat - 1], one.name) for one in frame.pieces)


def _pieces(held: Iterable[tuple[int, str]]) -> None:
    text("small", ", ".join(f"{count:,} {name}" for count, name in held if count), "pieces")
