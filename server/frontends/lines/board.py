"""A classic board, as lines of text."""

from collections.abc import Mapping
from functools import cache
from itertools import compress, count
from operator import is_not

from ...engine.grid import Cell
from ...play.events.base import CellHighlight
from ...play.language.notation import ROW_LETTERS
from ...play.symbols import BLAST, FLAG, HIDDEN, MINE, RIGHT_FLAG, colorize_cells

_WIDEST_WITH_WHOLE_NUMBERS = 24  # Up to this width, three columns a cell still fit in 80.
_GROUP = 5
_TALLEST_WITH_ONE_RULER = 9
_MARKS = {
    CellHighlight.CLUE: (">", "clue"),
    CellHighlight.MINE: ("!", "mine"),
    CellHighlight.SAFE: ("+", "safe"),
    CellHighlight.GUESS: ("?", "guess"),
}


class BoardRenderer:
    """Draws one player's board as lines of text, redoing only the rows that changed since last time."""

    __slots__ = ("_color", "_lines", "_rows")

    def __init__(self) -> None:
        self._rows: tuple[str, ...] = ()
        self._lines: list[str] = []  # The ruler, a line for each row, and the ruler again.
        self._color = False

    def draw(self, rows: tuple[str, ...], *, color: bool) -> str:
        """Return the board as text, with its row letters and column numbers."""
        drawn = self._rows
        lines = self._lines
        width = len(rows[0])
        if len(drawn) != len(rows) or len(drawn[0]) != width or color != self._color:
            drawn = ("",) * len(rows)
            lines = [_ruler(width), *drawn, _bottom_ruler(rows)]
            self._lines = lines
        # This is a measured hot path. An unchanged row is the same str, so identity is enough.
        for y in compress(count(), map(is_not, rows, drawn)):
            lines[y + 1] = _line(y, _spacing(width) % tuple(_as_shown(rows[y])), color)
        self._rows = rows
        self._color = color
        return "".join(lines)


def draw_marked_board(
    rows: tuple[str, ...], marks: Mapping[Cell, CellHighlight], stride: int, *, color: bool
) -> str:
    """Return a board as text with the marks of a hint or proof. A mark replaces a hidden cell."""
    width = len(rows[0])
    lines = []
    for y, row in enumerate(rows):
        faces = list(_as_shown(row))
        for x, symbol in enumerate(row):
            if mark := marks.get(y * stride + x):
                # The backspace makes the mark replace the space before an open cell, below.
                faces[x] = _MARKS[mark][0] if symbol == HIDDEN else f"\b{_MARKS[mark][0]}{faces[x]}"
        lines.append(_line(y, (_spacing(width) % tuple(faces)).replace(" \b", ""), color))
    return "".join([_ruler(width), *lines, _bottom_ruler(rows)])


def marks_legend(marks: Mapping[Cell, CellHighlight]) -> str:
    """Return the line that explains the marks on a board, or nothing if it has none."""
    # Without the heading, a line that began with a clue's mark would pass for the prompt.
    used = [" ".join(shown) for mark, shown in _MARKS.items() if mark in marks.values()]
    return f"Key: {'  '.join(used)}" if used else ""


def _as_shown(row: str) -> str:
    """Return a row with the symbols that line mode uses. On this measured hot path, `translate` is slower."""
    return row.replace("0", " ").replace(BLAST, MINE).replace(RIGHT_FLAG, FLAG)


def _line(y: int, cells: str, color: bool) -> str:
    return f"{ROW_LETTERS[y]} {colorize_cells(cells) if color else cells}  {ROW_LETTERS[y]}\n"


def _bottom_ruler(rows: tuple[str, ...]) -> str:
    return _ruler(len(rows[0])) if len(rows) > _TALLEST_WITH_ONE_RULER else ""


@cache
def _spacing(width: int) -> str:
    """Return the format that sets out one row's cells."""
    if width <= _WIDEST_WITH_WHOLE_NUMBERS:
        return (" %s" if width <= 9 else "  %s") * width
    return "".join("  %s" if index and not index % _GROUP else " %s" for index in range(width))


@cache
def _ruler(width: int) -> str:
    """Return the lines of column numbers."""
    numbers = range(1, width + 1)
    if width <= _WIDEST_WITH_WHOLE_NUMBERS:
        lines = ["".join(str(n).rjust(2 if width <= 9 else 3) for n in numbers)]
    else:  # Two-digit numbers are read downwards.
        lines = [
            _spacing(width) % tuple(n // 10 or " " for n in numbers),
            _spacing(width) % tuple(n % 10 for n in numbers),
        ]
    return "".join(f"  {line}".rstrip() + "\n" for line in lines)
