"""One game for the drawn table, played again from its seed and a visitor's answers so far."""

import pickle
from collections.abc import Iterator
from typing import NamedTuple

from lrc_core.analysis.options import pick_seed
from lrc_core.analysis.playing.play import GameSession, play_out
from lrc_core.analysis.playing.playthrough import Pieces, Playthrough, Turn, roll_of
from lrc_core.analysis.playing.seated import Question, SeatedGame
from lrc_core.analysis.prepare import make_ready
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.results.evening import is_series
from lrc_core.analysis.simulation.shipping import pack
from lrc_core.engine.chance import Stream
from lrc_core.engine.errors import LimitError
from lrc_core.report.text.chapters import chapters_of, last_word
from lrc_core.report.text.rules import house_rules, opening
from lrc_core.report.text.story import Storyteller
from lrc_core.report.text.words import plural
from lrc_core.ruleset.answerers import GOOD, USUAL
from lrc_core.ruleset.casting import played_by, with_tips
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import plays_best, strategies_of, table_of
from lrc_core.web.jobs.sketch import Sketch
from lrc_core.web.jobs.studies import playing
from lrc_core.web.jobs.tips import Tips

MOST_SEATS, MOST_TURNS = 60, 3_000


class Seating(NamedTuple):
    """Seats count from 1, and 0 only watches. `rivals` is a strategy, if not the ruleset's."""

    seed: int
    seat: int = 0
    rivals: str = ""
    answers: tuple[int, ...] = ()


class Frame(NamedTuple):
    """The table after a turn."""

    label: str
    seat: int
    dice: tuple[str, ...]
    hands: tuple[int, ...]
    pot: int
    pieces: tuple[Pieces, ...]
    away: frozenset[int]
    story: str


class Replay(NamedTuple):
    """A game up to its end, or to a question. Each of its `options` comes with a note."""

    seating: Seating
    names: tuple[str, ...]
    strategies: tuple[str, ...]
    frames: tuple[Frame, ...]
    winners: tuple[int, ...]
    last_words: tuple[str, ...]
    options: tuple[tuple[str, str], ...]
    advice: tuple[str, ...]


def prepare(sketch: Sketch, seat: int, rivals: str, tips: Tips) -> Iterator[bytes]:
    """The table with whatever has to be solved or learnt, for any number of games.

    Good rivals follow the `tips`.
    """
    ruleset, request = sketch.load(), playing(None)
    table = table_of(ruleset)
    if table.players > MOST_SEATS:
        raise LimitError(f"The drawn table seats up to {MOST_SEATS}. Try fewer players.")
    if is_cut_short := table.max_turns > MOST_TURNS:
        ruleset = load_ruleset(ruleset, settings={"max_turns": MOST_TURNS})
    if rivals == GOOD:
        ruleset, rivals = (
            with_tips(ruleset, tips.definition) if tips.definition else (ruleset, USUAL)
        )
    if rivals:
        ruleset = played_by(ruleset, rivals)
    ready: SeatedGame | Ready
    try:
        if 1 <= seat <= table.players:
            ready = SeatedGame(
                ruleset, seat, max_memory=request.max_memory, progress=request.progress
            )
        else:
            ready = make_ready(ruleset, request)
    except LimitError as error:
        if plays_best(ruleset):
            error.add_note("Good players can sit at a table of any size.")
        raise
    yield pack((ruleset, ready, is_cut_short))


def replay(prepared: bytes, seating: Seating, tips: Tips | None = None) -> Iterator[Replay]:
    """With `tips`, it says what they would answer to the next question."""
    ruleset, ready, is_cut_short = pickle.loads(prepared)
    table = table_of(ruleset)
    if isinstance(ready, SeatedGame):
        if tips and tips.definition:
            ready = ready.advised_by(tips.definition)
        game, question = ready.with_seed(seating.seed).after(seating.answers)
    else:
        seating = seating._replace(seat=0, answers=())
        session = GameSession(ready, Stream.of_game(seed := pick_seed(seating.seed), 1))
        game, question = play_out(session, seed, 1, None), None
    strategies = strategies_of(ruleset)
    yield Replay(
        seating,
        table.names,
        strategies * (table.players // len(strategies)),
        tuple(_frames(game)),
        game.winners,
        tuple(
            _asking(game, question, seating.seat) if question else _last_words(game, is_cut_short)
        ),
        tuple(_options(game, question)) if question else (),
        tuple(_advice(question, tips)) if question and tips else (),
    )


def _asking(game: Playthrough, question: Question, seat: int) -> Iterator[str]:
    turn = game.turns[-1]
    roller = "You" if turn.seat == seat else table_of(game.ruleset).names[turn.seat - 1]
    rolled = f"{roller} rolled {roll}. " if (roll := roll_of(turn)) else ""
    yield f'{rolled}The rule {question.rule} asks you "{question.text}".'
    if question.secret:
        yield "Nobody sees your answer until all are in."
    yield house_rules(game.ruleset).get(question.rule, "")


def _options(game: Playthrough, question: Question) -> Iterator[tuple[str, str]]:
    for index, (option, seat) in enumerate(zip(question.options, question.seats, strict=True)):
        notes = list(_held(game.turns[-1], seat)) if seat else []
        notes += ["the usual answer"] if index == question.usual else []
        yield option, ", ".join(notes)


def _held(turn: Turn, seat: int) -> Iterator[str]:
    yield plural(turn.hands[seat - 1], "token")
    yield from (f"{n:,} {one.name}" for one in turn.pieces if (n := one.hands[seat - 1]))


def _advice(question: Question, tips: Tips) -> Iterator[str]:
    said = [words for asked, words in tips.said if asked.casefold() == question.text.casefold()]
    if question.tip is None or not said:
        yield "No tip was found that does better than the usual answer."
        return
    as_usual = ", as usual" if question.tip == question.usual else ""
    yield f"The tips would answer {question.options[question.tip]}{as_usual}."
    yield from said
    if len(said) > 1:
        yield "Where two tips apply, the later one stands."


def _last_words(game: Playthrough, is_cut_short: bool) -> Iterator[str]:
    teller = Storyteller(game)
    if not game.finished and is_cut_short:
        yield f"The drawn table stops after {MOST_TURNS:,} turns."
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
        dice = tuple(roll_of(turn).split())
        for event in turn.events:
            if event.seat and event.kind in ("seat", "unseat"):
                away = away | {event.seat} if event.kind == "unseat" else away - {event.seat}
        label, *first = (f"Turn {turn.number:,}",) if turn.number else start
        story = " ".join([*first, *_told(teller, turn)])
        yield Frame(label, turn.seat, dice, turn.hands, turn.pot, turn.pieces, away, story)


def _told(teller: Storyteller, turn: Turn) -> list[str]:
    return [f"[{rule}] {words}" if rule else words for rule, words in teller.tell(turn)]
