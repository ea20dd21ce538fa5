"""One game for the terminal: the story on the left, and the hands after each turn on the right."""

from collections.abc import Iterable, Iterator

import attrs
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.text import Text

from lrc_core.analysis.playing.playthrough import Pieces, Playthrough, Turn, was_typed
from lrc_core.analysis.results.evening import is_series
from lrc_core.report.terminal.layout import grid, paragraph, unpadded
from lrc_core.report.text.chapters import chapters_of, last_word, scorecard
from lrc_core.report.text.numbers import percent
from lrc_core.report.text.rules import opening
from lrc_core.report.text.story import Storyteller
from lrc_core.report.text.words import listing
from lrc_core.ruleset.model import rules_of, table_of
from lrc_core.ruleset.parsing.mistakes import printable

NARROWEST_STORY = 20  # With less room, the hands are told in words.
_FAILS = "A rule fails here."


def narrate(playthrough: Playthrough) -> str:
    """The story of a game, as `lrc play` prints it."""
    console = Console(width=80, color_system=None, markup=False, emoji=False, force_jupyter=False)
    return unpadded(console, Narration(playthrough))


@attrs.frozen
class Narration:
    """A rich renderable."""

    game: Playthrough
    failed: bool = False  # A rule failed in the last turn, so there is no ending to tell.
    paused: bool = False  # The last turn waits for an answer.
    told: int = 0  # How many turns to leave out, as they have been shown already.

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        game, table = self.game, table_of(self.game.ruleset)
        if not self.told:
            yield from self._heading()
        yield ""
        teller = Storyteller(game)
        if is_series(game.ruleset):
            yield from self._game_by_game(console, options.max_width)
        else:
            columns = _Columns(game, console, options.max_width)
            yield from columns.lines(teller, table.tokens, self.told)
            if not self.paused:
                yield ""
                yield paragraph(_FAILS if self.failed else teller.ending(), "bold")
        if game.spare_dice and not self.failed:
            yield paragraph(teller.spare_dice())
        if game.finished:
            yield grid(teller.payouts(), "><", ["Net", ""])

    def whole_turns(self) -> int:
        """The `told` for what follows a pause. The turn in progress is then told again."""
        series = is_series(self.game.ruleset)
        games = [chapter.game for chapter in chapters_of(self.game)] if series else [self.game]
        return sum(len(game.turns) for game in games) - 1

    def _heading(self) -> RenderResult:
        game, table = self.game, table_of(self.game.ruleset)
        which = (
            f"{'evening' if is_series(game.ruleset) else 'game'} {game.game} of seed {game.seed}"
        )
        if was_typed(game):
            which = f"the rolls given, with any other luck from {which}"
        yield paragraph(f"{game.ruleset.name}: {which}", "bold")
        yield paragraph(f"Seated clockwise: {listing(table.names)}.")
        yield paragraph(opening(table, game.turns[0].seat - 1))
        if names := [rule.kind.name for rule in rules_of(game.ruleset)]:
            yield paragraph(f"House rules: {listing(names)}.")

    def _game_by_game(self, console: Console, width: int) -> RenderResult:
        chapters, told = list(chapters_of(self.game)), self.told
        for number, chapter in enumerate(chapters, 1):
            game, teller = chapter.game, Storyteller(chapter.game, chapter.dealt)
            if told < len(game.turns):
                yield paragraph(f"Game {number:,}", "bold")
                yield from _Columns(game, console, width).lines(teller, chapter.dealt, told)
                if self.paused and not game.finished:
                    break
                if game.finished or not self.failed:
                    yield paragraph(teller.ending(), "bold")
                yield from _passages(teller, chapter.afterwards)
                yield ""
            told -= len(game.turns)
        if self.failed:
            yield paragraph(_FAILS, "bold")
        elif chapters[0].game.finished and not self.paused:
            headings, rows = scorecard(chapters)
            yield grid(rows, "><>><<", headings)
            if self.game.finished:
                yield ""
                yield paragraph(last_word(self.game, len(chapters)), "bold")


def _passages(teller: Storyteller, turn: Turn) -> list[Text]:
    return [
        Text.assemble((f"[{printable(rule)}] " if rule else "", "cyan"), printable(words))
        for rule, words in teller.tell(turn)
    ]


class _Columns:
    """Lays out turns line by line, as a rich table is too slow for a long game."""

    def __init__(self, game: Playthrough, console: Console, width: int) -> None:
        self._game = game
        self._console = console
        self._margin = max(len("Turn"), len(str(game.turns[-1].number)))
        seats = len(game.net)
        counted: list[Turn | Pieces] = [*game.turns, *(p for t in game.turns for p in t.pieces)]
        self._hand = len(str(max(seats, *(max(one.hands) for one in counted))))
        self._pot = max(len("Pot"), len(str(max(one.pot for one in counted))))
        self._heading = self._counts(range(1, seats + 1), "Pot")
        room = width - self._margin - 2
        self._has_hands = len(self._heading) < min(width / 2, room - NARROWEST_STORY)
        beside = len(self._heading) if self._has_hands else 0
        self._width = max(room - beside, 1)

    def lines(
        self, teller: Storyteller, before: tuple[int, ...], told: int
    ) -> Iterator[Text | Segment]:
        if self._has_hands:
            yield from self._row("Turn", Text("Tokens at seat", justify="right"), self._heading)
        for count, turn in enumerate(self._game.turns):
            passages = _passages(teller, turn)
            if not self._has_hands and turn.hands != before:
                passages.append(self._changes(before, turn))
            before = turn.hands
            if count < told or (turn.number and not passages):
                continue
            story = Text("\n").join(passages) if passages else Text("The start.")
            hands = self._counts(turn.hands, turn.pot) if self._has_hands else ""
            yield from self._row(str(turn.number or ""), story, hands)
            for pieces in turn.pieces:
                if not count or pieces not in self._game.turns[count - 1].pieces:
                    yield from self._pieces(pieces)
            if turn.odds is not None:
                odds = " ".join(f"{percent(chance):>6}" for chance in turn.odds)
                yield paragraph(f"{'':{self._margin}}  Odds by seat: {odds}", "dim")

    def _pieces(self, pieces: Pieces) -> Iterator[Segment]:
        name, counts = printable(pieces.name), self._counts(pieces.hands, pieces.pot)
        if self._has_hands:
            return self._row("", Text(name, "dim", justify="right"), counts)
        by_seat = " ".join(map(str, pieces.hands))
        return self._row("", Text(f"{name} by seat: {by_seat}; pot: {pieces.pot}", "dim"), "")

    def _row(self, number: str, story: Text, hands: str) -> Iterator[Segment]:
        fits = story.cell_len <= self._width and "\n" not in story.plain and not story.justify
        for part in [story] if fits else story.wrap(self._console, self._width):
            if hands:
                part.align("left", self._width)
            line = Text.assemble((f"{number:>{self._margin}}  ", "dim"), part, hands)
            yield from line.render(self._console, end="\n")  # Or rich would wrap it again.
            number = hands = ""

    def _counts(self, hands: Iterable[int], pot: int | str) -> str:
        return " " + "".join(f" {hand:>{self._hand}}" for hand in hands) + f"  {pot:>{self._pot}}"

    def _changes(self, before: tuple[int, ...], turn: Turn) -> Text:
        seats = zip(table_of(self._game.ruleset).names, before, turn.hands, strict=True)
        changed = [f"{name} has {now:,}" for name, had, now in seats if had != now]
        return paragraph(f"Now {listing([*changed, f'the pot has {turn.pot:,}'])}.", "dim")
