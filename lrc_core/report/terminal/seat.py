"""What a person at the table is shown before a question."""

from rich.console import Group, RenderableType

from lrc_core.analysis.playing.playthrough import Playthrough, roll_of
from lrc_core.analysis.playing.seated import Question
from lrc_core.report.terminal.layout import grid, paragraph
from lrc_core.report.text.numbers import amount, percent
from lrc_core.ruleset.model import table_of

TIE = 1e-9


def table_and_question(so_far: Playthrough, seat: int, question: Question) -> RenderableType:
    turn, names = so_far.turns[-1], table_of(so_far.ruleset).names
    hands = [
        [
            str(place),
            name,
            f"{tokens:,}",
            *(f"{p.hands[place - 1]:,}" for p in turn.pieces),
            "you" if place == seat else "",
        ]
        for place, (name, tokens) in enumerate(zip(names, turn.hands, strict=True), 1)
    ]
    roll = roll_of(turn)
    rolled = (
        f" {'You' if turn.seat == seat else names[turn.seat - 1]} rolled {roll}." if roll else ""
    )
    secretly = " in secret" if question.secret else ""
    asking = f'{names[seat - 1]}, {question.rule} asks you "{question.text}"{secretly}.{rolled}'
    pot = ["", "The pot", *(f"{n:,}" for n in (turn.pot, *(p.pot for p in turn.pieces))), ""]
    headings = ["Seat", "Player", "Tokens", *(p.name for p in turn.pieces), ""]
    table = grid([*hands, pot], f"><>{'>' * len(turn.pieces)}<", headings)
    return Group("", table, "", paragraph(asking, "bold"), _options(question, so_far.unit))


def _options(question: Question, unit: str) -> RenderableType:
    worth, rows = question.worth, []
    for index, (option, seat) in enumerate(zip(question.options, question.seats, strict=True)):
        marks = ["usual"] if index == question.usual else []
        value = ""
        if worth:
            marks += ["best"] if worth[index] >= max(worth) - TIE else []
            net = amount(worth[index], unit, signed=True, places=3)
            value = f"net {net}" if question.for_net else f"wins {percent(worth[index], 2)}"
        rows.append([f"  {seat or ''}", option, value, ", ".join(marks)])
    return grid(rows, "><><")
