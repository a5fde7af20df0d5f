"""A classic board, as lines of text."""

from collections.abc import Iterable
from functools import lru_cache

from ..engine.grid import Cells, cells_in
from ..play.notation import ROW_LETTERS
from ..play.timed import Board
from .cells import board_rows, painted

WRONG_FLAG = "x"
_WIDEST_WITH_WHOLE_NUMBERS = 24  # three columns a cell still fit in 80
_GROUP = 5


def shown_rows(board: Board) -> tuple[str, ...]:
    """As a person sees them: a zero is blank, and a loss crosses out the wrong flags."""
    return _shown(board_rows(board), board.wrong_flags, board.level.grid.stride)


@lru_cache(maxsize=64)
def _shown(rows: tuple[str, ...], wrong_flags: Cells, stride: int) -> tuple[str, ...]:
    shown = [row.replace("0", " ") for row in rows]
    for cell in cells_in(wrong_flags):
        row, column = divmod(cell, stride)
        shown[row] = shown[row][:column] + WRONG_FLAG + shown[row][column + 1 :]
    return tuple(shown)


def board_text(board: Board, color: bool | None) -> str:
    return _drawn(shown_rows(board), bool(color))


def status(board: Board, with_lives: bool) -> str:
    minutes, seconds = divmod(int(board.seconds), 60)
    lives = f"   Lives {board.lives}" if with_lives else ""
    return f"Mines left {board.mines_left}{lives}   Time {minutes}:{seconds:02}"


@lru_cache(maxsize=64)
def _drawn(rows: tuple[str, ...], color: bool) -> str:
    width = len(rows[0])
    numbers = range(1, width + 1)
    if width <= _WIDEST_WITH_WHOLE_NUMBERS:
        ruler = [_spaced(map(str, numbers), width)]
    else:  # two-digit numbers are read downwards
        ruler = [
            _spaced((str(n // 10 or "") for n in numbers), width),
            _spaced((str(n % 10) for n in numbers), width),
        ]
    ruler = [f"  {line}".rstrip() for line in ruler]
    lines = []
    for letter, row in zip(ROW_LETTERS, rows, strict=False):
        cells = _spaced(row, width)
        lines.append(f"{letter} {painted(cells) if color else cells}  {letter}")
    return "\n".join([*ruler, *lines, *(ruler if len(rows) > 9 else [])])


def _spaced(cells: Iterable[str], width: int) -> str:
    if width <= _WIDEST_WITH_WHOLE_NUMBERS:
        return "".join(cell.rjust(2 if width <= 9 else 3) for cell in cells)
    return "".join(cell.rjust(3 if index and not index % _GROUP else 2) for index, cell in enumerate(cells))
