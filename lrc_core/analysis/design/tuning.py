"""Finds the numbers for one set of rules at one table, by moving to better neighbours."""

import contextlib
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import attrs

from lrc_core.analysis.design.race import CLIMBING, GAMES, Entrant
from lrc_core.analysis.design.space import Knob, Settings, Space, deals
from lrc_core.analysis.design.verdict import Standing, Verdict
from lrc_core.analysis.variants.criteria import Criteria

T = TypeVar("T")

# A part of the search. It yields what it wants raced, and is sent the verdicts.
Work = Generator[list[Entrant], list[Verdict], None]
Notches = tuple[int, ...]  # For each of some knobs, which of its values.

STRIDES = (1, -1, 4, -4)
FINALISTS = (4, 2, 1, 1)  # How many close calls get more games, round by round.


def together(parts: Iterable[Work]) -> Work:
    """All at once, so that there is work for every core."""
    wanted = {part: entrants for part in parts if (entrants := next(part, None)) is not None}
    while wanted:
        verdicts = iter((yield [entrant for entrants in wanted.values() for entrant in entrants]))
        asked, wanted = wanted, {}
        for part, entrants in asked.items():
            with contextlib.suppress(StopIteration):
                wanted[part] = part.send([next(verdicts) for _ in entrants])


class Point(NamedTuple):
    """Points with the same `rest` share their recordings, so it is cheap to move in `hands`."""

    rest: Notches
    hands: Notches


