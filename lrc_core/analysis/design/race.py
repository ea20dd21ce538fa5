"""Plays one variant in ever more games, until it clearly meets the brief or clearly misses it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

from lrc_core.analysis.design.intervals import missing_intervals
from lrc_core.analysis.design.space import Settings, Space
from lrc_core.analysis.design.verdict import BROKEN, OWN, Standing, Verdict, judged, standing_of
from lrc_core.analysis.finding import find_result
from lrc_core.analysis.request import Request
from lrc_core.analysis.results.figures import SAMPLED, SKILLED, Figure
from lrc_core.analysis.results.result import Result
from lrc_core.analysis.skill.figures import least_skill, per_roll
from lrc_core.analysis.variants.changes import settings_in
from lrc_core.analysis.variants.criteria import Condition, Criteria, Facts, fact_of, number_in
from lrc_core.analysis.variants.further import further_figures
from lrc_core.analysis.variants.grid import as_text, figures_of, trimmed
from lrc_core.engine.errors import InputError, LimitError, RuleError
from lrc_core.native.learning.cost import HOOK_TURN
from lrc_core.native.learning.shelf import Shelf
from lrc_core.ruleset.answerers import GOOD, USUAL
from lrc_core.ruleset.casting import played_by
from lrc_core.ruleset.load import with_definitions
from lrc_core.ruleset.model import Ruleset, seats_playing, strategies_of

GAMES = (125, 1_000, 4_000, 16_000, 64_000, 256_000, 1_000_000, 4_000_000)  # Rung by rung.
CLIMBING = 3  # The last rung of a first look, and the first of a final one.
MOST_TRACED = 16_000

# Costs, in native turns.
MOST_IN_A_RUN = 300_000_000
LEARNING = 10_000_000  # Of the turns of rules that have not been played before.
RUN, TRACED_GAME, SOLVING, LEARNING_TIPS = 1_000_000, 5_000, 100_000_000, 250_000_000


@attrs.frozen
class Entrant:
    """A variant to race. One with an `earlier` verdict goes one rung further.

    With `tips`, a table that plays them must meet the brief too. One with a `seed` of its own
    is final: it learns its own tips, and has its skill measured. If it is `thorough`, that is so
    even when it has already missed. A `glance` is the first look at its rules.
    """

    players: int
    settings: Settings
    tips: Mapping[str, Any] | None = None
    earlier: Verdict | None = None
    seed: int | None = None
    thorough: bool = False
    glance: bool = False


@attrs.frozen
class Race:
    """All that a worker needs, anywhere. A verdict depends only on this and the entrant."""

    space: Space
    criteria: Criteria
    varied: frozenset[str]
    request: Request

    @property
    def ruleset(self) -> Ruleset:
        return self.space.base

    def worker(self) -> Callable[[Entrant], Verdict]:
        return attrs.evolve(self, request=attrs.evolve(self.request, shelf=Shelf())).run

    def run(self, entrant: Entrant) -> Verdict:
        heat = _Heat(self, entrant)
        try:
            verdict = heat.run()
        except (InputError, RuleError, LimitError) as error:
            cause = "" if isinstance(error, InputError) else str(error)
            verdict = Verdict(Standing.MISSED, BROKEN, error=cause)
        return attrs.evolve(verdict, games=heat.games, cost=heat.cost)


class _Heat:
    """One entrant's race: usual players, its own, good ones, and skill last, as it costs most."""

    def __init__(self, race: Race, entrant: Entrant) -> None:
        self.games, self.cost = 0, RUN
        self._race, self._entrant = race, entrant
        self._final = entrant.seed is not None
        self._request = (
            attrs.evolve(race.request, seed=entrant.seed) if self._final else race.request
        )
        self._names = [*race.criteria.names, "turns"]
        self._conditions = [c for c in race.criteria.conditions if c.name not in SKILLED]
        self._rung = 0

    def run(self) -> Verdict:
        entrant, earlier = self._entrant, self._entrant.earlier
        ruleset = self._race.space.ruleset(entrant.players, entrant.settings)
        seated, before = {*strategies_of(ruleset)}, earlier.others if earlier else {}
        usual = ruleset if seated == {USUAL} else played_by(ruleset, USUAL)
        result, facts = self._play(usual, earlier.facts if earlier else {})
        if not result.choices:
            facts |= further_figures(result, set(SKILLED) & {*self._names}, self._request)
        elif "decisions" in self._names:
            facts |= self._ruled_out(per_roll(result, result.choices))
        others: dict[str, Facts] = {}
        tips = entrant.tips

        def verdict() -> Verdict:
            known = (c for c in self._race.criteria.conditions if c.name in facts)
            readings = [(c, facts) for c in dict.fromkeys([*self._conditions, *known])]
            return judged(readings + [(c, f) for f in others.values() for c in self._conditions])

        def goes_on() -> bool:
            return bool(result.choices) and (
                entrant.thorough or verdict().standing != Standing.MISSED
            )

        if seated not in ({USUAL}, {GOOD}) and goes_on():
            self.cost += LEARNING_TIPS * bool(seats_playing(ruleset, GOOD))
            _, others[OWN] = self._play(ruleset, before.get(OWN, {}))
        if (self._final or tips) and goes_on():
            coached = played_by(with_definitions(ruleset, tips) if tips else ruleset, GOOD)
            self.cost += LEARNING_TIPS * self._final
            played, others[GOOD] = self._play(coached, before.get(GOOD, {}))
            learnt = played.ruleset.to_dict().get("define", {}).get(GOOD)
            tips = learnt and {GOOD: learnt}
        if self._final and (named := set(SKILLED) & {*self._names}) and goes_on():
            facts |= self._skill(result, named)
        return attrs.evolve(
            verdict(),
            facts=facts,
            others=others,
            tips=tips,
            result=trimmed(result).to_dict(),
            rung=self._rung,
            left_to_tips=self._left_to_tips(result) if entrant.glance else 0,
        )

    def _play(self, ruleset: Ruleset, earlier: Facts) -> tuple[Result, dict[str, Any]]:
        facts: dict[str, Any] = dict(earlier)
        results = []

        def look(games: int) -> tuple[Facts, int]:
            # Tracing costs far more than playing, so feel that is settled is not measured again.
            settled = self._settled(facts) if not self._final else set()
            traces = set(SAMPLED) & {*self._names} - settled
            sample = min(max(games // 4, GAMES[0]), MOST_TRACED) if traces else 0
            request = attrs.evolve(
                self._request, games=games, sample=sample or None if self._final else sample
            )
            results.append(result := find_result(ruleset, request, request.seed))
            if result.partial:
                raise KeyboardInterrupt
            found = self._facts(result)
            facts.update({name: found[name] for name in found.keys() - (settled & {*SAMPLED})})
            self.cost += RUN + result.feel.sample * TRACED_GAME
            self.cost += SOLVING * (result.exploitability is not None)
            return facts, _cost_of_games(result)

        self._climb(look, self._conditions)
        return results[-1], facts

    def _ruled_out(self, at_most: Figure) -> Facts:
        """Only learning shows which choices are real, but there may be too few even if all are."""
        facts = {"decisions": at_most}
        floors = (c for c in self._race.criteria.conditions if c.name in facts and ">" in c.test)
        return facts if any(standing_of(c, facts) == Standing.MISSED for c in floors) else {}

    def _left_to_tips(self, result: Result) -> float:
        floors = (c for c in self._race.criteria.conditions if c.name == "skill" and ">" in c.test)
        wanted = max((number_in(c.bound) or 0 for c in floors), default=0)
        if wanted <= 1:
            return 0
        request = attrs.evolve(self._request, games=GAMES[CLIMBING])
        if result.choices:
            self.cost += LEARNING + GAMES[CLIMBING] * _cost_of_games(result) // (result.games or 1)
        return min(max((wanted - least_skill(result, request)) / (wanted - 1), 0), 1)

    def _skill(self, result: Result, names: set[str]) -> Facts:
        found: dict[str, Any] = {}

        def look(games: int) -> tuple[Facts, int]:
            found.update(further_figures(result, names, attrs.evolve(self._request, games=games)))
            return found, 2 * games * _cost_of_games(result) // (result.games or 1)

        self._climb(look, [c for c in self._race.criteria.conditions if c.name == "skill"])
        return found

    def _climb(self, look: Callable[[int], tuple[Facts, int]], conditions: list[Condition]) -> None:
        """Go up the rungs while the call is open. Figures to sort by need a fair sample too."""
        earlier = self._entrant.earlier
        first, last = (earlier.rung + 1,) * 2 if earlier else (0, CLIMBING)
        first, last = (CLIMBING, len(GAMES) - 1) if self._final else (first, last)
        sorts = not {key.lstrip("-") for key in self._race.criteria.order} <= self._race.varied
        for rung in range(first, last + 1):
            facts, cost = look(GAMES[rung])
            self.games, self.cost = self.games + GAMES[rung], self.cost + cost
            self._rung = max(self._rung, rung)
            if 4 * cost > MOST_IN_A_RUN:
                self._rung = len(GAMES) - 1
                return
            standing = judged((condition, facts) for condition in conditions).standing
            if standing == Standing.MISSED or (
                standing == Standing.MET and (self._final or not sorts)
            ):
                return

    def _settled(self, facts: Facts) -> set[str]:
        sorted_by = {key.lstrip("-") for key in self._race.criteria.order}
        unsettled = {c.name for c in self._conditions if standing_of(c, facts) != Standing.MET}
        return facts.keys() - unsettled - sorted_by

    def _facts(self, result: Result) -> Facts:
        names = {*self._names} - {*SKILLED}
        texts = {key: as_text(value) for key, value in settings_in(result.ruleset).items()}
        texts |= {**self._entrant.settings, "players": str(self._entrant.players)}
        everything: Facts = {
            **figures_of(result),
            **missing_intervals(result),
            **further_figures(result, names, self._request, watched=result.engine == "native"),
            **{key: texts[key] for key in self._race.varied & texts.keys()},
        }
        return dict(_present((name, fact_of(everything, name)) for name in sorted(names)))


def _present(named: Iterable[tuple[str, Any]]) -> Iterable[tuple[str, Any]]:
    return ((name, fact) for name, fact in named if fact is not None)


def _cost_of_games(result: Result) -> int:
    turns = round((result.games or 0) * (result.turns.value + len(result.seats)))
    return turns * (HOOK_TURN if result.engine == "hooks" else 1 + len(result.rules))
