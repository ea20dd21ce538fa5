"""A ruleset as the page holds it: text, which is only ever data."""

import attrs

from lrc_core.ruleset.answerers import BEST, BEST_NET, GOOD
from lrc_core.ruleset.layers import Untrusted
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, seats_playing
from lrc_core.ruleset.parsing.mistakes import Place, refusal

MOST_CHARACTERS = 100_000


@attrs.frozen
class Sketch:
    name: str
    text: str
    plugins: tuple[str, ...] = ()  # From the command line, and never from a visitor.

    def load(self, **settings: object) -> Ruleset:
        self.check_size()
        file = Untrusted(self.name, self.text.encode(errors="replace"))
        return load_ruleset(file, settings=settings, plugins=self.plugins)

    def check_size(self) -> None:
        if len(self.text) > MOST_CHARACTERS:
            cause = f"the ruleset is past this page's limit of {MOST_CHARACTERS:,} characters."
            raise refusal(Place(self.name), cause)


def is_slow(ruleset: Ruleset) -> bool:
    """Whether play must first be solved or learnt."""
    return bool(seats_playing(ruleset, BEST, BEST_NET, GOOD))


def game_of(ruleset: Ruleset) -> dict[str, object]:
    """The keys that affect play."""
    return ruleset.to_dict() | {"name": "", "description": "", "min_players": 0}
