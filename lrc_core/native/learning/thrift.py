"""How much learning a run can afford."""

import attrs

from lrc_core.native.learning.cost import HOOK_TURN, RECORDED_TURN

SHARE = 1 / 8  # Of what the hooks alone would cost, so that a run is never much slower than they.
FREE_RECORDINGS, OPEN_ENDED_RECORDINGS = 40, 8_000


@attrs.frozen
class Thrift:
    games: int | None  # How many the run will play, if that is known.

    def turns_to_wait(self, recordings: int, turns: int, games: int) -> int:
        """How many turns to play unrecorded before another recording, given these counts so far."""
        if self.games is None:
            recordings -= OPEN_ENDED_RECORDINGS
        else:
            turns = turns * max(self.games, games + 1) // (games + 1)
        owed = (recordings + 1 - FREE_RECORDINGS) * RECORDED_TURN - SHARE * turns * HOOK_TURN
        return round(RECORDED_TURN / HOOK_TURN / SHARE) if owed > 0 else 0
