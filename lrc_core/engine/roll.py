"""A roll: how many dice show each face."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from lrc_core.engine.errors import FoulError, suggest


class Roll:
    """The faces that came up. Dice have no order, so a roll is a count of each face.

    `len(roll)` is the number of dice, `"C" in roll` tests for a face, and iterating gives each
    die's face.
    """

    __slots__ = ("__dict__", "__weakref__", "_counts", "_faces")  # The dict is for rules' notes.

    def __init__(
        self, faces: Sequence[str], counts: tuple[int, ...] | Callable[[int], int]
    ) -> None:
        self._faces = faces
        self._counts = counts  # Or, for a roll that is still in the game's cells, how to read one.

    def count(self, face: str) -> int:
        """How many dice show `face`: "L", "R", "C", "dot", or a face that a rule added."""
        if face in self._faces:
            index = self._faces.index(face)
            return self._counts(index) if callable(self._counts) else self._counts[index]
        # Another rule's face may be absent, but "Dot" or "left" is a slip that would always be 0.
        if face.casefold() in ("l", "r", "c", "dot", "dots", ".", "left", "right", "center"):
            raise FoulError(f"there is no face '{face}'. {suggest(face, self._faces)}")
        return 0

    def _known(self, start: int = 0) -> tuple[int, ...] | None:
        """The counts of the faces from `start` on, if the roll carries them itself."""
        return None if callable(self._counts) else self._counts[start:]

    def __contains__(self, face: str) -> bool:
        return self.count(face) > 0

    def __len__(self) -> int:
        return sum(map(self.count, self._faces))

    def __iter__(self) -> Iterator[str]:
        return (face for face in self._faces for _ in range(self.count(face)))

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
    tally = Counter(shown)
    for face in tally:
        if face not in faces:
            raise FoulError(f"no rule knows the face {face!r}. {suggest(str(face), faces)}")
    return Roll(faces, tuple(tally[face] for face in faces))
