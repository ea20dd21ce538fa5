"""What is fixed before the first roll: the table, and what the rules declare about it."""

from decimal import Decimal
from typing import NewType

import attrs

CLASSIC = "classic"  # The name of the classic rules, and so of all that the engine does itself.
DOT = "dot"

# An option of this type accepts every spelling of a face that `faces` does.
Face = NewType("Face", str)


@attrs.frozen
class Table:
    """The seats, tokens and dice of a ruleset."""

    names: tuple[str, ...]
    tokens: tuple[int, ...]
    pot: int
    dice: int | None  # None is unlimited.
    faces: tuple[str, ...]
    clockwise: bool
    first: int | None  # Counted from 0; None is random.
    max_turns: int

    @property
    def players(self) -> int:
        return len(self.names)

    @property
    def starts_even(self) -> bool:
        """Whether every seat has the same tokens, and the same chance to go first."""
        return self.first is None and len(set(self.tokens)) == 1


@attrs.frozen
class Stakes:
    """What a token and a win are worth. With no currency, the unit is tokens."""

    token: Decimal = Decimal(1)
    currency: str | None = None
    prize: Decimal = Decimal(0)

    @property
    def unit(self) -> str:
        return "tokens" if self.currency is None else self.currency


@attrs.frozen
class Headline:
    rule: str
    counter: str
    text: str
    never: str


class Setup:
    """What a rule may read and declare in `on_setup`. To refuse a table, raise `ValueError`."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._stakes = Stakes()
        self._known: list[str] = []
        self._needed: list[str] = []
        self._shown = table.faces
        self._added: list[str] = []  # Faces that come up besides those.
        self._pieces: dict[tuple[str, str], int] = {}
        self._rule = ""  # Whose hook is running.
        self._lasting: set[tuple[str, str]] = set()
        self._headlines: list[Headline] = []
        self._games = 1
        self._pace: float | None = None

    @property
    def players(self) -> int:
        """How many seats the table has."""
        return self._table.players

    @property
    def tokens(self) -> tuple[int, ...]:
        """Each seat's starting tokens."""
        return self._table.tokens

    @property
    def pot(self) -> int:
        """The tokens in the pot at the start."""
        return self._table.pot

    @property
    def dice(self) -> int | None:
        """The most dice that a player rolls, or None if there is no limit."""
        return self._table.dice

    @property
    def faces(self) -> tuple[str, ...]:
        """The ruleset's die, one entry per side."""
        return self._table.faces

    @property
    def price(self) -> Decimal:
        """What a token costs, in `unit`. Read it in a `trylast` hook, after any rule has set it."""
        return self._stakes.token

    @property
    def unit(self) -> str:
        """What nets are counted in: a currency, or "tokens"."""
        return self._stakes.unit

    def add_face(self, face: str, *, required: bool = False) -> None:
        """Let rulesets use this face. If `required`, refuse those in which it cannot come up."""
        if face not in self._known:
            self._known.append(face)
        if required:
            self._needed.append(face)

    def replace_die(self, *faces: str) -> None:
        """Say that this rule's `throw` brings up these faces, in place of the die's."""
        self._shown = faces

    def add_die(self, *faces: str) -> None:
        """Say that this rule brings up these faces too: on its own dice, or by changing a roll."""
        self._added += faces

    def add_piece(self, name: str, each: int = 0) -> None:
        """Give this rule a piece, of which every player starts a game with `each`.

        `player.memory[name]` counts a player's, and `game.memory[name]` the pot's. They are shown
        beside the hands, give no dice and count in no net.
        """
        if not isinstance(each, int) or each < 0:
            raise ValueError(f"a player cannot start with {each!r} of the piece '{name}'")
        self._pieces[self._rule, name] = each

    def price_tokens(self, value: Decimal | int, currency: str) -> None:
        """Make each token cost and pay `value`, so that results are in money."""
        if self._stakes.currency is not None:
            raise ValueError("another rule has already priced the tokens")
        self._stakes = attrs.evolve(self._stakes, token=Decimal(str(value)), currency=currency)

    def add_prize(self, value: Decimal | int) -> None:
        """Have the house pay `value` to the winners, in the unit of net."""
        self._stakes = attrs.evolve(self._stakes, prize=self._stakes.prize + Decimal(str(value)))

    def keep_memory(self, *names: str) -> None:
        """Keep these memories of this rule, the game's and the players', through a series."""
        self._lasting.update((self._rule, name) for name in names)

    def headline(self, counter: str, text: str, never: str = "") -> None:
        """Have reports lead with one of this rule's counters, or with `never` if it stays at 0.

        In `text`, `{mean}` is its mean, and `{chance}` that as a percentage: for one player, if it
        is counted by player.
        """
        self._headlines.append(Headline(self._rule, counter, text, never))

    def expect_games(self, games: int, seconds_per_roll: float | None = None) -> None:
        """Say that a series may have this many games, so that `max_turns: auto` allows for them.

        If it is timed by `seconds_per_roll`, reports use that pace too.
        """
        self._games = max(self._games, games)
        self._pace = seconds_per_roll or self._pace
