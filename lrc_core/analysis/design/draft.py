"""One set of rules, on its way to being a design: tuned for each table, then tried afresh."""

from collections.abc import Iterator

from lrc_core.analysis.design.race import Entrant
from lrc_core.analysis.design.space import Settings, Space
from lrc_core.analysis.design.tuning import Tuning, Work, together
from lrc_core.analysis.design.verdict import BROKEN, Standing, Verdict
from lrc_core.analysis.results.figures import SKILLED
from lrc_core.analysis.variants.criteria import Criteria

ATTEMPTS = 4


class Draft:
    """`tunings` has the tables that it has been tried at, the hardest first."""

    def __init__(
        self, space: Space, criteria: Criteria, rules: Settings, parent: "Draft | None" = None
    ) -> None:
        self.rules = rules
        self.effort, self.left_to_tips = 0, 0.0
        self.branched = self.exhausted = False
        self.finals: dict[int, Verdict] = {}  # For each table's best numbers, in fresh games.
        self.tunings: dict[int, Tuning] = {}
        self._space, self._criteria = space, criteria
        self._hints = {n: t.settings(t.best) for n, t in parent.tunings.items()} if parent else {}
        self._open(parent.hardest.players if parent else max(space.tables))

    @property
    def hardest(self) -> Tuning:
        return max(self.tunings.values(), key=self._distance_at)

    @property
    def distance(self) -> tuple[Standing, float]:
        """How its hardest table stands."""
        return self._distance_at(self.hardest)

    @property
    def total_gap(self) -> float:
        return sum(self._distance_at(tuning)[1] for tuning in self.tunings.values())

    @property
    def is_complete(self) -> bool:
        return len(self.finals) == len(self._space.tables)

    @property
    def met(self) -> bool:
        return self.is_complete and self.distance[0] == Standing.MET

    @property
    def asks(self) -> bool:
        return any(verdict.asks for players in self.tunings if (verdict := self.verdict(players)))

    def verdict(self, players: int) -> Verdict | None:
        tuning = self.tunings.get(players)
        return self.finals.get(players) or (tuning.verdicts.get(tuning.best) if tuning else None)

    def settings(self, players: int) -> Settings:
        tuning = self.tunings.get(players)
        return tuning.settings(tuning.best) if tuning else self.rules

    @property
    def new_rules(self) -> list[str]:
        """Those that differ from the rules that the search began with."""
        changed = self.rules.items() - self._space.start.items()
        return [f"{key}={value}".removesuffix("=on") for key, value in changed]

    def changes(self) -> frozenset[str]:
        """Its new rules, and the key of each number that it changes at any table."""
        numbers = (key for tuning in self.tunings.values() for key in tuning.changed(tuning.best))
        return frozenset([*self.new_rules, *numbers])

    def glance(self) -> Work:
        yield from (tuning := self.hardest).glance()
        self.left_to_tips = tuning.verdicts[tuning.best].left_to_tips

    def tune(self) -> Work:
        """Try harder than last time. No other table matters until the hardest passes."""
        self.effort += 1
        before = self._tried()
        # Tips are slow to learn, so rules that lean on them let their branches be seen first.
        yield from self._tune(self.effort - bool(self.left_to_tips))
        self.exhausted = self.effort > 1 and self._tried() == before

    def passes(self) -> bool:
        tunings = self.tunings.values()
        return len(tunings) == len(self._space.tables) and all(t.passes for t in tunings)

    def confirm(self, seeds: Iterator[int]) -> Work:
        """Try each table's numbers in fresh games, and look for others where they fail.

        Learning good play is slow. So one table learns first, and the others are tuned by its tips.
        """
        for attempt in range(ATTEMPTS):
            waiting = [t for t in self.tunings.values() if t.players not in self.finals]
            trying = waiting[:1] if self.asks and not attempt else waiting
            verdicts = yield [
                Entrant(t.players, t.settings(t.best), seed=next(seeds)) for t in trying
            ]
            for tuning, verdict in zip(trying, verdicts, strict=True):
                self._take(tuning, verdict)
            if self.met or any(verdict.missed & {*SKILLED} for verdict in verdicts):
                return
            for tuning in waiting[len(trying) :] if verdicts[0].tips else ():
                self._open(tuning.players, verdicts[0])
            yield from self._tune(self.effort)
            if not self.passes():
                return

    def complete(self, seeds: Iterator[int]) -> Work:
        """Give every table some numbers and fresh figures, whether or not they meet the brief."""
        yield from together([self._open(players).tune_hands(0) for players in self._untried()])
        waiting = [t for t in self.tunings.values() if t.players not in self.finals]
        verdicts = yield [
            Entrant(t.players, t.settings(t.best), seed=next(seeds), thorough=True) for t in waiting
        ]
        self.finals.update(zip((t.players for t in waiting), verdicts, strict=True))

    def _tune(self, effort: int) -> Work:
        hardest = self.hardest
        if hardest.players not in self.finals:
            yield from hardest.tune(effort)
        if not (hardest.passes and effort):
            return
        for players in self._untried():
            self._open(players)
        others = [tuning for tuning in self.tunings.values() if not tuning.passes]
        yield from together([tuning.tune_hands(effort) for tuning in others])
        for tuning in sorted(others, key=self._distance_at, reverse=True):
            yield from tuning.tune_rest(effort)
            if not tuning.passes:
                return

    def _distance_at(self, tuning: Tuning) -> tuple[Standing, float]:
        verdict = self.verdict(tuning.players)
        return (verdict.standing, verdict.gap) if verdict else (Standing.MISSED, BROKEN)

    def _take(self, tuning: Tuning, final: Verdict) -> None:
        if final.standing == Standing.MET:
            self.finals[tuning.players] = final
            return
        point = tuning.best
        if final.tips and not final.missed & {*SKILLED}:
            tuning = self._open(tuning.players, final)
        tuning.reject(point, final)

    def _open(self, players: int, coached: Verdict | None = None) -> Tuning:
        known = self.tunings.get(players) or next(iter(self.tunings.values()), None)
        hint = known.settings(known.best) if known else {}
        if players not in self.tunings:
            hint = self._hints.get(players, hint)
        tips = coached.tips if coached else None
        self.tunings[players] = Tuning(self._space, self._criteria, self.rules, players, hint, tips)
        return self.tunings[players]

    def _untried(self) -> list[int]:
        return [players for players in self._space.tables if players not in self.tunings]

    def _tried(self) -> int:
        return sum(v.cost for tuning in self.tunings.values() for v in tuning.verdicts.values())
