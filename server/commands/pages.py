"""The pages of `help` that belong to no one command."""

from ..engine.level import HEIGHTS, OPENING, WIDTHS
from ..play.language.notation import PRESETS
from ..play.shortcuts import STANDING_KEYS

LEVELS = "\n".join(
    [
        *(
            f"  {name:13} {level.width}x{level.height}, {level.mines} mines"
            for name, level in PRESETS.items()
        ),
        f"  {'WxH/MINES':13} {WIDTHS[0]} to {WIDTHS[-1]} wide, {HEIGHTS[0]} to {HEIGHTS[-1]} high,"
        f" with room for {OPENING} safe cells",
    ]
)
MOVES = """\
Open every cell that is not a mine. A number counts the mines that touch it.
  c4              open row c, column 4 (also 4c, d c4 or dig c4)
  f c4, u c4      flag it, unflag it (also flag and unflag)
  a1 b2 f c3 c4   several at once: a verb holds for the cells after it
  c3-c7           a run along a row or a column
  c4, when open   chord: if its number has all its flags, open the rest
  sweep           chord everywhere until nothing changes
On the board . is hidden, F a flag, * a mine, and x a flag that proved wrong."""
RULES = """\
Mines are hidden under some of the cells. Open all the others to win.
A number says how many of the eight cells around it hold a mine.
When it touches just that many hidden cells, they are all mines: flag them.
When it has all its flags, its other neighbours are safe: open them.
Opening a mine costs a life. The first cell is always safe.
Type play to begin, then c4 to open a cell and f c4 to flag it."""
KEYS = f"""\
{STANDING_KEYS}
In a game, ? hints, o shows odds, n starts another and m leaves for the menu."""

PAGES = {
    **dict.fromkeys(("moves", "flag", "f", "unflag", "u", "d", "sweep", "chord", "open"), MOVES),
    "dig": f"In a classic game, dig opens a cell.\n{MOVES}",
    **dict.fromkeys(("level", "levels"), LEVELS),
    "3bv": "3BV is the fewest digs that clear a board. Efficiency is 3BV divided by moves.",
    "code": "A finished game shows its board's code. Anyone can replay it with play CODE.",
    "keys": KEYS,
}
