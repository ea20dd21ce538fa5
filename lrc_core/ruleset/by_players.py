"""The key `by_players`: a layer for each size of table."""

from lrc_core.ruleset.keys import STRUCTURE
from lrc_core.ruleset.layer import Layer, by_name
from lrc_core.ruleset.parsing.limits import MOST_PLAYERS, MOST_TABLE_ENTRIES
from lrc_core.ruleset.parsing.mistakes import Mistakes, refusal, shown
from lrc_core.ruleset.parsing.nodes import Node, Pairs, Scalar, described, is_blank
from lrc_core.ruleset.parsing.values import read_whole

# An entry is chosen by the count of players, and from one file's list.
NOT_BY_TABLE = ("players", *(key for key in STRUCTURE if key != "rules"))


def layers_by_players(entries: Node, mistakes: Mistakes) -> list[Layer]:
    if is_blank(entries):
        return []
    if not isinstance(entries, Pairs):
        cause = f"expected lines such as '4..5: {{tokens: 9}}', not {described(entries)}."
        raise refusal(entries.place, cause)
    if len(entries.pairs) > MOST_TABLE_ENTRIES:
        raise refusal(entries.place, f"there are more than the limit of {MOST_TABLE_ENTRIES}.")
    taken: dict[range, Scalar] = {}
    layers = []
    for counts, keys in entries.pairs:
        with mistakes.gathering("by_players"):
            tables = _tables(counts)
            _refuse_overlap(tables, counts, taken)
            taken[tables] = counts
            layers.append(_layer(tables, keys, mistakes))
    return layers


def _tables(counts: Scalar) -> range:
    first, dots, last = counts.text.partition("..")
    try:
        low = read_whole(first)
        high = read_whole(last) if last.strip() else MOST_PLAYERS if dots else low
    except ValueError:
        cause = f"{shown(counts.text)} is not a count of players. Write one like 3, 4..5 or 9.."
        raise refusal(counts.place, cause) from None
    if not (2 <= low <= MOST_PLAYERS and 2 <= high <= MOST_PLAYERS):
        cause = f"{shown(counts.text)} is no table's size. Write from 2 to {MOST_PLAYERS:,}."
        raise refusal(counts.place, cause)
    if low > high:
        raise refusal(counts.place, f"{shown(counts.text)} runs backwards. Write {high}..{low}.")
    return range(low, high + 1)


def _refuse_overlap(tables: range, counts: Scalar, taken: dict[range, Scalar]) -> None:
    for others, typed in taken.items():
        if (both := max(tables.start, others.start)) < min(tables.stop, others.stop):
            line = f" on line {typed.place.line}" if typed.place.file else ""
            raise refusal(
                counts.place,
                f"{shown(counts.text)} overlaps {shown(typed.text)}{line}. "
                f"Give {both} players one entry.",
            )


def _layer(tables: range, keys: Node, mistakes: Mistakes) -> Layer:
    if not (isinstance(keys, Pairs) or is_blank(keys)):
        raise refusal(keys.place, f"expected keys such as {{tokens: 9}}, not {described(keys)}.")
    entries = by_name(keys.pairs if isinstance(keys, Pairs) else (), mistakes)
    for key in entries.keys() & NOT_BY_TABLE:
        typed, _ = entries.pop(key)
        cause = f"by_players: {shown(typed.text)} cannot vary by table. Move it to the top level."
        mistakes.add(typed.place, cause)
    layer = Layer(tables=tables)
    layer.add_keys(entries.values(), mistakes)
    return layer
