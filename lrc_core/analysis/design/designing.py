"""Runs a search for a design, here, on every core or on a cluster."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Mapping

import attrs

from lrc_core.analysis.design.brief import Brief, check_conditions, with_soundness
from lrc_core.analysis.design.designs import Design, Designs, design_of
from lrc_core.analysis.design.race import GAMES, Entrant, Race
from lrc_core.analysis.design.search import Search
from lrc_core.analysis.design.space import Space
from lrc_core.analysis.design.tuning import Work
from lrc_core.analysis.design.verdict import Verdict
from lrc_core.analysis.finding import find_result
from lrc_core.analysis.options import (
    COMPILING,
    SECONDS_PER_ROLL,
    Engine,
    Progress,
    pick_seed,
    quiet,
)
from lrc_core.analysis.request import Request
from lrc_core.analysis.simulation import pools
from lrc_core.analysis.simulation.cluster import cluster_pool
from lrc_core.analysis.variants.criteria import read_criteria
from lrc_core.analysis.variants.grid import some
from lrc_core.engine.errors import InputError
from lrc_core.ruleset.load import RulesetSource, load_ruleset
from lrc_core.ruleset.model import layers_of

ALONE = 20  # A search that races no more entrants than this is over before processes could start.


def design(
    ruleset: RulesetSource,
    *,
    where: str | Iterable[str] = (),
    players: int | str | Iterable[int] | None = None,
    vary: Mapping[str, object] | None = None,
    sort: str | Iterable[str] = (),
    invent: bool = False,
    budget: float = 1,
    seed: int | None = None,
    jobs: int | None = None,
    engine: Engine = "auto",
    cluster: str | None = None,
    max_memory: int | None = None,
    seconds_per_roll: float = SECONDS_PER_ROLL,
    progress: Progress | None = None,
) -> Designs:
    """Search for a game that meets every condition of `where`, at every count of `players`.

    It changes only what `vary` names, as in `sweep`; or else tokens, dice, who starts, options and
    up to two added rules. With `invent`, it may also make up a rule. The fewest changes come first,
    unless there is a `sort`. `budget` scales the work. One `seed` gives the same designs for any
    `jobs`, and on a `cluster`. On Ctrl-C, the best so far is returned as `partial`.
    """
    request = Request.among(locals())
    brief = Brief(where=where, players=players, vary=vary, sort=sort, invent=invent, budget=budget)
    return run_design(ruleset, brief, request)


def run_design(
    ruleset: RulesetSource,
    brief: Brief,
    request: Request,
    watch: Callable[[Designs], None] | None = None,
) -> Designs:
    """`watch` is shown the best so far, whenever that changes."""
    space = Space(load_ruleset(ruleset), brief)
    varied = space.varied()
    asked = read_criteria(brief.where, brief.sort, None, varied, space.samples, exact=False)
    check_conditions(asked, varied)
    seed, jobs = pick_seed(request.seed), pools.jobs_for(request.jobs)
    # A fault in the designer's own game is no miss, and stops the search. This compiles, too.
    first = attrs.evolve(request, games=GAMES[0], sample=0, cluster=None)
    own = find_result(space.tables[min(space.tables)], first, seed)
    if own.partial:
        raise KeyboardInterrupt
    portable = attrs.evolve(request, seed=seed, jobs=1, cluster=None, progress=quiet)
    race = Race(space, with_soundness(asked), frozenset(varied), portable)
    search = Search(space, race.criteria, seed, brief.budget, bool(own.choices))
    return _Session(race, search, attrs.evolve(request, seed=seed, jobs=jobs), watch).run()


class _Session:
    """Has the search's entrants raced, and tells how it is going."""

    def __init__(
        self, race: Race, search: Search, request: Request, watch: Callable[[Designs], None] | None
    ) -> None:
        self._race, self._search, self._request, self._watch = race, search, request, watch
        self._stage = "Designing"
        self._shown: object = None
        self._pool: pools.WorkerPool[Verdict] | None = None
        self._exits = contextlib.ExitStack()
        here = attrs.evolve(race.request, jobs=request.jobs, progress=self._progress)
        self._worker = attrs.evolve(race, request=here).worker()

    def run(self) -> Designs:
        try:
            with self._exits:
                exhausted = self._do(self._search.explore(), limited=True)
                self._do(self._search.conclude(), limited=False)
        except KeyboardInterrupt:
            if not any(design.tables for design in self._designs()):
                raise
            return self._found(partial=True)
        found = self._found(partial=False, exhausted=exhausted)
        if not found.designs:
            raise InputError(f"no variant could be played. {' '.join(found.warnings)}".strip())
        return found

    def _do(self, work: Work, limited: bool) -> bool:
        """Whether it got to its end. Verdicts come in order, so it stops alike on any workers."""
        search, entrants = self._search, next(work, None)
        while entrants is not None:
            verdicts = []
            for entrant, verdict in zip(entrants, self._verdicts(entrants), strict=True):
                search.charge(entrant, verdict)
                verdicts.append(verdict)
                self._progress()
            try:
                with pools.uninterrupted():
                    entrants = work.send(verdicts)
            except StopIteration:
                entrants = None
            self._show_best()
            if limited and entrants is not None and search.spent >= search.allowance:
                return False
        return True

    def _verdicts(self, entrants: list[Entrant]) -> Iterator[Verdict]:
        request, jobs = self._request, self._request.jobs or 1
        if request.cluster is not None:
            self._pool = self._pool or self._exits.enter_context(
                cluster_pool(self._race, request.cluster)
            )
        elif jobs == 1 or len(entrants) == 1 or self._search.tried + len(entrants) <= ALONE:
            return map(self._worker, entrants)
        self._pool = self._pool or self._exits.enter_context(pools.processes(self._race, jobs))
        return self._pool.results((entrant,) for entrant in entrants)

    def _progress(self, stage: str = "", done: int = 0, total: int | None = None) -> None:
        share = min(self._search.spent / self._search.allowance, 1)
        if stage == COMPILING:
            self._request.progress(stage, done, total)
        else:
            self._request.progress(self._stage, int(100 * share), 100)

    def _show_best(self) -> None:
        drafts = self._search.shortlist()
        best = drafts[0]
        names = sorted(best.changes())
        self._stage = f"{'Met by' if best.met else 'Nearest'}: {', '.join(names) or 'no change'}"
        state = [(draft.met, [*map(draft.settings, draft.tunings)]) for draft in drafts]
        if self._watch and state != self._shown and (found := self._found(partial=True)).designs:
            self._shown = state
            self._watch(found)

    def _designs(self) -> Iterator[Design]:
        for draft in self._search.shortlist():
            with contextlib.suppress(InputError):  # The nearest may be invalid at some table.
                yield design_of(draft, self._race.space, self._race.criteria)

    def _found(self, partial: bool, exhausted: bool = False) -> Designs:
        space, designs = self._race.space, tuple(self._designs())
        return Designs(
            ruleset=space.base,
            designs=designs,
            tried=self._search.tried,
            games=self._search.games,
            seed=self._request.seed or 0,
            partial=partial,
            warnings=tuple(self._warnings(designs)),
            criteria=self._race.criteria,
            players=tuple(sorted(space.tables)),
            exhausted=exhausted,
        )

    def _warnings(self, designs: tuple[Design, ...]) -> Iterator[str]:
        space = self._race.space
        if errors := self._search.errors:
            cause, entrant = next(iter(errors.items()))
            settings = " ".join(f"{key}={value}" for key, value in entrant.settings.items())
            yield f"Some variants failed. With players={entrant.players} {settings}: {cause}"
        tables = [layer.tables for layer in layers_of(space.base).layers if layer.tables]
        if any(len(sizes) > sum(n in sizes for n in space.tables) for sizes in tables):
            yield (
                "The ruleset's by_players has tables that --players leaves out. "
                "The design has no entry for those."
            )
        warned: dict[str, dict[str, None]] = {}
        for number, design in enumerate(designs, 1):
            for table in design.tables:
                for text in table.result.warnings:
                    warned.setdefault(text, {})[f"design {number} with {table.players} players"] = (
                        None
                    )
        yield from (f"{some(list(places))}: {text}" for text, places in warned.items())
