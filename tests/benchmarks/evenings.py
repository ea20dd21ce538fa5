"""The speed of a whole evening of games."""

import statistics

from measuring import Baseline

from lrc_core import load_ruleset


def evenings(report):
    baseline, party = Baseline(), load_ruleset("party_night", players=14)
    ratio = statistics.median(baseline.share(party, 100_000) for _ in range(3))
    report("party_night, 14 players, 100,000 evenings", f"{ratio:.3f} of C", "0.10", ratio >= 0.1)
