"""One game at a drawn table, to watch or to take a seat at."""

import asyncio
import functools
import math
from collections.abc import Callable

from nicegui import ui

from lrc_core.analysis.options import pick_seed
from lrc_core.engine.errors import LrcError
from lrc_core.engine.table import DOT
from lrc_core.web.jobs.game import Frame, Replay, replay
from lrc_core.web.jobs.variant import Variant
from lrc_core.web.link import Link
from lrc_core.web.page.widgets import Latest, box, button, icon_button, text
from lrc_core.web.workers import Workers

PACE = 1.2  # Seconds a turn, when the game plays itself.
MOST_IN_A_RING, MOST_CHIPS, MOST_DICE, MOST_TOLD = 10, 6, 12, 12


class TableView:
    def __init__(self, workers: Workers, link: Link, save: Callable[[], None]) -> None:
        self._workers, self._link, self._save = workers, link, save
        self._variant: Variant | None = None
        self._game: Replay | None = None
        self._loading, self._playing = Latest(), Latest()
        self._failure = text("p", "", "failure").props("role=alert")
        with box("buttons"):
            icon_button("To the start", lambda: self._step(-math.inf), "first_page")
            icon_button("Previous turn", lambda: self._step(-1), "chevron_left")
            button("Next turn", lambda: self._step(1)).props("unelevated", remove="outline")
            icon_button("To the end", lambda: self._step(math.inf), "last_page")
            self._auto = ui.switch("Auto", on_change=self._toggle_auto).props("dense")
            button("Another game", self._deal, "casino")
            self._seat = ui.select(
                {0: "Just watch"}, value=0, label="Take a seat", on_change=self._sit
            )
            self._seat.props("outlined dense").classes("seat-choice").visible = False
        with box("game"):
            self._table = box()
            with box():
                self._question = box("question").props("tabindex=-1")
                self._told = box("told").props("aria-live=polite")

    def show(self, variant: Variant) -> None:
        self._variant = variant
        self._loading.start(self._load(variant))

    def pause(self) -> None:
        self._loading.cancel()
        self._auto.value = False

    async def _load(self, variant: Variant, to_the_end: bool = False) -> None:
        link = self._link
        job = functools.partial(replay, variant, link.seed, link.seat, tuple(link.answers))
        try:
            self._game = game = await self._workers.answer(job)
        except LrcError as error:
            self._failure.text, self._game = str(error), None
            for part in (self._table, self._question, self._told):
                part.clear()
            return
        self._failure.text, link.seat = "", game.seat
        seats = {0: "Just watch"} | dict(enumerate(game.names, 1))
        self._seat.set_options(seats, value=game.seat)
        self._seat.visible = game.has_choices
        self._go_to(math.inf if to_the_end else link.turn)
        if to_the_end:  # The button that was pressed has gone.
            self._question.client.run_javascript(f"getHtmlElement({self._question.id}).focus()")

    def _restart(self, answers: list[int]) -> None:
        self._link.answers, self._link.turn = answers, 0
        self._question.clear()
        if self._variant:
            self._loading.start(self._load(self._variant, to_the_end=bool(self._link.seat)))

    def _deal(self) -> None:
        self._link.seed = pick_seed(None)
        self._restart([])

    def _sit(self) -> None:
        if self._seat.value not in (None, self._link.seat):
            self._link.seat = self._seat.value
            self._restart([])

    def _toggle_auto(self) -> None:
        self._playing.cancel()
        if self._auto.value:
            self._playing.start(self._play_on())

    async def _play_on(self) -> None:
        while self._game and self._link.turn < len(self._game.frames) - 1:
            self._step(1)
            await asyncio.sleep(PACE)
        self._auto.value = False

    def _step(self, by: float) -> None:
        self._go_to(self._link.turn + by)

    def _go_to(self, turn: float) -> None:
        if not (game := self._game):
            return
        last = len(game.frames) - 1
        self._link.turn = turn = int(min(max(turn, 0), last))
        self._save()
        with self._table.clear():
            _draw(game, game.frames[turn], game.winners if turn == last else ())
        with self._question.clear():
            if turn == last:
                self._conclude(game)
        with self._told.clear():
            for frame in game.frames[turn::-1][:MOST_TOLD]:
                with box(tag="p"):
                    text("b", frame.label)
                    text("span", frame.story)

    def _conclude(self, game: Replay) -> None:
        for line in game.last_words:
            text("p", line)
        with box("buttons"):
            for index, option in enumerate(game.options):
                button(option, functools.partial(self._restart, [*self._link.answers, index]))


def _draw(game: Replay, frame: Frame, winners: tuple[int, ...]) -> None:
    with box("ring" if len(game.names) <= MOST_IN_A_RING else "crowd"):
        with box("felt"):
            text("span", "Pot")
            text("b", f"{frame.pot:,}", "count")
            with box("dice"):
                for face in frame.dice[:MOST_DICE]:
                    text("span", "•" if face == DOT else face, "die")
                if len(frame.dice) > MOST_DICE:
                    text("span", "…")
        for seat, (name, hand) in enumerate(zip(game.names, frame.hands, strict=True), 1):
            marks = {
                "rolling": seat == frame.seat,
                "won": seat in winners,
                "away": seat in frame.away,
            }
            angle = math.tau * (seat - 1) / len(game.names)
            with box("seat").classes(" ".join(mark for mark in marks if marks[mark])) as place:
                place.style(f"--x: {math.sin(angle):.3f}; --y: {-math.cos(angle):.3f}")
                text("span", "You" if seat == game.seat else name, "name")
                text("b", f"{hand:,}", "count")
                text("span", "●" * min(hand, MOST_CHIPS), "chips").props("aria-hidden=true")
