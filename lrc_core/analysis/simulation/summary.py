"""Turns a tally into a result."""

import itertools
import math
from collections import Counter
from fractions import Fraction

from lrc_core.analysis.results import estimates
from lrc_core.analysis.results.estimates import (
    FEWEST_GAMES,
    count_of,
    mean_of,
    proportion_of,
    share_of,
    sums_of,
)
from lrc_core.analysis.results.evening import as_evening
from lrc_core.analysis.results.result import (
    Estimate,
    Feel,
    Length,
    Net,
    Result,
    Seat,
    takes_home,
)
from lrc_core.analysis.results.rules import answered, choice_stats, rule_stats
from lrc_core.analysis.simulation.feel import GameFeel, course_of
from lrc_core.analysis.simulation.job import Job
from lrc_core.analysis.simulation.tally import Tally
from lrc_core.engine.cells import DEALS, Block
from lrc_core.engine.rulebook import Rulebook
from lrc_core.engine.table import Stakes
from lrc_core.ruleset.model import rulebook_of, versions_of


def summarize(
    job: Job,
    tally: Tally,
    seconds_per_roll: float,
    warnings: list[str],
    partial: bool,
    rotates: bool,
) -> Result:
    """`rotates` says that the rules were watched, and never told seats apart."""
    rules, games = rulebook_of(job.ruleset), tally.games
    seats, squares = _seats(tally, rules)
    throws = _length(tally.throws, games)
    counters = {
        block: count_of(total, squares, games, absolute)
        for block, (total, squares, absolute) in tally.sums.items()
        if isinstance(block, Block) and block.use != "seat counter" and absolute
    }
    if tally.unfinished:
        warnings.append(
            f"{tally.unfinished:,} of {games:,} games had not ended after max_turns "
            f"({rules.table.max_turns:,} turns). They count with hands kept and the pot unpaid."
        )
    if games < FEWEST_GAMES:
        warnings.append(
            f"With fewer than {FEWEST_GAMES} games, intervals for means are too narrow."
        )
    # Games too long to trace are missing. Those after the first gap would tilt the sample.
    numbers = itertools.takewhile(tally.sample.__contains__, itertools.count(1))
    sample = [tally.sample[number] for number in numbers]
    never = count_of(0, 0, games)
    in_play = rule_stats(rules, counters, _by_seat(tally), never)
    result = Result(
        method="simulation",
        engine="native" if job.native else "hooks",
        ruleset=job.ruleset,
        unit=rules.stakes.unit,
        versions=versions_of(job.ruleset),
        warnings=tuple(warnings),
        seats=seats,
        fairness=estimates.sampled_fairness(seats, squares, games),
        turns=_length(tally.turns, games),
        rolls=_length(tally.rolls, games),
        throws=throws,
        deals=counters.get(DEALS),
        policy=job.policy,
        spending={float(rules.stakes.token * tokens): n for tokens, n in tally.spend.items()},
        minutes=estimates.in_minutes(throws, seconds_per_roll),
        seconds_per_roll=seconds_per_roll,
        no_winner=share_of(tally.no_winner, tally.no_winner, games),
        unfinished=share_of(tally.unfinished, tally.unfinished, games),
        feel=_feel(tally, sample, rules.stakes),
        rules=in_play,
        choices=choice_stats(counters, never),
        answered=answered(rules, counters),
        games=games,
        seed=job.seed,
        partial=partial,
        course=course_of(sample) if sample else None,
        symmetric=rules.table.starts_even and (rotates or not in_play),
    )
    return as_evening(result, rules)


def _by_seat(tally: Tally) -> dict[Block, tuple[Estimate, ...]]:
    return {
        block: tuple(count_of(x, xx, tally.games, absolute) for x, xx, absolute in sums.T)
        for block, sums in tally.sums.items()
        if isinstance(block, Block) and block.use == "seat counter" and sums.any()
    }


def _seats(tally: Tally, rules: Rulebook) -> tuple[tuple[Seat, ...], list[Fraction]]:
    token, prize = Fraction(rules.stakes.token), Fraction(rules.stakes.prize)
    winnings = float(token * (sum(rules.table.tokens) + rules.table.pot) + prize)
    seats, squares = [], []
    percentiles = tally.nets.percentiles(rules.table.players, tally.games, rules.stakes)
    for seat, name in enumerate(rules.table.names):
        wins = win_squares = net = net_squares = Fraction(0)
        for split, sums in tally.splits.items():
            x, xx, w, xw = sums[:, seat]
            wins += Fraction(w, split)
            win_squares += Fraction(w, split**2)
            net += (token * x + prize * w) / split
            net_squares += (token**2 * xx + 2 * token * prize * xw + prize**2 * w) / split**2
        win = share_of(wins, win_squares, tally.games)
        # The rare event is a win, or a loss for a seat that mostly wins.
        rare = min(wins, tally.games - wins) < estimates.FEW_EVENTS
        event = winnings if rare else float(token)
        down, up = (0, event) if win.value < 0.5 else (event, 0)
        mean = mean_of(net, net_squares, tally.games, down, up)
        spread = Net(mean.value, mean.low, mean.high, *percentiles[seat])
        seats.append(Seat(seat + 1, name, win, spread, takes_home(mean, seat, rules)))
        squares.append(win_squares)
    return tuple(seats), squares


def _length(lengths: Counter[int], games: int) -> Length:
    total, squares = (sum(n**power * count for n, count in lengths.items()) for power in (1, 2))
    sd = math.sqrt(estimates.variance_of(total, squares, games))
    return estimates.length_of(count_of(total, squares, games), sd, lengths, games)


def _feel(tally: Tally, sample: list[GameFeel], stakes: Stakes) -> Feel:
    comebacks = [game.comeback for game in sample if game.comeback is not None]
    token, (pot, pot_squares, _) = Fraction(stakes.token), tally.sums["pot"]
    won = tally.games - tally.unfinished - tally.no_winner
    return Feel(
        sample=len(sample),
        idle_share=proportion_of(*sums_of(game.idle_share for game in sample)) if sample else None,
        longest_wait=count_of(*sums_of(game.longest_wait for game in sample)) if sample else None,
        comeback=share_of(*sums_of(comebacks)) if comebacks else None,
        lead_changes=count_of(*sums_of(game.lead_changes for game in sample)) if sample else None,
        pot_won=estimates.scaled(count_of(pot, pot_squares, won), float(token)) if won else None,
        spend_p95=float(token * (estimates.percentile(tally.spend, 95, tally.games) or 0)),
    )
