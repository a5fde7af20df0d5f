"""The characters that stand for cells. An open cell is its digit."""

HIDDEN, FLAG, BLAST = ".", "F", "!"
# A loss tells these apart, unless its board is secret.
MINE, RIGHT_FLAG, WRONG_FLAG = "*", "R", "x"

# The usual colour of each number, as the nearest that shows on both dark and light backgrounds.
_INK = {"1": 33, "2": 34, "3": 196, "4": 63, "5": 130, "6": 37, "7": 164, "8": 244}
_INK |= {FLAG: 208, MINE: 196, WRONG_FLAG: 164}
_PAINTED = {ord(cell): f"\x1b[38;5;{ink}m{cell}\x1b[39m" for cell, ink in _INK.items()}


def colorize_cells(cells: str) -> str:
    return cells.translate(_PAINTED)


painted = colorize_cells  # old name
