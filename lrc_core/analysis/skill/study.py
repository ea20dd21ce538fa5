"""Finds out whether a ruleset's choices matter."""

import contextlib
import itertools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from lrc_core.analysis.good.tips import as_definition, in_english
from lrc_core.analysis.options import Engine, Progress, pick_seed
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.result import ZERO, Estimate, Result, was_answered
from lrc_core.analysis.results.skill import Advice, QuestionStats, Skill, StrategyStats, Tip
from lrc_core.analysis.skill import best_play, trials
from lrc_core.analysis.skill.trials import Showing
from lrc_core.engine.errors import InputError, LimitError, LrcError, RuleError
from lrc_core.ruleset.answerers import BEST, BEST_NET, GOOD, RANDOM, USUAL
from lrc_core.ruleset.casting import (
    name_for_tips,
    other_strategies,
    own_strategies,
    played_by,
    with_tips,
)
from lrc_core.ruleset.load import RulesetSource, load_ruleset
from lrc_core.ruleset.model import Ruleset, table_of

if TYPE_CHECKING:
    from lrc_core.analysis.good.learning import Learnt

# A table is small, and so solved, if its tokens can lie in this few ways and its
# chain, with all that the rules remember, takes this little memory.
SMALL_POSITIONS, SMALL_CHAIN = 2_000, 30_000_000


def skill(
    ruleset: RulesetSource,
    *,
    exact: bool = False,
    games: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    engine: Engine = "auto",
    cluster: str | None = None,
    max_memory: int | None = None,
    progress: Progress | None = None,
) -> Skill:
    """Give each strategy to one seat against a `usual` field, and rank them by their gain in wins.

    One of them is `good`: a few tips, which are learnt for this ruleset and table.
    Best play is solved if that is quick; or, given `exact` or `max_memory`, if it fits in memory.
    The others are solved at a small table or if `exact`, and simulated at a larger one or if
    `games` is given.
    """
    request = Request.among(locals())
    return run_skill(load_ruleset(ruleset), request)


def run_skill(ruleset: Ruleset, request: Request) -> Skill:
    study = _Study(played_by(ruleset, USUAL), request)
    partial = study.usual.partial
    try:
        if study.usual.choices and not partial:
            study.try_strategies(own_strategies(ruleset), other_strategies(ruleset))
            study.find_tips()
            study.find_best()
    except KeyboardInterrupt:
        partial = True
    return study.findings(partial)


