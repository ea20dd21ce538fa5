"""One game at a drawn table, to watch or to take a seat at."""

import asyncio
import functools
import math
from collections.abc import AsyncIterator

from nicegui import ui

from lrc_core.analysis.options import pick_seed
from lrc_core.ruleset.answerers import BEST, GOOD, USUAL
from lrc_core.web.jobs.game import Replay, Seating, prepare, replay
from lrc_core.web.jobs.reporting import Status
from lrc_core.web.jobs.tips import Tips, learnt
from lrc_core.web.page.felt import draw
from lrc_core.web.page.tab import Dated, Revision, Tab
from lrc_core.web.page.widgets import (
    Errand,
    Latest,
    box,
    button,
    icon_button,
    main_button,
    menu,
    text,
)
from lrc_core.web.workers import FIGURES, LONG

PACE = 1.0  # Seconds a turn, when the game plays itself.
MOST_TOLD = 12
_WATCHING = {0: "Just watch"}
_RIVALS = {"": "As the ruleset says", USUAL: "As usual", GOOD: "Good, by the tips", BEST: "Best"}
_NO_CHOICE = "You have no choice to make in this game."
_NO_TIP = "No tip was found that does better than usual play, so good players play as usual."
_SINGLE_CLICK = "(event) => event.detail > 1 || emit()"  # A second could answer the next question.
_TAKE_FOCUS = """
if (document.activeElement.matches("body, .view *")) document.querySelector(".question").focus();
"""


