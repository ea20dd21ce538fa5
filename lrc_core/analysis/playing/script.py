"""Rolls typed in by a user, in place of the dice."""

import re
from collections import deque

from lrc_core.engine.chance import list_rolls
from lrc_core.engine.errors import InputError, suggest
from lrc_core.engine.game import Game, state_of
from lrc_core.engine.hookspecs import hookimpl
from lrc_core.engine.roll import count_faces
from lrc_core.engine.rulebook import Rulebook
from lrc_core.native.policy import MOST_LISTED_ROLLS, Trail
from lrc_core.ruleset.model import Ruleset, pips_of, table_of
from lrc_core.ruleset.parsing.values import FACE_SPELLINGS


class OutOfRollsError(InputError):
    """The game needs a roll, and none is left."""


class Script:
    """A rule, asked before all others, that answers `throw` with the next typed roll."""

    def __init__(self, ruleset: Ruleset, rules: Rulebook) -> None:
        self._rules, faces = rules, rules.faces
        self._names = table_of(ruleset).names
        self._pips = dict(zip(pips_of(ruleset) or (), table_of(ruleset).faces, strict=False))
        spellings = FACE_SPELLINGS | {face: face for face in faces} | self._pips
        self._faces = {spelling.casefold(): face for spelling, face in spellings.items()}
        self._listed = [*faces, *self._pips]
        self.waiting: deque[str] = deque()
        self.used: list[str] = []
        self._loose: deque[str] = deque()  # Dice that are not yet part of any roll.

    def add_game(self, rolls: str) -> None:
        """Queue a game's rolls. One unbroken word is a run of dice, taken as they are needed."""
        self.add(rolls)
        if len(self.waiting) == 1:
            self._loose += self._dice(self.waiting.pop())

    def add(self, rolls: str) -> None:
        """Queue rolls written like "LLC ..R", or as pips for ordinary dice."""
        if not isinstance(rolls, str):
            raise InputError(f"rolls are one string, such as 'LLC ..R', not {rolls!r:.40}")
        typed = [roll for roll in (word.strip(",;") for word in rolls.split()) if roll]
        for roll in typed:
            self._dice(roll)
        self.waiting += typed

    def spare_dice(self) -> tuple[str, ...]:
        """The faces of an unbroken word that no roll has taken."""
        return tuple(self._faces[die] for die in self._loose)

    def pips(self, roll: str) -> str:
        """A roll's pips, if it was typed as pips."""
        dice = self._dice(roll)
        return " ".join(dice) if all(die in self._pips for die in dice) else ""

    @hookimpl
    def throw(self, game: Game, dice: int) -> list[str]:
        name = self._names[state_of(game).roller]
        if self._loose and len(self._loose) >= dice:
            self.waiting.append(",".join(self._loose.popleft() for _ in range(dice)))
        elif self._loose and not self.used:
            raise InputError(
                f"the first roll has {_dice(len(self._loose))}, but it is {name}'s turn and they "
                f"roll {dice}."
            )
        if not self.waiting:
            raise OutOfRollsError(f"{name} is to roll {dice}, but no roll is left")
        self.used.append(self.waiting.popleft())
        faces = [self._faces[die] for die in self._dice(self.used[-1])]
        if len(faces) != dice:
            raise InputError(
                f"roll {len(self.used)}, '{self.used[-1]}', has {_dice(len(faces))}, but it is "
                f"{name}'s turn and they roll {dice}. Skipped turns need no roll."
            )
        if isinstance(trail := state_of(game).chances, Trail):
            listed = list_rolls(self._rules.sides, dice, MOST_LISTED_ROLLS)
            rolls = listed[0] if listed else []
            if (counts := count_faces(faces, self._rules.faces)) not in rolls:
                raise InputError(
                    f"best play knows no roll '{self.used[-1]}': the die cannot show it"
                )
            trail.note(rolls.index(counts))
        return faces

    def _dice(self, roll: str) -> list[str]:
        longest_first = sorted(self._faces, key=len, reverse=True)
        dice = re.findall("|".join([*map(re.escape, longest_first), "[^,]"]), roll.casefold())
        for die in dice:
            if die not in self._faces:
                raise InputError(
                    f"the roll '{roll}' has no face '{die}'. {suggest('', self._listed)}"
                )
        return dice


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
