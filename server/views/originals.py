"""The exact text of `marks` and `dig`. Scripts depend on every byte."""

import re

from ..engine.dig import DigGame
from ..engine.grid import Cells, cells_in
from ..engine.marks import GRID, MarksGame
from .cells import HIDDEN, MINE, painted, rows_of

MINES_PROMPT = "How many mines do you want on the field? "
MARKS_PROMPT = "Set/delete mines marks (x and y coordinates): "
DIG_PROMPT = "Please enter coordinates:\n"

_RULE = "—│—————————│\n"
_MARKS_FIELD = "\n │123456789│\n" + _RULE + "".join(f"{y}│%s│\n" for y in range(1, 10)) + _RULE
_MARKS_ROW = re.compile(r"(?<=[1-9]│).{9}")
_EMPTY_FIELD = _MARKS_FIELD % ((HIDDEN * 9,) * 9)
_PLACES = dict(  # each cell's index in the field's text
    zip(cells_in(GRID.everything), (at for at, c in enumerate(_EMPTY_FIELD) if c == HIDDEN), strict=True)
)
_DIG_HEADER = "0 1 2 3 4 5 6 7 8 9 \n"
_DIG_HIDDEN = "*"


def unmarked_field(game: MarksGame) -> str:
    return _MARKS_FIELD % rows_of(game.position())


def marks_field(field: str, marks: Cells, color: bool | None) -> str:
    """An unmarked field, with the marks set into it."""
    while marks:
        cell = marks.bit_length() - 1
        marks ^= 1 << cell
        at = _PLACES[cell]
        field = f"{field[:at]}*{field[at + 1 :]}"
    return _MARKS_ROW.sub(lambda row: painted(row[0]), field) if color else field


def marks_board(game: MarksGame, color: bool | None) -> str:
    return marks_field(unmarked_field(game), game.marks, color)


def dig_board(game: DigGame, color: bool | None) -> str:
    text = _DIG_HEADER
    for number, row in enumerate(rows_of(game.position()), 1):
        cells = " ".join(("1" if cell == MINE else "0" for cell in row) if game.killed else row)
        text += f"{number} {(painted(cells) if color else cells).replace(HIDDEN, _DIG_HIDDEN)} \n"
    return text


def ending(game: MarksGame | DigGame, color: bool | None) -> str:
    if isinstance(game, MarksGame):
        return marks_board(game, color) + "Congratulations! You found all the mines!\n"
    if game.killed:
        return "You were killed\n" + dig_board(game, color)
    return dig_board(game, color) + "There are no mined areas\n"
