"""One game for the drawn table, played again from its seed and a visitor's answers so far."""

from collections.abc import Iterator
from typing import NamedTuple

from lrc_core.analysis.playing.play import play
from lrc_core.analysis.playing.playthrough import Playthrough, Turn
from lrc_core.analysis.playing.seated import SeatedGame
from lrc_core.analysis.results.evening import is_series
from lrc_core.analysis.simulation.simulate import simulate
from lrc_core.engine.choices import USUAL
from lrc_core.engine.errors import LimitError
from lrc_core.report.text.chapters import chapters_of, last_word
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

    label: str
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
        raise LimitError(
            f"The drawn table seats up to {MOST_SEATS}. The command line narrates any."
        )
    if is_cut_short := table.max_turns > MOST_TURNS:
        ruleset = load_ruleset(ruleset, settings={"max_turns": MOST_TURNS})
    has_choices = bool(answers) or _offers_choices(ruleset)
    seat = seat if has_choices and 1 <= seat <= table.players else 0
    if seat:
        seated = SeatedGame(ruleset, seat, seed=seed, max_memory=BEST_PLAY_MEMORY)
        game, question = seated.after(answers)
    else:
        game, question = play(ruleset, seed=seed, max_memory=BEST_PLAY_MEMORY), None
    frames = tuple(_frames(game))
    if question:
        words = [f'The rule {question.rule} asks you "{question.text}".']
    else:
        words = list(_last_words(game, is_cut_short))
    options = question.options if question else ()
    yield Replay(seed, seat, table.names, has_choices, frames, game.winners, tuple(words), options)


def _offers_choices(ruleset: Ruleset) -> bool:
    games = max(1, TRIAL // table_of(ruleset).players ** 2)
    return bool(simulate(played_by(ruleset, USUAL), games=games, seed=0, jobs=1).choices)


def _last_words(game: Playthrough, is_cut_short: bool) -> Iterator[str]:
    teller = Storyteller(game)
    if not game.finished and is_cut_short:
        yield f"The drawn table stops after {MOST_TURNS:,} turns. The command line narrates more."
    elif game.finished and is_series(game.ruleset):
        yield last_word(game, len(list(chapters_of(game))))
    else:
        yield teller.ending()
    yield from (f"{who}: {net}" for net, who in teller.payouts() if game.finished)


def _frames(game: Playthrough) -> Iterator[Frame]:
    start = f"Seed {game.seed}", opening(table_of(game.ruleset), game.turns[0].seat - 1)
    if not is_series(game.ruleset):
        yield from _frames_of_one(game, Storyteller(game), start, frozenset())
        return
    for number, chapter in enumerate(chapters_of(game), 1):
        teller = Storyteller(chapter.game, chapter.dealt)
        if number > 1:
            start = f"Game {number:,}", "The hands are dealt."
        frames = list(_frames_of_one(chapter.game, teller, start, chapter.sitting_out))
        yield from frames
        if chapter.game.finished:
            story = " ".join([teller.ending(), *_told(teller, chapter.afterwards)])
            yield frames[-1]._replace(label="Result", dice=(), story=story)


def _frames_of_one(
    game: Playthrough, teller: Storyteller, start: tuple[str, str], away: frozenset[int]
) -> Iterator[Frame]:
    """`start` is the label and the first words of the opening."""
    for turn in game.turns:
        dice: tuple[str, ...] = ()
        for event in turn.events:
            dice = event.faces or dice
            if event.seat and event.kind in ("seat", "unseat"):
                away = away | {event.seat} if event.kind == "unseat" else away - {event.seat}
        label, *first = (f"Turn {turn.number:,}",) if turn.number else start
        story = " ".join([*first, *_told(teller, turn)])
        yield Frame(label, turn.seat, dice, turn.hands, turn.pot, away, story)


def _told(teller: Storyteller, turn: Turn) -> list[str]:
    return [f"[{rule}] {words}" if rule else words for rule, words in teller.tell(turn)]
