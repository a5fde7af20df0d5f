"""A board as one character a cell, which is where every front end starts."""

from ..engine.classic import ClassicGame
from ..engine.grid import Cells
from ..engine.position import Position
from .symbols import BLAST, FLAG, HIDDEN, MINE, RIGHT_FLAG, WRONG_FLAG

_DIGITS = "012345678"
_SIGNS = HIDDEN + _DIGITS + FLAG + BLAST + MINE + RIGHT_FLAG + WRONG_FLAG
_CHARACTERS = bytes.maketrans(bytes(range(len(_SIGNS))), _SIGNS.encode())
_BIT_VALUES = bytes.maketrans(b"01", b"\0\1")
_MOST_CELLS_PATCHED = 12  # for more, drawing the whole board is quicker


def render_rows(position: Position, flags: Cells = 0, revealed: Cells = 0) -> tuple[str, ...]:
    """Each cell's index into _SIGNS is summed for the whole board at once, a byte a cell."""
    grid = position.grid
    signs = {
        BLAST: position.exploded,
        MINE: revealed & ~(flags | position.exploded),
        RIGHT_FLAG: flags & revealed,
        WRONG_FLAG if revealed else FLAG: flags & ~revealed,
    }
    weighted = [*zip(position.clue_digits, (1, 2, 4, 8), strict=True), (position.opened, 1)]
    weighted += [(cells, _SIGNS.index(sign)) for sign, cells in signs.items()]
    total = sum(
        weight * int.from_bytes(f"{cells:b}".encode().translate(_BIT_VALUES))
        for cells, weight in weighted
        if cells
    )
    text = total.to_bytes(grid.stride * grid.height, "little").translate(_CHARACTERS).decode()
    return tuple(text[start : start + grid.width] for start in range(0, len(text), grid.stride))


class BoardRowCache:
    """The rows of one game. It redoes only the cells that have changed since it was last asked."""

    __slots__ = ("_exploded", "_flags", "_opened", "_revealed", "_rows")

    def __init__(self, game: ClassicGame) -> None:
        self._rows = (HIDDEN * game.level.width,) * game.level.height
        self._opened = self._flags = self._exploded = self._revealed = 0

    def rows(self, game: ClassicGame, revealed: Cells) -> tuple[str, ...]:
        changed = (game.opened ^ self._opened) | (game.flags ^ self._flags) | (game.exploded ^ self._exploded)
        if revealed != self._revealed or changed.bit_count() > _MOST_CELLS_PATCHED or (changed and revealed):
            rows = zip(self._rows, render_rows(game.position(), game.flags, revealed), strict=True)
            self._rows = tuple(old if old == new else new for old, new in rows)
        elif changed:
            self._patch(game, changed)
        else:
            return self._rows
        self._opened, self._flags, self._exploded, self._revealed = (
            game.opened,
            game.flags,
            game.exploded,
            revealed,
        )
        return self._rows

    def _patch(self, game: ClassicGame, changed: Cells) -> None:
        rows, stride = list(self._rows), game.level.grid.stride
        while changed:
            cell = changed.bit_length() - 1
            bit = 1 << cell
            changed ^= bit
            if bit & game.opened:
                sign = _DIGITS[game.field.clue(cell)]
            else:
                sign = FLAG if bit & game.flags else BLAST if bit & game.exploded else HIDDEN
            y, x = divmod(cell, stride)
            rows[y] = f"{rows[y][:x]}{sign}{rows[y][x + 1 :]}"
        self._rows = tuple(rows)


rows_of = render_rows  # old name
BoardRows = BoardRowCache  # old name
