"""The sizes of table that a ruleset's `by_players` tells apart."""

import contextlib
import itertools

from lrc_core.engine.errors import InputError
from lrc_core.ruleset.load import load_ruleset
from lrc_core.ruleset.model import Ruleset, layers_of
from lrc_core.ruleset.parsing.limits import MOST_PLAYERS


def by_size(ruleset: Ruleset) -> dict[range, Ruleset]:
    """The ruleset for each stretch of sizes that play alike. Empty without `by_players`."""
    entries = [layer.tables for layer in layers_of(ruleset).layers if layer.tables]
    fewest = ruleset.to_dict()["min_players"]
    ends = {end for sizes in entries for end in (fewest, sizes.start, sizes.stop, MOST_PLAYERS + 1)}
    found = {}
    for first, stop in itertools.pairwise(sorted(end for end in ends if end >= fewest)):
        with contextlib.suppress(InputError):  # A value for each seat fits only one size.
            found[range(first, stop)] = load_ruleset(ruleset, players=first)
    return found


def sizes_text(sizes: range) -> str:
    """As `by_players` takes them."""
    last = "" if sizes.stop > MOST_PLAYERS else sizes[-1]
    return f"{sizes.start}..{last}" if len(sizes) > 1 else str(sizes.start)