class Tuning:
    """`hint` has numbers that did well elsewhere. With `tips`, good players must pass as well."""

    def __init__(
        self,
        space: Space,
        criteria: Criteria,
        rules: Settings,
        players: int,
        hint: Settings,
        tips: Mapping[str, Any] | None = None,
    ) -> None:
        self.verdicts: dict[Point, Verdict] = {}
        self.rules, self.players, self.tips = rules, players, tips
        self._criteria = criteria
        knobs = space.numbers(players, rules)
        self._rest = [knob for knob in knobs if not deals(knob.key)]
        self._hands = [knob for knob in knobs if deals(knob.key)]
        self._home, self._hint = self.point_of({}), self.point_of(hint)
        self._explored: set[Point] = set()

    @property
    def best(self) -> Point:
        return min(self.verdicts, key=self._merit, default=self._hint)

    @property
    def passes(self) -> bool:
        return bool(self.verdicts) and self.verdicts[self.best].standing == Standing.MET

    def settings(self, point: Point) -> Settings:
        return {**self.rules, **{knob.key: knob.values[at] for knob, at in self._turned(point)}}

    def point_of(self, settings: Settings) -> Point:
        def at(knob: Knob) -> int:
            value = settings.get(knob.key)
            return knob.values.index(value) if value in knob.values else knob.home

        return Point(tuple(map(at, self._rest)), tuple(map(at, self._hands)))

    def changed(self, point: Point) -> dict[str, int]:
        """How many steps each number is from the designer's own, if it is not that."""
        return {
            knob.key: abs(at - knob.home) for knob, at in self._turned(point) if at != knob.home
        }

    def reject(self, point: Point, final: Verdict) -> None:
        """Fresh games did not bear it out. More would only be another chance at luck."""
        self.verdicts[point] = attrs.evolve(final, rung=len(GAMES))

    def glance(self) -> Work:
        settings = self.settings(self._hint)
        [self.verdicts[self._hint]] = yield [Entrant(self.players, settings, glance=True)]

    def tune(self, effort: int) -> Work:
        yield from self.tune_hands(effort)
        yield from self.tune_rest(effort)

    def tune_hands(self, effort: int) -> Work:
        """With the designer's other numbers; or with no effort, the hint's."""
        rest = self._home.rest if effort else self._hint.rest
        yield from self._deal(rest, self._hint.hands, _patience(effort))
        yield from self._settle(_patience(effort) if effort else 0)

    def tune_rest(self, effort: int) -> Work:
        """If the hands alone will not do, change the other numbers, and tune the hands for each."""
        if self.passes and not self._criteria.order:
            return
        patience = _patience(effort)

        def around(rest: Notches) -> Work:
            near = dict.fromkeys([rest, self._hint.rest, *_neighbours(rest, self._rest)])
            yield from together([self._deal(each, self.best.hands, patience) for each in near])
            yield from self._settle(patience)

        def ranked() -> list[Notches]:
            return list(dict.fromkeys(p.rest for p in sorted(self.verdicts, key=self._merit)))

        if self._rest:
            yield from _climb(ranked, around, set(), effort)

    def _deal(self, rest: Notches, hands: Notches, patience: int) -> Work:
        def around(point: Point) -> Work:
            return self._race(Point(rest, near) for near in _neighbours(point.hands, self._hands))

        def ranked() -> list[Point]:
            return sorted((point for point in self.verdicts if point.rest == rest), key=self._merit)

        yield from self._race([Point(rest, hands), Point(rest, self._home.hands)])
        yield from _climb(ranked, around, self._explored, patience)

    def _race(self, points: Iterable[Point]) -> Work:
        new = [point for point in dict.fromkeys(points) if point not in self.verdicts]
        if self.passes and not self._criteria.order:
            new = [point for point in new if self._size(point) < self._size(self.best)]
        entrants = [Entrant(self.players, self.settings(point), tips=self.tips) for point in new]
        self.verdicts.update(zip(new, (yield entrants) if new else [], strict=True))

    def _settle(self, patience: int) -> Work:
        """Successive halving, among the points that are too close to call."""
        for finalists in FINALISTS:
            close = [
                p for p in sorted(self.verdicts, key=self._merit) if _hopeful(self.verdicts[p])
            ]
            if self.passes or not (close := close[: finalists * patience]):
                return
            entrants = [
                Entrant(self.players, self.settings(p), tips=self.tips, earlier=self.verdicts[p])
                for p in close
            ]
            self.verdicts.update(zip(close, (yield entrants), strict=True))

    def _merit(self, point: Point) -> tuple[Any, ...]:
        verdict = self.verdicts[point]
        order = self._criteria.rank(verdict.facts) if verdict.standing == Standing.MET else []
        return verdict.standing, verdict.gap, verdict.doubt, order, self._size(point)

    def _size(self, point: Point) -> tuple[int, int]:
        changed = self.changed(point)
        return len(changed), sum(changed.values())

    def _turned(self, point: Point) -> Iterator[tuple[Knob, int]]:
        return zip([*self._hands, *self._rest], [*point.hands, *point.rest], strict=True)


def _patience(effort: int) -> int:
    return int(3 ** max(effort - 1, 0))


def _hopeful(verdict: Verdict) -> bool:
    """Luck widens the gaps between seats, so a small sample that misses gets a second look."""
    in_reach = not verdict.gap or verdict.rung <= CLIMBING + 1
    return verdict.standing == Standing.OPEN and in_reach and verdict.rung < len(GAMES) - 1


def _climb(
    ranked: Callable[[], list[T]], around: Callable[[T], Work], explored: set[T], patience: int
) -> Work:
    """Look around the best that is unexplored, until `patience` looks in a row find no better."""
    stalled = 0
    while stalled < patience and (order := ranked()):
        if (
            notches := next((notches for notches in order if notches not in explored), None)
        ) is None:
            return
        explored.add(notches)
        yield from around(notches)
        stalled = stalled + 1 if ranked()[0] == order[0] else 0


def _neighbours(notches: Notches, knobs: Sequence[Knob]) -> Iterator[Notches]:
    for which, knob in enumerate(knobs):
        for at in (notches[which] + stride for stride in STRIDES):
            if 0 <= at < len(knob.values):
                yield (*notches[:which], at, *notches[which + 1 :])
