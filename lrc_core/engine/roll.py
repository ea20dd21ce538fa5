"""A roll: how many dice show each face."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lrc_core.engine.cells import Block
from lrc_core.engine.errors import FoulError, suggest
from lrc_core.engine.state import State

TURN_CUP = "turn"


class Cup(NamedTuple):
    """Cells that hold a roll with too many outcomes to list, so that it is read face by face."""

    state: State
    cell: int
    name: str


def cup_block(name: str, faces: int) -> Block:
    return Block("scratch", "", name, faces)


class Roll:
    """The faces that came up. Dice have no order, so a roll is a count of each face.

    `len(roll)` is the number of dice, `"C" in roll` tests for a face, iterating gives each die's
    face, and `+` puts two rolls together.
    """

    __slots__ = ("__dict__", "__weakref__", "_counts", "_faces")  # The dict is for rules' notes.

    def __init__(self, faces: Sequence[str], counts: tuple[int, ...] | Cup) -> None:
        self._faces = faces
        self._counts = counts

    def count(self, face: str) -> int:
        """How many dice show `face`: "L", "R", "C", "dot", or a face that a rule added."""
        if face in self._faces:
            counts, index = self._counts, self._faces.index(face)
            if isinstance(counts, Cup):
                return counts.state.read(counts.cell + index)
            return counts[index]
        # Another rule's face may be absent, but "Dot" or "left" is a slip that would always be 0.
        if face.casefold() in ("l", "r", "c", "dot", "dots", ".", "left", "right", "center"):
            raise FoulError(f"there is no face '{face}'. {suggest(face, self._faces)}")
        return 0

    def _known(self) -> tuple[int, ...] | None:
        """The count of each face, if the roll carries them itself."""
        return None if isinstance(self._counts, Cup) else self._counts

    def __contains__(self, face: str) -> bool:
        return self.count(face) > 0

    def __len__(self) -> int:
        return sum(map(self.count, self._faces))

    def __iter__(self) -> Iterator[str]:
        return (face for face in self._faces for _ in range(self.count(face)))

    def __add__(self, other: "Roll") -> "Roll":
        if not isinstance(other, Roll):
            return NotImplemented
        return Roll(self._faces, tuple(self.count(f) + other.count(f) for f in self._faces))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str | list | tuple):
            raise FoulError(f"a roll has no order, and never equals {other!r}: use roll.count")
        return isinstance(other, Roll) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"Roll({self})"


def roll_of(shown: Iterable[str], faces: Sequence[str]) -> Roll:
    """The roll that shows these faces, out of the `faces` that the rules know."""
    if not isinstance(shown, Roll):
        return Roll(faces, count_faces(shown, faces))
    if isinstance(shown._counts, Cup) and shown._counts.name != TURN_CUP:
        shown._counts = tuple(map(shown.count, faces))  # The next phase will use that cup again.
    return shown


def count_faces(shown: Iterable[str], faces: Sequence[str]) -> tuple[int, ...]:
    tally = Counter(shown)
    for face in tally:
        if face not in faces:
            raise FoulError(f"no rule knows the face {face!r}. {suggest(str(face), faces)}")
    return tuple(tally[face] for face in faces)
