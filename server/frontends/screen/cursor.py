"""Where each key takes the cursor."""

from itertools import chain

from ...engine.grid import Cell
from ...engine.level import WIDTHS
from ...play.scene import Board
from ...play.symbols import HIDDEN

_FAR = WIDTHS.stop  # further than any board goes
# Rows down and columns right.
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
STEPS |= {"k": STEPS["up"], "j": STEPS["down"], "h": STEPS["left"], "l": STEPS["right"]}
STEPS |= {"pageup": (-_FAR, 0), "pagedown": (_FAR, 0), "home": (0, -_FAR), "end": (0, _FAR)}
LEAPS = {"tab": 1, "backtab": -1}


def stepped(board: Board, cursor: Cell, key: str) -> Cell:
    """It stops at the edges."""
    grid, (down, right) = board.level.grid, STEPS[key]
    row, column = divmod(cursor, grid.stride)
    row, column = row + down, column + right
    if not (0 <= row < grid.height and 0 <= column < grid.width):
        row, column = min(max(row, 0), grid.height - 1), min(max(column, 0), grid.width - 1)
    return row * grid.stride + column


def leapt(board: Board, cursor: Cell, key: str) -> Cell:
    """The next hidden cell beside a number, in reading order and round again. Flags are passed over."""
    grid = board.level.grid
    frontier = grid.spread(_cells(board, "012345678")) & _cells(board, HIDDEN)
    end = frontier.bit_length()
    order = [*chain(range(cursor + 1, end), range(cursor))][:: LEAPS[key]]
    return next((cell for cell in order if frontier >> cell & 1), cursor)


def _cells(board: Board, signs: str) -> int:
    return int("".join(["1" if sign in signs else "0" for sign in " ".join(board.rows)[::-1]]), 2)
