"""Renders a board as rows of text with one symbol a cell, which every front end starts from."""

from ..engine.classic import ClassicGame
from ..engine.grid import Cells
from ..engine.position import Position
from .symbols import BLAST, FLAG, HIDDEN, MINE, RIGHT_FLAG, WRONG_FLAG

_DIGITS = "012345678"
_SYMBOLS = HIDDEN + _DIGITS + FLAG + BLAST + MINE + RIGHT_FLAG + WRONG_FLAG
_CHARACTERS = bytes.maketrans(bytes(range(len(_SYMBOLS))), _SYMBOLS.encode())
_BIT_VALUES = bytes.maketrans(b"01", b"\0\1")
_MOST_CELLS_PATCHED = 12  # For more cells than this, rendering the whole board is quicker.


def render_rows(position: Position, flags: Cells = 0, revealed: Cells = 0) -> tuple[str, ...]:
    """Return a position as a string for each row, with one character for each cell.

    `revealed` holds the mines to show after a loss.
    """
    grid = position.grid
    symbols = {
        BLAST: position.exploded,
        MINE: revealed & ~(flags | position.exploded),
        RIGHT_FLAG: flags & revealed,
        WRONG_FLAG if revealed else FLAG: flags & ~revealed,
    }
    # A measured hot path, so there is no loop over cells. Each set of cells is spread out to a byte a cell,
    # and their weighted sum is one integer whose bytes are the cells' indexes into _SYMBOLS.
    weighted = [*zip(position.clue_digits, (1, 2, 4, 8), strict=True), (position.opened, 1)]
    weighted += [(cells, _SYMBOLS.index(symbol)) for symbol, cells in symbols.items()]
    total = sum(
        weight * int.from_bytes(f"{cells:b}".encode().translate(_BIT_VALUES))
        for cells, weight in weighted
        if cells
    )
    text = total.to_bytes(grid.stride * grid.height, "little").translate(_CHARACTERS).decode()
    return tuple(text[start : start + grid.width] for start in range(0, len(text), grid.stride))


class BoardRowCache:
    """The rendered rows of one game's board, of which only the cells that changed are rendered again."""

    __slots__ = ("_exploded", "_flags", "_opened", "_revealed", "_rows")

    def __init__(self, game: ClassicGame) -> None:
        self._rows = (HIDDEN * game.level.width,) * game.level.height
        self._opened: Cells = 0
        self._flags: Cells = 0
        self._exploded: Cells = 0
        self._revealed: Cells = 0

    def rows(self, game: ClassicGame, revealed: Cells) -> tuple[str, ...]:
        """Return the board's current rows as text. A row that has not changed is the same str object."""
        changed = (game.opened ^ self._opened) | (game.flags ^ self._flags) | (game.exploded ^ self._exploded)
        if revealed != self._revealed or changed.bit_count() > _MOST_CELLS_PATCHED or (changed and revealed):
            rows = zip(self._rows, render_rows(game.visible_position(), game.flags, revealed), strict=True)
            self._rows = tuple(old if old == new else new for old, new in rows)
        elif changed:
            self._patch(game, changed)
        else:
            return self._rows
        self._opened = game.opened
        self._flags = game.flags
        self._exploded = game.exploded
        self._revealed = revealed
        return self._rows

    def _patch(self, game: ClassicGame, changed: Cells) -> None:
        """Render only the `changed` cells. This is a measured hot path, so it walks their bits inline."""
        rows = list(self._rows)
        stride = game.level.grid.stride
        while changed:
            cell = changed.bit_length() - 1
            bit = 1 << cell
            changed ^= bit
            if bit & game.opened:
                symbol = _DIGITS[game.field.clue(cell)]
            elif bit & game.flags:
                symbol = FLAG
            elif bit & game.exploded:
                symbol = BLAST
            else:
                symbol = HIDDEN
            y, x = divmod(cell, stride)
            rows[y] = f"{rows[y][:x]}{symbol}{rows[y][x + 1 :]}"
        self._rows = tuple(rows)
