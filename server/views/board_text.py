"""A classic board, as lines of text."""

from collections.abc import Iterable
from functools import lru_cache

from ..engine.grid import Cells, cells_in
from ..engine.position import Position
from ..play.notation import ROW_LETTERS
from ..play.timed import Board
from .cells import WRONG_FLAG, painted, rows_of

_WIDEST_WITH_WHOLE_NUMBERS = 24  # three columns a cell still fit in 80
_GROUP = 5


def shown_rows(board: Board) -> tuple[str, ...]:
    """As a person sees them: a zero is blank, and a loss keeps the right flags and crosses out the wrong."""
    return _shown(board.position, board.flags, board.revealed & ~board.flags, board.wrong_flags)


@lru_cache(maxsize=64)
def _shown(position: Position, flags: Cells, revealed: Cells, wrong_flags: Cells) -> tuple[str, ...]:
    shown = [row.replace("0", " ") for row in rows_of(position, flags, revealed)]
    for cell in cells_in(wrong_flags):
        row, column = position.grid.locate(cell)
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
