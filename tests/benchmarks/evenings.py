"""The speed of whole evenings of games."""

import statistics

from measuring import Baseline, report

from lrc_core import load_ruleset


def whole_evenings():
    baseline = Baseline()
    for name, players in (("party_night", 14), ("two_losses", 6), ("winner_carries", 6)):
        ruleset = load_ruleset(name, players=players)
        ratio = statistics.median(baseline.share(ruleset, 100_000) for _ in range(3))
        work = f"{name}, {players} players, 100,000 evenings"
        report(work, f"{ratio:.3f} of C", "0.10", ratio >= 0.10)
