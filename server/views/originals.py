"""The exact text of `marks` and `dig`. Scripts depend on every byte."""

from ..engine.dig import DigGame
from ..engine.grid import Cells, cells_in
from ..engine.marks import MarksGame
from .cells import HIDDEN, MINE, painted, rows_of

MINES_PROMPT = "How many mines do you want on the field? "
MARKS_PROMPT = "Set/delete mines marks (x and y coordinates): "
DIG_PROMPT = "Please enter coordinates:\n"

_RULE = "—│—————————│\n"
_MARKS_FIELD = "\n │123456789│\n" + _RULE + "".join(f"{y}│%s│\n" for y in range(1, 10)) + _RULE
_DIG_HEADER = "0 1 2 3 4 5 6 7 8 9 \n"
_DIG_HIDDEN = "*"


def marks_numbers(game: MarksGame) -> str:
    """The part of the field that never changes. A cell's bit index is its index in this text."""
    return "\n".join(rows_of(game.position()))


def marks_field(numbers: str, marks: Cells, color: bool | None) -> str:
    for cell in cells_in(marks):
        numbers = numbers[:cell] + "*" + numbers[cell + 1 :]
    return _MARKS_FIELD % tuple((painted(numbers) if color else numbers).split("\n"))


def dig_board(game: DigGame, color: bool | None) -> str:
    text = _DIG_HEADER
    for number, row in enumerate(rows_of(game.position()), 1):
        cells = " ".join(("1" if cell == MINE else "0" for cell in row) if game.killed else row)
        text += f"{number} {(painted(cells) if color else cells).replace(HIDDEN, _DIG_HIDDEN)} \n"
    return text


def ending(game: MarksGame | DigGame, color: bool | None) -> str:
    if isinstance(game, MarksGame):
        return (
            marks_field(marks_numbers(game), game.marks, color)
            + "Congratulations! You found all the mines!\n"
        )
    if game.killed:
        return "You were killed\n" + dig_board(game, color)
    return dig_board(game, color) + "There are no mined areas\n"
