"""Imported by the test server's workers, so that their jobs take a moment and not a minute."""

from lrc_core.analysis.design import race, search, tuning
from lrc_core.analysis.good import learning, survey
from lrc_core.web.jobs import studies

survey.BATCH //= 40
race.GAMES = tuning.GAMES = (125, 250, 500, 1_000, 2_000)
search.GLANCES = 2
studies.DEFAULT_GAMES, studies.FIRST_WORK = 1_000, 10_000


def _learn_aloud(ruleset, *arguments, learn=learning.learn):
    print(f"Learning tips for {ruleset.name}.", flush=True)
    return learn(ruleset, *arguments)


learning.learn = _learn_aloud
