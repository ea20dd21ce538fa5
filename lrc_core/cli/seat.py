"""`lrc play --as`: puts a game's questions to the person at the terminal."""

import sys

from lrc_core.analysis.playing.seated import Question, SeatedGame
from lrc_core.cli.console import aside, show, tell
from lrc_core.report.terminal.narration import Narration
from lrc_core.report.terminal.seat import table_and_question
from lrc_core.report.text.words import listing


def take_seat(game: SeatedGame) -> None:
    """Play to the end of the game, or of the input."""
    answers: list[int] = []
    told = 0
    while True:
        with aside():
            so_far, question = game.after(answers)
        show(story := Narration(so_far, paused=question is not None, told=told))
        if question is None:
            break
        told = story.whole_turns()
        show(table_and_question(so_far, game.seat, question))
        if (answer := _ask(question)) is None:
            tell("The input has ended, so you leave the table.")
            return
        answers.append(answer)
    if not answers:
        tell("You had no choice to make in this game.")


def _ask(question: Question) -> int | None:
    while (typed := _read("Your answer (Enter for the usual one): ")) is not None:
        if len(meant := _meanings(typed, question)) == 1:
            return meant[0]
        seats = ", or a seat's number" if any(question.seats) else ""
        tell(f"The options are {listing(question.options)}. Type one, or how it starts{seats}.")
    return None


def _read(prompt: str) -> str | None:
    sys.stderr.write(prompt)
    sys.stderr.flush()
    line = b""
    try:
        line = sys.stdin.buffer.readline() if sys.stdin else b""  # It is None if it was closed.
    finally:
        if not (line.endswith(b"\n") and sys.stdin.isatty()):  # No Enter was echoed.
            sys.stderr.write("\n")
    return line.decode(sys.stdin.encoding, "replace") if line else None


def _meanings(typed: str, question: Question) -> list[int]:
    """The options that the text may stand for: a seat's number or a whole name, before a start."""
    if not (typed := typed.strip().casefold()):
        return [question.usual]
    names = [option.casefold() for option in question.options]
    for keys in ([str(seat or "") for seat in question.seats], names):
        if typed in keys:
            return [keys.index(typed)]
    return [n for n, name in enumerate(names) if name.startswith(typed) and not typed.isdigit()]
