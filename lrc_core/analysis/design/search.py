"""Decides which drafts get the work: those that are nearest, and have had the least of it."""

import itertools
import math
import statistics
from collections.abc import Iterator
from typing import Any

from lrc_core.analysis.design.draft import Draft
from lrc_core.analysis.design.race import LEARNING, Entrant
from lrc_core.analysis.design.space import Settings, Space, deals
from lrc_core.analysis.design.tuning import Work, together
from lrc_core.analysis.design.verdict import Standing, Verdict
from lrc_core.analysis.results.figures import SKILLED, Figure
from lrc_core.analysis.variants.criteria import Criteria

MOST_DESIGNS = 3
AT_ONCE, GLANCES = 4, 32  # Of drafts. The budget is looked at between one batch and the next.
MOST_INVENTIONS_AGAIN = 20
NEAR = 0.05  # Gaps well below this are all as promising.

# Work is counted in native turns and not timed, so that a seed repeats.
BUDGET = 2_000_000_000
WITH_CHOICES = 5  # Times as much, since good play has to be learnt at every table.
WITH_INVENTIONS = 2  # A glance at each takes about one budget.
CONCLUDING = 0.5  # Of the allowance, on top, for measuring the nearest.


class Search:
    def __init__(
        self, space: Space, criteria: Criteria, seed: int, budget: float, asks: bool
    ) -> None:
        """`asks` says that the designer's game has choices."""
        self.spent = self.games = 0
        self.errors: dict[str, Entrant] = {}
        self._wants_choices = asks or bool({*SKILLED} & {*criteria.names})
        self._budget = BUDGET * budget * (WITH_INVENTIONS if space.inventions else 1)
        self.allowance = self._budget * (WITH_CHOICES if self._wants_choices else 1)
        self._space, self._criteria = space, criteria
        self._seeds = ((seed + n) % 2**63 for n in itertools.count(1))
        self._drafts = {_key(space.start): Draft(space, criteria, space.start)}
        self._raced: set[object] = set()
        self._learnt: set[object] = set()

    @property
    def tried(self) -> int:
        return len(self._raced)

    def charge(self, entrant: Entrant, verdict: Verdict) -> None:
        rules = entrant.players, _key({k: v for k, v in entrant.settings.items() if not deals(k)})
        self.spent += verdict.cost + LEARNING * (rules not in self._learnt)
        self.games += verdict.games
        self._learnt.add(rules)
        self._raced.add((entrant.players, _key(entrant.settings)))
        if verdict.error:
            self.errors.setdefault(verdict.error, entrant)

    def explore(self) -> Work:
        """Until there is nothing left to try. Whoever runs it stops at the `allowance`."""
        while drafts := self._next():
            met = self._met()
            yield from together([self._advance(draft) for draft in drafts])
            for draft in sorted(drafts, key=lambda draft: (draft.asks, len(draft.changes()))):
                if draft.passes() and not draft.met and not self._is_needless(draft):
                    yield from draft.confirm(self._seeds)
            if self._met() and not met and not self._criteria.order:
                # Other designs are a courtesy, and should not keep the first waiting for long.
                courtesy = min(self.spent / 2 + self._budget / 10, self._budget / 2)
                self.allowance = min(self.allowance, self.spent + courtesy)

    def conclude(self) -> Work:
        """If nothing has met the brief, measure the nearest in full.

        It may do badly at the tables that it had not tried, and another is then the nearest.
        """
        enough = self.spent + self.allowance * CONCLUDING
        hopeful = [d for d in self._drafts.values() if d.effort or d.distance[0] != Standing.MISSED]
        while not self._met() and self.spent < enough:
            if (nearest := min(hopeful, key=_nearness)).is_complete:
                return
            yield from nearest.complete(self._seeds)

    def shortlist(self) -> list[Draft]:
        """The best that really differ, or else the nearest."""
        chosen: list[Draft] = []
        for draft in sorted(self._met(), key=self._merit):
            if not any(self._alike(draft, other) for other in chosen):
                chosen.append(draft)
        drafts = self._drafts.values()
        nearest = min([draft for draft in drafts if draft.is_complete] or drafts, key=_nearness)
        return chosen[:MOST_DESIGNS] or [nearest]

    def _met(self) -> list[Draft]:
        return [draft for draft in self._drafts.values() if draft.met]

    def _next(self) -> list[Draft]:
        met = self.shortlist() if self._met() and not self._criteria.order else []
        if len(met) == MOST_DESIGNS or any(not draft.changes() for draft in met):
            return []
        live = [d for d in self._drafts.values() if self._must_branch(d) or self._may_improve(d)]
        live = sorted(live, key=self._priority)[:AT_ONCE]
        if (
            live and live[0].distance[0] == Standing.MET
        ):  # It may be the answer, and should not wait.
            return live[:1]
        return [draft for draft in live if self._priority(draft) <= 1.5 * self._priority(live[0])]

    def _must_branch(self, draft: Draft) -> bool:
        return draft.effort > 0 and not draft.branched

    def _may_improve(self, draft: Draft) -> bool:
        return not (draft.exhausted or draft.met or (draft.effort and draft.passes()))

    def _priority(self, draft: Draft) -> float:
        """The lowest goes next. Each round of work doubles it, so that no draft has it all."""
        rounds = draft.effort + 2 * draft.branched
        slow = 4 if draft.asks and not self._wants_choices else 1
        gap = draft.distance[1] + draft.left_to_tips
        return float((gap + NEAR) * 2**rounds * 1.5 ** len(draft.new_rules) * slow)

    def _advance(self, draft: Draft) -> Work:
        if not self._must_branch(draft):
            yield from draft.tune()
            return
        draft.branched = True
        children = [Draft(self._space, self._criteria, rules, draft) for rules in self._new(draft)]
        self._drafts |= {_key(child.rules): child for child in children}
        for start in range(0, len(children), GLANCES):
            yield from together([child.glance() for child in children[start : start + GLANCES]])

    def _new(self, parent: Draft) -> Iterator[Settings]:
        """Of the inventions that have been seen, only those that did best are tried again."""
        seen: dict[str, None] = {}
        for draft in sorted(self._drafts.values(), key=lambda draft: draft.distance):
            seen |= dict.fromkeys(self._space.invented(draft.rules))
        poor = {*list(seen)[MOST_INVENTIONS_AGAIN:]} - parent.rules.keys()
        for rules in self._space.next_to(parent.rules):
            if _key(rules) not in self._drafts and poor.isdisjoint(rules):
                yield rules

    def _is_needless(self, draft: Draft) -> bool:
        """Whether part of it is enough, and nothing is to be gained by the rest."""
        parts = (other.changes() <= draft.changes() for other in self._met())
        return not self._criteria.order and any(parts)

    def _merit(self, draft: Draft) -> tuple[Any, ...]:
        """A figure to sort by is averaged over the tables."""
        ranks = zip(
            *(self._criteria.rank(final.facts) for final in draft.finals.values()), strict=True
        )
        order = [statistics.fmean(math.inf if none else n for none, n in rank) for rank in ranks]
        invented = self._space.invented(draft.rules)
        return order, len(draft.changes()), len(invented), len(draft.new_rules)

    def _alike(self, one: Draft, other: Draft) -> bool:
        """One is the other and more; or they differ only in rules that play the same."""
        if one.changes() <= other.changes() or other.changes() <= one.changes():
            return True
        return all(_plays_alike(one, other, players) for players in self._space.tables)


def _nearness(draft: Draft) -> tuple[Standing, float, int]:
    """A new rule has to bring it nearer by more than luck would."""
    gap = (draft.total_gap + NEAR) * 1.25 ** len(draft.new_rules)
    return draft.distance[0], gap, len(draft.changes())


def _plays_alike(one: Draft, other: Draft, players: int) -> bool:
    numbers = [{*d.settings(players).items()} - d.rules.items() for d in (one, other)]
    ours, theirs = (draft.finals[players].facts["turns"] for draft in (one, other))
    assert isinstance(ours, Figure) and isinstance(theirs, Figure)
    return numbers[0] == numbers[1] and ours.overlaps(theirs)


def _key(settings: Settings) -> frozenset[tuple[str, str]]:
    return frozenset(settings.items())
