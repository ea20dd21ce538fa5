"""How big a ruleset may be. Each limit is well above what a designer needs."""

MOST_BYTES = 5_000_000  # Room for a saved result of the largest table.
MOST_VALUES = 100_000  # In one file, with its aliases expanded.
MOST_LINES = 100_000
MOST_NESTING = 20
MOST_CHARACTERS = 10_000  # In one value.
MOST_EXTENDS = 20
MOST_TABLE_ENTRIES = 100  # In one file's `by_players`.
MOST_MISTAKES = 100  # Reading stops after this many.

MOST_PLAYERS = 10_000
MOST_ITEMS = MOST_PLAYERS  # In one list or mapping.
MOST_TOKENS = 10_000_000  # On the whole table, with the pot.
MOST_DICE = 10_000
MOST_SIDES = 1_000
MOST_TURNS = 10**12
MOST_DECIMALS = 30
MOST_SWEEP_CELLS = 10_000
