"""Plays one game on the hooks and writes it down."""

from collections.abc import Callable

import attrs

from lrc_core.analysis.failures import attach
from lrc_core.analysis.options import MOST_GAMES, Progress, pick_seed, quiet, whole_between
from lrc_core.analysis.playing.faces import NarratedRulebook
from lrc_core.analysis.playing.playthrough import Pieces, Playthrough, Turn
from lrc_core.analysis.playing.script import OutOfRollsError, Script
from lrc_core.analysis.prepare import make_ready
from lrc_core.analysis.ready import Ready
from lrc_core.analysis.request import Request
from lrc_core.engine import cells as at
from lrc_core.engine.cells import Layout
from lrc_core.engine.chance import ChanceSource, Stream
from lrc_core.engine.errors import InputError, LimitError, RuleError, blaming
from lrc_core.engine.events import Event
from lrc_core.engine.game import Game
from lrc_core.engine.payout import Payout
from lrc_core.engine.pieces import where_counted
from lrc_core.engine.plugins import listeners
from lrc_core.engine.state import POT, State
from lrc_core.engine.turn import take_turn
from lrc_core.ruleset.load import RulesetSource, load_ruleset
from lrc_core.ruleset.model import plays_best, rulebook_of

MOST_NARRATED_HANDS = 50_000_000  # Turns times players: each turn keeps a copy of every hand.

# Each seat's chance of winning from each position.
OddsFinder = Callable[[list[list[int]]], list[tuple[float, ...]]]


class PauseError(InputError):
    """Stops a game at a question. As an `InputError`, it is not taken for a rule's failure."""


class GameSession:
    """A game that is played a turn at a time. With `rolls`, those and `script.add` are its dice."""

    def __init__(self, ready: Ready, chances: ChanceSource, rolls: str | None = None) -> None:
        self.ruleset, self.typed = ready.ruleset, rolls is not None
        self.log: list[Event] = []
        self.rules = NarratedRulebook(ready.rulebook(), self.log)
        self.state = State(Layout(self.rules.table), chances)
        self.script = Script(ready.ruleset, self.rules)
        if rolls is not None:
            self.script.add_game(rolls)
            self.rules.hand_over("throw", listeners({"rolls": self.script})["throw"])
        self.game = Game(self.state, self.rules, self.log)
        self._number = self._roller = self._rolls_before = 0

    def take_turn(self) -> Turn:
        """Play the next turn; the first call plays the opening, turn 0."""
        self._number, self._roller = self.state.cells[at.TURNS] + 1, self.state.roller
        self._rolls_before = len(self.script.used)
        self.log.clear()
        take_turn(self.rules, self.game)
        return self.last_turn()

    def last_turn(self) -> Turn:
        """The latest turn, as far as it got."""
        state = self.state
        return Turn(
            number=self._number,
            seat=(self._roller if self._number else state.roller) + 1,
            events=tuple(map(self._with_pips, self.log)),
            hands=tuple(state.cells[at.HANDS : state.layout.seated]),
            pot=state.cells[at.POT],
            pieces=tuple(self._counted(*piece) for piece in self.rules.pieces),
        )

    def _counted(self, rule: str, piece: str) -> Pieces:
        state, places = self.state, (*range(self.state.players), POT)
        *hands, pot = (state.read(*where_counted(state, rule, piece, place)) for place in places)
        is_shared = sum(name == piece for _, name in self.rules.pieces) > 1
        return Pieces(rule, f"{rule}.{piece}" if is_shared else piece, tuple(hands), pot)

    def _with_pips(self, event: Event) -> Event:
        typed = self.script.used[self._rolls_before :] if event.kind == "roll" else None
        return attrs.evolve(event, text=self.script.pips(typed[0])) if typed else event


