"""Learns tips in rounds: play them with a probe, and revise them by what it finds."""

import functools
import threading
from collections.abc import Callable, Mapping, Sequence

import attrs

from lrc_core.analysis.good.evidence import Evidence
from lrc_core.analysis.good.pilot import topics_of
from lrc_core.analysis.good.probe import Log, Probe
from lrc_core.analysis.good.revising import is_in_doubt, is_real, pruned, revised
from lrc_core.analysis.good.survey import Survey
from lrc_core.analysis.good.tips import Line, as_definition
from lrc_core.analysis.options import Progress
from lrc_core.analysis.simulation.hooks_runner import HooksRunner
from lrc_core.analysis.simulation.run import announce_compiling
from lrc_core.engine.choices import Answerer
from lrc_core.engine.errors import RuleError
from lrc_core.engine.player import PerSeat
from lrc_core.engine.rulebook import Rulebook
from lrc_core.native.learning.learner import Learner
from lrc_core.native.learning.needs import Needs, relearning
from lrc_core.native.learning.thrift import Thrift
from lrc_core.native.purity.hidden import HiddenStateError, not_replayable
from lrc_core.native.runner import NativeRunner
from lrc_core.ruleset.answerers import BEST, BEST_NET, USUAL
from lrc_core.ruleset.casting import on_trial, played_by, with_seats, with_tips
from lrc_core.ruleset.model import Ruleset, code_digests_of, rulebook_of, seats_playing, table_of
from lrc_core.ruleset.trial import OnTrial

MOST_ROUNDS = 4
BATCHES = (8, 16, 32)  # A round plays on while a large gain is in doubt.
LEAST_GAIN, LARGE_GAIN = 0.001, 0.02  # Of a tip, as parts of an even share of the wins.
MOST_KEPT = 256
SEED = 0x600D << 40  # No person would type it, so tips are always judged on other games.


@attrs.frozen
class Learnt:
    """Questions are known by their text in lower case. One that was never met is in neither."""

    by_question: Mapping[str, tuple[Line, ...]] = attrs.Factory(dict)
    real: Mapping[str, bool] = attrs.Factory(dict)
    warnings: tuple[str, ...] = ()
    partial: bool = False

    @property
    def lines(self) -> list[Line]:
        return [line for lines in self.by_question.values() for line in lines]

    def is_real(self, question: str) -> bool:
        return self.real.get(question.casefold(), False)


@attrs.frozen
class _Table:
    """The tips are for these `seats`, which are usual in the `ruleset`; or else for any one."""

    ruleset: Ruleset
    seats: tuple[int, ...]

    def rulebook(self, lines: Sequence[Line], log: Log) -> tuple[Rulebook, int]:
        """With a probe for each seat that plays the tips, and how many those are in a game."""
        ruleset, seats = self.ruleset, self.seats or range(table_of(self.ruleset).players)
        if lines:
            ruleset, name = with_tips(ruleset, as_definition(lines))
            ruleset = with_seats(ruleset, seats, name)
        is_trial = bool(lines) and not self.seats
        rules = rulebook_of(on_trial(ruleset, exact=False) if is_trial else ruleset)

        def probed(own: Answerer) -> Answerer:
            return (
                OnTrial(Probe(own.strategy, log)) if isinstance(own, OnTrial) else Probe(own, log)
            )

        answerers = [probed(a) if seat in seats else a for seat, a in enumerate(rules.by_seat)]
        rules.answerers, rules.answers_see_roll = PerSeat(*answerers), True
        return rules, 1 if is_trial else len(seats)


# What each round has come to, so that a study that needs a ruleset twice learns it once.
_kept: dict[tuple[object, ...], Learnt] = {}


