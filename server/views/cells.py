"""A position as one character a cell, which is where every view starts."""

from functools import lru_cache

from ..engine.grid import Cells
from ..engine.position import Position
from ..play.timed import Board

HIDDEN, FLAG, MINE, WRONG_FLAG = ".", "F", "*", "x"

# The usual colour of each number, as the nearest that shows on both dark and light backgrounds.
_INK = {"1": 33, "2": 34, "3": 196, "4": 63, "5": 130, "6": 37, "7": 164, "8": 244}
_INK |= {FLAG: 208, MINE: 196, WRONG_FLAG: 164}
_PAINTED = {ord(cell): f"\x1b[38;5;{ink}m{cell}\x1b[39m" for cell, ink in _INK.items()}

_SIGNS = f"{HIDDEN}012345678{FLAG}{MINE}"
_CHARACTERS = bytes.maketrans(bytes(range(len(_SIGNS))), _SIGNS.encode())
_BIT_VALUES = bytes.maketrans(b"01", b"\0\1")


def rows_of(position: Position, flags: Cells = 0, revealed: Cells = 0) -> tuple[str, ...]:
    """Each cell's index into _SIGNS is summed for the whole board at once, a byte a cell."""
    grid, mines = position.grid, position.exploded | revealed
    weighted = [*zip(position.clue_digits, (1, 2, 4, 8), strict=True), (position.opened, 1)]
    weighted += [(flags & ~mines, _SIGNS.index(FLAG)), (mines, _SIGNS.index(MINE))]
    total = sum(
        weight * int.from_bytes(f"{cells:b}".encode().translate(_BIT_VALUES)) for cells, weight in weighted
    )
    text = total.to_bytes(grid.stride * grid.height, "little").translate(_CHARACTERS).decode()
    return tuple(text[start : start + grid.width] for start in range(0, len(text), grid.stride))


_shared_rows = lru_cache(maxsize=64)(rows_of)  # everyone in a co-op room is shown the same position


def board_rows(board: Board) -> tuple[str, ...]:
    return _shared_rows(board.position, board.flags, board.revealed)


def painted(cells: str) -> str:
    return cells.translate(_PAINTED)