def play(
    ruleset: RulesetSource,
    *,
    seed: int | None = None,
    game: int = 1,
    rolls: str | None = None,
    odds: bool = False,
    max_memory: int | None = None,
    progress: Progress | None = None,
) -> Playthrough:
    """Play game number `game` of the run with this `seed`, or the `rolls` given ("LLC ..R").

    `rolls` may also be one unbroken run of dice ("LLC..R"), with some to spare.
    With `odds`, each turn also carries every seat's exact chance of winning from there.
    """
    ruleset, seed = load_ruleset(ruleset), pick_seed(seed)
    game = whole_between(game, 1, MOST_GAMES, "game")
    if rolls is not None and (odds or plays_best(ruleset)):
        *throwers, _classic = rulebook_of(ruleset).listeners["throw"]
        exact = "the odds" if odds else "best play"
        if throwers:
            raise InputError(
                f"typed rolls would go round rule '{throwers[0].plugin_name}', which decides what "
                f"comes up, so {exact} could be wrong. Leave out the rolls or {exact}."
            )
    request = Request(max_memory=max_memory, progress=progress or quiet)
    ready = make_ready(ruleset, request, coached=odds)
    session = GameSession(ready, Stream.of_game(seed, game), rolls)
    finder = odds_finder(session, ready, max_memory, request.progress) if odds else None
    return play_out(session, seed, game, finder)


def odds_finder(
    session: GameSession, ready: Ready, max_memory: int | None, progress: Progress
) -> OddsFinder:
    from lrc_core.analysis.exact.solve import win_odds  # Only this needs numba.

    ruleset, layout, coach = ready.ruleset, session.state.layout, ready.coach
    return lambda positions: win_odds(ruleset, layout, positions, max_memory, progress, coach)


def play_out(session: GameSession, seed: int, game: int, odds: OddsFinder | None) -> Playthrough:
    """Play until the game ends, its typed rolls run out, or it pauses in the middle of a turn."""
    state = session.state
    turns: list[Turn] = []
    in_progress: list[Turn] = []
    positions: list[list[int]] = []
    with blaming(seed, game):
        while state.playing:
            if len(turns) * state.players > MOST_NARRATED_HANDS:
                raise LimitError(
                    f"this game is too long to narrate: {len(turns):,} turns so far, at "
                    f"{state.players:,} seats. Set max_turns below that to see how it begins."
                )
            before = state.cells.copy() if session.typed else state.cells
            try:
                turns.append(session.take_turn())
            except OutOfRollsError:
                state.cells = before
                break
            except PauseError:
                in_progress.append(session.last_turn())
                break
            except RuleError as error:
                so_far = [*turns, session.last_turn()]
                attach(error, _written_down(session, seed, game, so_far, finished=False))
                raise
            if odds:
                positions.append(state.cells.copy())
    if unused := session.script.waiting:
        raise InputError(
            f"the game ended after {len(session.script.used)} rolls, "
            f"with these left over: {' '.join(unused)}"
        )
    if odds:
        chances = odds(positions)
        turns = [attrs.evolve(t, odds=chance) for t, chance in zip(turns, chances, strict=True)]
    return _written_down(session, seed, game, turns + in_progress, state.over and not in_progress)


def _written_down(
    session: GameSession, seed: int, game: int, turns: list[Turn], finished: bool
) -> Playthrough:
    state, cells = session.state, session.state.cells.copy()
    if not finished:  # A rule may have failed after naming winners.
        cells[state.layout.won : state.layout.won + state.players] = [0] * state.players
    payout, stakes = Payout(cells, state.layout), session.rules.stakes
    return Playthrough(
        ruleset=session.ruleset,
        seed=seed,
        game=game,
        turns=tuple(turns),
        finished=finished,
        winners=tuple(seat for seat, won in enumerate(payout.won, 1) if won),
        unit=stakes.unit,
        net=payout.in_coins(stakes),
        typed=session.typed,
        next_seat=state.roller + 1 if state.playing else None,
        spare_dice=session.script.spare_dice(),
    )