def learn(ruleset: Ruleset, progress: Progress, seats: Sequence[int] = ()) -> Learnt:
    """Tips for these seats, or for any one among usual players. Ctrl-C keeps those so far."""
    first = table = _Table(played_by(ruleset, USUAL), ())
    if seats:
        # Best play is solved against the tips, so it cannot be there as they are learnt.
        field = with_seats(ruleset, {*seats, *seats_playing(ruleset, BEST, BEST_NET)}, USUAL)
        if field != first.ruleset:
            first = table = _Table(field, (*seats,))
        elif len(seats) > 1:
            table = _Table(field, (*seats,))
    learnt, digests = Learnt(), tuple(code_digests_of(ruleset).items())
    try:
        for number in range(MOST_ROUNDS):
            before, key = learnt, (table if number else first, number, digests)
            if key not in _kept:
                if len(_kept) >= MOST_KEPT:
                    _kept.clear()
                _kept[key] = _round(table if number else first, learnt, number, progress)
            if (learnt := _kept[key]).lines == before.lines:
                break
    except KeyboardInterrupt:
        return attrs.evolve(learnt, partial=True)
    except RuleError as error:
        error.seed = error.game = None  # No command plays those games.
        error.add_note("That was while learning 'good', which tries answers at random.")
        raise
    return learnt


def learn_in_full(ruleset: Ruleset, progress: Progress, seats: Sequence[int] = ()) -> Learnt:
    if (learnt := learn(ruleset, progress, seats)).partial:
        raise KeyboardInterrupt
    return learnt


def _round(table: _Table, so_far: Learnt, number: int, progress: Progress) -> Learnt:
    announce_compiling(progress)
    report = functools.partial(progress, f"Learning tips, round {number + 1}")
    evidence, warnings = _gather(table, so_far, SEED + number, report)
    by_question, real = dict(so_far.by_question), dict(so_far.real)
    least = LEAST_GAIN / table_of(table.ruleset).players
    for key, found in evidence.items():
        lines = by_question.get(key, ())
        if found.is_writable:
            # A tip may lead where no game had gone, so the last round only checks the others'.
            revise = revised if number < MOST_ROUNDS - 1 else pruned
            by_question[key] = tuple(revise(found, lines, least))
        else:
            warnings.append(
                f"'{found.question}' gets no tip: the rule language cannot write its options. It "
                "has players, yes and no, whole numbers and words, and one kind at a time."
            )
        if key not in real or by_question.get(key, ()) != lines:
            real[key] = is_real(found, by_question.get(key, ()))
    return Learnt(by_question, real, tuple(dict.fromkeys((*so_far.warnings, *warnings))))


def _gather(
    table: _Table, so_far: Learnt, seed: int, report: Callable[[int, int], None]
) -> tuple[dict[str, Evidence], list[str]]:
    lines, large = so_far.lines, LARGE_GAIN / table_of(table.ruleset).players
    log = Log(rulebook_of(table.ruleset).faces, topics_of(table.ruleset))
    why_slow = not_replayable(table.rulebook(lines, log)[0])

    def attempt(needs: Needs) -> tuple[dict[str, Evidence], str | None]:
        rules, probes = table.rulebook(lines, log)
        learner, stop = None if why_slow else Learner(rules, needs=needs), threading.Event()
        runner = NativeRunner(learner, stop, Thrift(None)) if learner else HooksRunner(rules, stop)
        survey = Survey(runner, learner, log, probes, seed)
        for batches in BATCHES:
            while survey.batches < batches and (log.menus or not survey.batches):
                report(survey.batches, batches + 1)
                survey.play_batch()
            evidence = survey.evidence(so_far.by_question)
            if batches == BATCHES[-1] or not any(
                is_in_doubt(found, so_far.by_question.get(key, ()), large)
                for key, found in evidence.items()
            ):
                break
        if learner and runner.hook_turns > 2 * runner.recordings:
            return evidence, f"Too many turns were new to learn. {learner.widest_question()}"
        return evidence, why_slow

    try:
        evidence, why = relearning(attempt)
    except HiddenStateError as error:
        why_slow = str(error)
        evidence, why = relearning(attempt)
    slowly = f"{why} So 'good' is learnt on the hooks, from far fewer games, and has fewer tips."
    return evidence, [slowly] if why and evidence else []
