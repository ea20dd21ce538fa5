"""An answerer that now and then tries an option at random, and logs the table as it does.

The log is kept in the game's own cells, so a trace of the turns holds it. Cells are copied without
being looked at, which gives the native engine nothing more to learn.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, cast

import attrs
import numpy as np

from lrc_core.analysis.good.prospects import Array
from lrc_core.analysis.good.situations import Recollection, Situations, Topic, compact
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Block, Layout
from lrc_core.engine.choices import Answerer, Question
from lrc_core.engine.group import Group
from lrc_core.engine.player import Player, seat_of
from lrc_core.engine.state import State
from lrc_core.engine.table import CLASSIC
from lrc_core.language.definition import LARGEST_NUMBER
from lrc_core.native.kernel.program import Ints

# The turn, counted so that it is never 0; the menu; and, of a list, the options' places in it.
_HEAD = Block("scratch", "", "probe", 4)
_TURN, _MENU, _USUAL, _TRIED = range(4)
_IS_CHOOSER, _IS_OFFERED, _IS_USUAL, _IS_TRIED = 1, 2, 4, 8  # Marks on a seat.


class Menu(NamedTuple):
    """An option that the language cannot write is None. Players are not listed."""

    question: str
    options: tuple[bool | int | str | None, ...]


@attrs.define(eq=False)
class Log:
    """Holds at most one choice a turn: the first, as whether there are more may depend on it.

    Questions are known by their text in lower case, as a strategy knows them.
    """

    faces: Sequence[str]
    topics: Mapping[str, Topic]
    menus: list[Menu] = attrs.Factory(list)

    def topic(self, question: str) -> Topic:
        return self.topics.get(question.casefold()) or Topic()

    def is_due(self, question: Question) -> bool:
        state = question.state
        if not question.game.chance(self.topic(question.text).rate):
            return False
        return state.number(state.place(_HEAD) + _TURN) != state.number(at.TURNS) + 2

    def try_any(self, question: Question, rule: str) -> Any:
        state, options = question.state, question.options
        head, marks = state.place(_HEAD), state.place(_copy("marks", state.players))
        state.write(head + _TURN, None, state.number(at.TURNS) + 2)
        self._copy_table(question, rule)
        state.fill(marks, [0] * state.players)
        state.add(marks, seat_of(question.player), _IS_CHOOSER)
        if isinstance(options, Group) or all(isinstance(one, Player) for one in options):
            offered, menu = question.players(), Menu(question.text, ())
            state.add(marks, seat_of(question.usual), _IS_USUAL)
            offered.each(lambda player: state.add(marks, seat_of(player), _IS_OFFERED))
            tried: Any = offered.random()
            state.add(marks, seat_of(tried), _IS_TRIED)
        else:
            written = (one if _is_writable(one) else None for one in options)
            menu, place = (
                Menu(question.text, (*written,)),
                question.game.choice(range(len(options))),
            )
            state.write(head + _USUAL, None, question.as_choice().usual)
            state.write(head + _TRIED, None, place)
            tried = options[place]
        if menu not in self.menus:
            self.menus.append(menu)
        state.write(head + _MENU, None, self.menus.index(menu))
        return tried

    def _copy_table(self, question: Question, rule: str) -> None:
        state = question.state
        _copy_cells(state, "table", 0, state.layout.bought)
        state.fill(state.place(_copy("roll", len(self.faces))), question.counts())
        for memory in self.topic(question.text).memories:
            state.rule = rule
            cell, state.rule = state.memory_cell(memory.stored, memory.by_seat), CLASSIC
            _copy_cells(state, repr(memory), cell, state.players if memory.by_seat else 1)

    def read(self, trace: Ints, layout: Layout) -> Iterator[tuple[str, Ints, Ints, Situations]]:
        """For each question: the turns that logged it, the choosers' seats, and the rest."""
        if (head := layout.blocks.get(_HEAD)) is None:
            return
        logged = np.flatnonzero(trace[:, head + _TURN] == trace[:, at.TURNS] + 1)
        keys = np.array([menu.question.casefold() for menu in self.menus])
        for key in dict.fromkeys(keys.tolist()):
            turns = logged[(keys == key)[trace[logged, head + _MENU]]]
            yield key, turns, *self._situations(key, trace[turns].T, layout)

    def _situations(self, key: str, cells: Ints, layout: Layout) -> tuple[Ints, Situations]:
        players = layout.table.players

        def copied(name: str, size: int) -> Ints:
            return cells[layout.blocks[_copy(name, size)] :][:size]

        marks, table = copied("marks", players), copied("table", layout.bought)
        choosers = (marks & _IS_CHOOSER).argmax(axis=0)
        seats = (choosers + np.c_[:players]) % players

        def from_chooser(by_seat: Array) -> Array:
            return np.take_along_axis(compact(by_seat), seats, axis=0)

        def remembered(memory: Recollection) -> Array:
            values = copied(repr(memory), players if memory.by_seat else 1)
            return from_chooser(values) if memory.by_seat else compact(values)

        def option(mark: int, place: int) -> Array:
            seat = (marks & mark).argmax(axis=0)
            return compact(np.where(offered.any(axis=0), seat, head[place]))

        marks, head = from_chooser(marks), cells[layout.blocks[_HEAD] :]
        offered = marks & _IS_OFFERED > 0
        return choosers, Situations(
            hands=from_chooser(table[at.HANDS : layout.seated]),
            seated=from_chooser(table[layout.seated :]) > 0,
            pot=compact(table[at.POT]),
            roller=compact((table[at.ROLLER] - choosers) % players),
            direction=compact(table[at.DIRECTION]),
            roll=compact(copied("roll", len(self.faces))),
            memories={memory: remembered(memory) for memory in self.topic(key).memories},
            menu=compact(head[_MENU]),
            offered=offered,
            usual=option(_IS_USUAL, _USUAL),
            tried=option(_IS_TRIED, _TRIED),
        )


@attrs.frozen
class Probe(Answerer):
    own: Answerer  # Gives the answers that are not tried at random.
    log: Log

    def answer(self, question: Question) -> Any:
        # As the engine's own work, it gets stand-ins whatever the rule that asks would.
        state = question.state
        rule, state.rule = state.rule, CLASSIC
        is_due = self.log.is_due(question)
        tried = self.log.try_any(question, rule) if is_due else None
        state.rule = rule
        return tried if is_due else self.own.answer(question)


def _is_writable(option: object) -> bool:
    if type(option) is str:
        return option.isprintable() and '"' not in option
    return type(option) in (bool, int) and abs(cast(int, option)) <= LARGEST_NUMBER


def _copy(name: str, size: int) -> Block:
    return Block("scratch", "", f"probe's {name}", size)


def _copy_cells(state: State, name: str, start: int, size: int) -> None:
    state.fill(state.place(_copy(name, size)), [state.number(start + n) for n in range(size)])