class TableView:
    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._revision: Revision | None = None
        self._asked: tuple[str, Seating] | None = None  # The game in hand, or on its way.
        self._game: Replay | None = None
        self._prepared: dict[tuple[str, int, str], bytes] = {}  # Only the latest.
        self._unfolds = False  # Whether that game is to play itself.
        with box("buttons"):
            self._seat = menu("Take a seat", _WATCHING, lambda: self._sit("seat", self._seat))
            self._rivals = menu(
                "The others play", _RIVALS, lambda: self._sit("rivals", self._rivals)
            )
            button("Another game", lambda: self._begin(seed=pick_seed(None)), "casino")
            self._loading, self._playing = Errand(), Latest()
        with Dated() as self._dated:
            with box("buttons stepping"):
                icon_button("To the start", lambda: self._step(-math.inf), "first_page")
                icon_button("Previous turn", lambda: self._step(-1), "chevron_left")
                main_button("Next turn", lambda: self._step(1))
                icon_button("To the end", lambda: self._step(math.inf), "last_page")
                self._auto = ui.switch("Auto", on_change=self._toggle_auto).props("dense")
            self._note = text("p", "", "warning")
            with box("game"):
                self._table = box("board")
                self._question = box("question").props("tabindex=-1")
                self._told = box("told").props("aria-live=polite")

    def show(self, revision: Revision) -> None:
        link, self._revision = self._tab.link, revision
        self._rivals.value = link.rivals if link.rivals in _RIVALS else ""
        seating = Seating(link.seed, link.seat, self._rivals.value, tuple(link.answers))
        if (revision.reading.game, seating) != self._asked:
            self._asked, self._game = (revision.reading.game, seating), None
            self._question.clear()
            self._loading.follow(self._replay(revision, seating), self._take)
        elif self._game:
            self._dated.date(revision.number)

    def pause(self) -> None:
        self._auto.value = self._unfolds = False
        if not self._game:
            self._loading.cancel()
            self._asked = None

    def forget(self) -> None:
        self._game, self._dated.visible = None, False
        self.pause()

    async def _replay(
        self, revision: Revision, seating: Seating, *, advised: bool = False
    ) -> AsyncIterator[Replay | Status]:
        tab, rules, seat, rivals = self._tab, revision.reading.game, seating.seat, seating.rivals
        if advised or rivals == GOOD:
            learning = functools.partial(learnt, revision.sketch)
            async for status in tab.once(tab.tips, rules, learning, LONG):
                yield status
        tips, cast = tab.tips.get(rules, Tips()), (rules, seat, rivals)
        is_slow = rivals == BEST if rivals else revision.reading.is_slow
        preparing = functools.partial(prepare, revision.sketch, seat, rivals, tips)
        async for status in tab.once(self._prepared, cast, preparing, LONG if is_slow else FIGURES):
            yield status
        playing = functools.partial(
            replay, self._prepared[cast], seating, tips if advised else None
        )
        async for game in tab.workers.stream(playing):
            yield game

    def _take(self, game: Replay) -> None:
        assert self._revision
        seating = game.seating
        self._game, self._asked = game, (self._revision.reading.game, seating)
        self._tab.amend(seat=seating.seat, answers=list(seating.answers))
        self._seat.set_options(_WATCHING | dict(enumerate(game.names, 1)), value=seating.seat)
        self._dated.visible = True
        self._dated.date(self._revision.number)
        asks_nothing = seating.seat and not (seating.answers or game.options)
        tips = self._tab.tips.get(self._revision.reading.game, Tips())
        lacks_tips = seating.rivals == GOOD and not tips.definition
        self._note.text = _NO_CHOICE if asks_nothing else _NO_TIP if lacks_tips else ""
        self._question.clear()
        self._step(0)
        if self._unfolds:
            self._auto.value, self._unfolds = True, False

    def _sit(self, field: str, chosen: ui.select) -> None:
        if chosen.value not in (None, getattr(self._tab.link, field)):
            self._begin(**{field: chosen.value})

    def _begin(self, **seating: object) -> None:
        self._dated.visible = False
        self._go_on(**seating, answers=[], turn=0)

    def _answer(self, game: Replay, index: int) -> None:
        if game is self._game:
            self._go_on(answers=[*game.seating.answers, index])

    def _advise(self, game: Replay) -> None:
        """The question can still be answered while the tips are learnt."""
        if game is self._game and self._revision:
            advised = self._replay(self._revision, game.seating, advised=True)
            self._loading.follow(advised, self._take)

    def _go_on(self, **fields: object) -> None:
        self._tab.amend(**fields)
        self._auto.value, self._unfolds = False, bool(self._tab.link.seat)
        if self._revision:
            self.show(self._revision)

    def _toggle_auto(self) -> None:
        self._playing.cancel()
        if self._auto.value:
            self._playing.start(self._play_on())

    async def _play_on(self) -> None:
        while self._game and self._tab.link.turn < len(self._game.frames) - 1:
            await asyncio.sleep(PACE)
            self._step(1)
        self._auto.value = False

    def _step(self, by: float) -> None:
        if not (game := self._game):
            return
        last, was = len(game.frames) - 1, self._tab.link.turn
        self._tab.amend(turn=(turn := int(min(max(was + by, 0), last))))
        with self._table.clear():
            draw(game, game.frames[turn], game.winners if turn == last else ())
        with self._told.clear():
            for frame in game.frames[turn::-1][:MOST_TOLD]:
                with box(tag="p"):
                    text("b", frame.label)
                    text("span", frame.story)
        if turn != last:
            self._question.clear()
        elif not list(self._question):
            with self._question:
                self._conclude(game)

    def _conclude(self, game: Replay) -> None:
        for line in game.last_words:
            text("p", line)
        with box("buttons"):
            for index, (option, note) in enumerate(game.options):
                answer = functools.partial(self._answer, game, index)
                with button(option).classes("option").on("click", answer, js_handler=_SINGLE_CLICK):
                    text("small", note)
        if game.advice:
            with box("effects"):
                for line in game.advice:
                    text("p", line)
        elif game.options:
            ask = button("What would the tips do?", lambda: self._advise(game), "lightbulb")
            ask.props("dense flat", remove="outline").on_click(ask.disable)
        if game.seating.seat:
            self._tab.client.run_javascript(_TAKE_FOCUS)
