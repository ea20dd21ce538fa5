"""One game for the drawn table, played again from its seed and a visitor's answers so far."""

from collections.abc import Iterator
from typing import NamedTuple

from lrc_core.analysis.playing.play import play
from lrc_core.analysis.playing.playthrough import Playthrough
from lrc_core.analysis.playing.seated import SeatedGame
from lrc_core.analysis.simulation.simulate import simulate
from lrc_core.engine.choices import USUAL
from lrc_core.engine.errors import LimitError
from lrc_core.report.text.rules import opening
from lrc_core.report.text.story import Storyteller
from lrc_core.ruleset.casting import played_by
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, table_of
from lrc_core.web.jobs.studies import BEST_PLAY_MEMORY
from lrc_core.web.jobs.variant import Variant

MOST_SEATS, MOST_TURNS = 60, 3_000
TRIAL = 10_000  # Games played to see if anyone is asked anything, times the square of the seats.


class Frame(NamedTuple):
    """The table after a turn. Seats count from 1."""

    number: int
    seat: int
    dice: tuple[str, ...]
    hands: tuple[int, ...]
    pot: int
    away: frozenset[int]
    story: str


class Replay(NamedTuple):
    """A game up to its end, or to a question with these `options`."""

    seed: int
    seat: int
    names: tuple[str, ...]
    has_choices: bool
    frames: tuple[Frame, ...]
    winners: tuple[int, ...]
    last_words: tuple[str, ...]
    options: tuple[str, ...] = ()


def replay(variant: Variant, seed: int, seat: int, answers: tuple[int, ...]) -> Iterator[Replay]:
    ruleset = variant.load()
    table = table_of(ruleset)
    if table.players > MOST_SEATS:
        raise LimitError(f"The drawn table seats up to {MOST_SEATS}. `lrc play` narrates any.")
    if table.max_turns > MOST_TURNS:
        ruleset = load_ruleset(ruleset, settings={"max_turns": MOST_TURNS})
    has_choices = bool(answers) or _offers_choices(ruleset)
    seat = seat if has_choices and 1 <= seat <= table.players else 0
    if seat:
        seated = SeatedGame(ruleset, seat, seed=seed, max_memory=BEST_PLAY_MEMORY)
        game, question = seated.after(answers)
    else:
        game, question = play(ruleset, seed=seed, max_memory=BEST_PLAY_MEMORY), None
    teller = Storyteller(game)
    frames = tuple(_frames(game, teller))
    if question:
        words = [f'The rule {question.rule} asks you "{question.text}".']
    else:
        nets = (f"{who}: {net}" for net, who in teller.payouts() if game.finished)
        words = [teller.ending(), *nets]
    options = question.options if question else ()
    yield Replay(seed, seat, table.names, has_choices, frames, game.winners, tuple(words), options)


def _offers_choices(ruleset: Ruleset) -> bool:
    games = max(1, TRIAL // table_of(ruleset).players ** 2)
    return bool(simulate(played_by(ruleset, USUAL), games=games, seed=0, jobs=1).choices)


def _frames(game: Playthrough, teller: Storyteller) -> Iterator[Frame]:
    away: frozenset[int] = frozenset()
    for turn in game.turns:
        dice: tuple[str, ...] = ()
        for event in turn.events:
            dice = event.faces or dice
            if event.kind == "deal":
                away = frozenset()
            elif event.seat and event.kind in ("seat", "unseat"):
                away = away | {event.seat} if event.kind == "unseat" else away - {event.seat}
        told = [f"[{rule}] {words}" if rule else words for rule, words in teller.tell(turn)]
        if not turn.number:
            told.insert(0, opening(table_of(game.ruleset), turn.seat - 1))
        yield Frame(turn.number, turn.seat, dice, turn.hands, turn.pot, away, " ".join(told))
