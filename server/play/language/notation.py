"""Writes and parses the notation for cells, levels and whole boards. Input is in lower case."""

import re
from string import ascii_lowercase

from ...engine.classic import MineLayout
from ...engine.grid import Cell, Cells, Grid, cells_in
from ...engine.level import BEGINNER, EXPERT, HEIGHTS, INTERMEDIATE, WIDTHS, Level, allowed_mine_counts
from ...engine.minefield import Minefield
from ..refusals import ErrorCode, RefusedError
from .text import quote_input

PRESETS = {"beginner": BEGINNER, "intermediate": INTERMEDIATE, "expert": EXPERT}
PRESET_NAMES = {level: name for name, level in PRESETS.items()}
_ALSO_CALLED = {"easy": BEGINNER, "medium": INTERMEDIATE, "hard": EXPERT}
LEVEL_WORDS = PRESETS | _ALSO_CALLED
BOARD_NUMBERS = range(1, 1_000_001)
ROW_LETTERS = ascii_lowercase
_COLUMN_NUMBERS = [str(column + 1) for column in range(WIDTHS[-1])]

CELL = re.compile(r"([a-z])([0-9]+)|([0-9]+)([a-z])")
_SIZE = re.compile(r"([0-9]+)x([0-9]+)/([0-9]+)")
_CODE = re.compile(r"([0-9]+)x([0-9]+)-([a-z0-9]+)-([0-9a-f]+)")


def cell_name(grid: Grid, cell: Cell) -> str:
    """Return a cell's name as a row letter and a column number, such as `c4`."""
    # This is a measured hot path, so it makes no call and formats no number.
    return ROW_LETTERS[cell // grid.stride] + _COLUMN_NUMBERS[cell % grid.stride]


def cell_names(grid: Grid, cells: Cells) -> list[str]:
    """Return the name of each cell in a set, in reading order."""
    return [cell_name(grid, cell) for cell in cells_in(cells)]


def read_cell(grid: Grid, word: str) -> Cell:
    """Parse a cell's name, such as `c4` or `4c`, and refuse one that is off the board."""
    match = CELL.fullmatch(word)
    if not match:
        raise RefusedError(
            ErrorCode.BAD_MOVE,
            f"{quote_input(word)} is not a cell: give a row letter and a column number, like c4.",
        )
    row, column = ROW_LETTERS.index(match[1] or match[4]), int(match[2] or match[3]) - 1
    if not grid.contains(row, column):
        rows = f"a to {ROW_LETTERS[grid.height - 1]}"
        raise RefusedError(
            ErrorCode.BAD_MOVE,
            f"{quote_input(word)} is off the board: rows are {rows}, columns 1 to {grid.width}.",
        )
    return grid.cell_at(row, column)


def format_level_size(level: Level) -> str:
    """Return a level's width, height and mines as text, such as `9x9/10`."""
    return f"{level.width}x{level.height}/{level.mines}"


PRESETS_BY_SIZE = {format_level_size(level): level for level in PRESET_NAMES}


def level_name(level: Level) -> str:
    """Return a preset level's name, or the size of any other level."""
    return PRESET_NAMES.get(level) or format_level_size(level)


def read_level(word: str) -> Level:
    """Parse a level, given as a preset's name or as WxH/MINES."""
    if word in LEVEL_WORDS:
        return LEVEL_WORDS[word]
    if size := _SIZE.fullmatch(word):
        return _checked_level(*map(int, size.groups()))
    if _SIZE.fullmatch(f"{word}/1"):
        raise RefusedError(
            ErrorCode.BAD_LEVEL, f"{quote_input(word)} needs a number of mines after it, like 20x12/40."
        )
    raise RefusedError(
        ErrorCode.BAD_LEVEL,
        f"{quote_input(word)} is not a level: try {', '.join(PRESETS)} or a size like 20x12/40.",
    )


def _checked_level(width: int, height: int, mines: int) -> Level:
    _check_size(width, height)
    if mines not in (counts := allowed_mine_counts(width, height)):
        raise RefusedError(
            ErrorCode.BAD_LEVEL, f"A {width}x{height} board takes from 1 to {counts[-1]} mines."
        )
    return Level(width, height, mines)


def _check_size(width: int, height: int) -> None:
    for side, length, allowed in (("width", width, WIDTHS), ("height", height, HEIGHTS)):
        if length not in allowed:
            raise RefusedError(ErrorCode.BAD_LEVEL, f"The {side} must be from {allowed[0]} to {allowed[-1]}.")


def format_board_code(layout: MineLayout) -> str:
    """Return the code that lets anyone play a layout again: its size, first cell and mines."""
    grid = layout.field.grid
    mines = grid.pack_cells(layout.field.mines)
    return f"{grid.width}x{grid.height}-{cell_name(grid, layout.first)}-{mines:x}"


def read_board_code(word: str) -> tuple[Level, MineLayout]:
    """Parse a board code such as `5x5-e5-2` into its level and layout."""
    match = _CODE.fullmatch(word)
    if not match:
        raise RefusedError(
            ErrorCode.BAD_CODE, "A board code goes on its own: size, first cell and mines, like 5x5-e5-2."
        )
    width, height = int(match[1]), int(match[2])
    packed = int(match[4], 16)
    _check_size(width, height)
    if packed.bit_length() > width * height:
        raise RefusedError(ErrorCode.BAD_CODE, f"That code has mines off the {width}x{height} board.")
    level = _checked_level(width, height, packed.bit_count())
    layout = MineLayout(
        Minefield(level.grid, level.grid.unpack_cells(packed)), read_cell(level.grid, match[3])
    )
    if layout.field.is_mine(layout.first):
        raise RefusedError(
            ErrorCode.BAD_CODE, f"That code's first cell, {cell_name(level.grid, layout.first)}, is a mine."
        )
    return level, layout