class _Study:
    def __init__(self, ruleset: Ruleset, request: Request) -> None:
        self._ruleset, self._request, self._seed = ruleset, request, pick_seed(request.seed)
        table = table_of(ruleset)
        positions = math.comb(sum(table.tokens) + table.pot + table.players, table.players)
        small = positions <= SMALL_POSITIONS and not (request.games or request.cluster)
        self._solving = request.exact or small
        self._warnings: list[str] = []
        self._advice: tuple[Advice, ...] = ()
        self._why_no_best: str | None = None
        self._showings: dict[str, Showing] = {}
        self._trials = itertools.count()
        self._learnt: Learnt | None = None
        self._tips: list[Tip] = []
        self._showings[USUAL] = self._measure(ruleset, USUAL)
        self.usual: Result = self._showings[USUAL].results[0]

    def try_strategies(self, own: list[str], installed: list[str]) -> None:
        """The ruleset's `own` get a full trial, in case they answer only now and then."""
        for name in (RANDOM, *own, *filter(self._applies, installed)):
            showing = self._measure(self._ruleset, name)
            if name == RANDOM or any(map(was_answered, showing.results)):
                self._showings[name] = showing
            else:
                self._warnings.append(f"'{name}' is left out: it never gave an answer of its own.")
            if showing.results[0].partial:
                raise KeyboardInterrupt

    def find_tips(self) -> None:
        """If the name `good` is taken, the tips are not ranked."""
        from lrc_core.analysis.good.learning import learn  # Imports numba.

        self._learnt = learnt = learn(self._ruleset, self._request.progress)
        self._tips = [Tip(line.question, in_english(line), None) for line in learnt.lines]
        self._warnings += learnt.warnings
        if learnt.partial:
            raise KeyboardInterrupt
        good = self._showings[USUAL]
        for place, tip in enumerate(self._tips):
            so_far = with_tips(self._ruleset, as_definition(learnt.lines[: place + 1]))
            before, good = good, self._measure(*so_far)
            if good.results[0].partial:
                raise KeyboardInterrupt
            gain = trials.difference(good.win, before.win, not (good.games or before.games))
            self._tips[place] = attrs.evolve(tip, gain=gain)
        if name_for_tips(self._ruleset) == GOOD:
            self._showings[GOOD] = good

    def find_best(self) -> None:
        try:
            best, self._advice = best_play.respond(self._ruleset, BEST, self._request)
            self._showings[BEST] = best
            self._showings[BEST_NET], _ = best_play.respond(self._ruleset, BEST_NET, self._request)
        except LimitError as error:
            cause = str(error.__context__ or error)  # Without the offer of other strategies.
            if BEST in self._showings:
                self._warnings.append(f"'{BEST_NET}' is left out: {cause}")
            else:
                self._why_no_best = cause

    def findings(self, partial: bool) -> Skill:
        ranked = sorted(map(self._stats, self._showings), key=lambda one: -one.gain.value)
        warned: dict[str, list[str]] = {}
        for name, showing in self._showings.items():
            for text in dict.fromkeys(w for result in showing.results for w in result.warnings):
                warned.setdefault(text, []).append(name)
        of_results = (f"{', '.join(names)}: {text}" for text, names in warned.items())
        best = self._showings[BEST].results if BEST in self._showings else ()
        return Skill(
            ruleset=self._ruleset,
            unit=self.usual.unit,
            choices=self.usual.choices,
            strategies=tuple(ranked),
            advice=self._advice,
            exploitability=max((result.exploitability or 0.0 for result in best), default=None),
            why_no_best="the work was interrupted." if partial and not best else self._why_no_best,
            seed=self._seed if any(one.games for one in ranked) else None,
            partial=partial,
            warnings=(*self._warnings, *of_results),
            tips=tuple(self._tips),
            good=as_definition(self._learnt.lines) if self._learnt and self._tips else None,
            questions=tuple(self._questions()),
        )

    def _questions(self) -> Iterator[QuestionStats]:
        """Some come up only after an unusual answer."""
        results = (result for showing in self._showings.values() for result in showing.results)
        met = dict.fromkeys((one.rule, one.question) for r in results for one in r.choices)
        asked = {(one.rule, one.question): one.asked for one in self.usual.choices}
        for key in met if self._learnt and not self._learnt.partial else ():
            real = bool(self._learnt and self._learnt.is_real(key[1]))
            yield QuestionStats(*key, asked.get(key, ZERO), real)

    def _applies(self, installed: str) -> bool:
        """One that fails here may have been written for another game, so the rest go on."""
        try:
            return trials.applies(self.usual, installed, self._seed)
        except (InputError, RuleError) as error:
            if isinstance(error, RuleError) and error.rule != installed:
                raise
            self._warnings.append(f"'{installed}' is left out: {error}")
            return False

    def _measure(self, ruleset: Ruleset, name: str) -> Showing:
        request, trial = self._request.titled(name), next(self._trials)
        with _working_on(name):
            if self._solving:
                memory = request.max_memory
                memory = memory if request.exact else min(memory or SMALL_CHAIN, SMALL_CHAIN)
                solving = Request(exact=True, max_memory=memory, progress=request.progress)
                try:
                    return trials.try_out(ruleset, name, solving)
                except LimitError:
                    if request.exact:
                        raise
                    self._solving = False
            # Each has a seed of its own, so that their errors are independent.
            seed = (self._seed + trial) % 2**63
            return trials.try_out(ruleset, name, attrs.evolve(request, seed=seed))

    def _stats(self, name: str) -> StrategyStats:
        ours, usual = self._showings[name], self._showings[USUAL]
        exact = not (ours.games or usual.games)
        win, gain = ours.win, trials.difference(ours.win, usual.win, exact)
        net_gain = trials.difference(ours.net, usual.net, exact)
        doubt = trials.unusual_at_most(ours.results)
        if ours is usual:
            gain = net_gain = ZERO
        elif doubt is not None:  # It played the same games as a usual player would have.
            win, gain = usual.win, Estimate(0.0, 0 - doubt, doubt)
            net_gain = Estimate(0.0, min(net_gain.low, 0.0), max(net_gain.high, 0.0))
        method = ours.results[0].method
        return StrategyStats(name, win, gain, net_gain, method, ours.games, doubt is not None)


@contextlib.contextmanager
def _working_on(strategy: str) -> Iterator[None]:
    try:
        yield
    except LrcError as error:
        error.add_note(f"That was while trying the strategy '{strategy}'.")
        raise
