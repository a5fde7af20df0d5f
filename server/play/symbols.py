"""The characters that stand for cells. An open cell is its digit."""

HIDDEN = "."
FLAG = "F"
BLAST = "!"  # A mine that was opened.
# These three are shown only after a loss, and not while the board is secret.
MINE = "*"
RIGHT_FLAG = "R"
WRONG_FLAG = "x"

# The usual colour of each number, as the nearest that shows on both dark and light backgrounds.
_COLORS = {"1": 33, "2": 34, "3": 196, "4": 63, "5": 130, "6": 37, "7": 164, "8": 244}
_COLORS |= {FLAG: 208, MINE: 196, WRONG_FLAG: 164}
_COLORED = {ord(cell): f"\x1b[38;5;{color}m{cell}\x1b[39m" for cell, color in _COLORS.items()}


def colorize_cells(cells: str) -> str:
    """Return a string of cell symbols with ANSI colour codes around its numbers, flags and mines."""
    return cells.translate(_COLORED)
