"""The longer texts of `help`, keyed by the word after it."""

from ..engine.level import HEIGHTS, OPENING, WIDTHS
from ..play.notation import PRESETS

_LEVELS = "\n".join(
    [
        *(
            f"  {name:13} {level.width}x{level.height}, {level.mines} mines"
            for name, level in PRESETS.items()
        ),
        f"  {'WxH/MINES':13} {WIDTHS[0]} to {WIDTHS[-1]} wide, {HEIGHTS[0]} to {HEIGHTS[-1]} high,"
        f" with room for {OPENING} safe cells",
    ]
)
_MOVES = """\
Open every cell that is not a mine. A number counts the mines that touch it.
  c4              open row c, column 4 (also 4c, d c4 or dig c4)
  f c4, u c4      flag it, unflag it (also flag and unflag)
  a1 b2 f c3 c4   several at once: a verb holds for the cells after it
  c3-c7           a run along a row or a column
  c4, when open   chord: if its number has all its flags, open the rest
  sweep           chord everywhere until nothing changes
On the board . is hidden, F a flag, * a mine, and x a flag that proved wrong."""
_KEYS = """\
  arrows or hjkl   move              space or enter   open, or chord
  f                flag              s                sweep
  ?                hint              o                odds
  n                another game      m                leave for the menu
  t                talk to the room  v                the room or message
  :                any command       q                line mode, or quit if raw
  The left button opens. The right flags, as does Ctrl or Alt with the left.
  The keys on the bottom line can be clicked too."""
_ADVICE = "It uses only what you can see, trusts no flag, and unranks the game."

TOPICS = {
    **dict.fromkeys(("moves", "flag", "f", "unflag", "u", "d", "sweep", "chord"), _MOVES),
    "dig": f"play dig is a 9x9 game in which you dig with a row, then a column, like 3 2.\n"
    f"In a classic game, dig opens a cell.\n{_MOVES}",
    "marks": "play marks shows every number. Mark each mine with x (column), then y (row).",
    "play": f"{_LEVELS}\nLogic alone can finish the board, unless you add random.\n"
    "play CODE replays a board. play marks and play dig are two small exercises.",
    **dict.fromkeys(("level", "levels"), _LEVELS),
    "hint": _ADVICE,
    "odds": _ADVICE,
    "race": f"Friends join with the room's code, and you type start. One life by default.\n{_LEVELS}",
    "coop": f"Friends can join at any time. Three shared lives by default.\n{_LEVELS}",
    "3bv": "3BV is the fewest digs that clear a board. Efficiency is 3BV divided by moves.",
    "code": "A finished game shows its board's code. Anyone can replay it with play CODE.",
    "json": "Each has ok, text, game and room. There is no way back, and no game will rank.",
    "daily": "It changes at midnight UTC. Only your first try ranks.",
    "name": "A name keeps your scores, your unfinished game and your seat in a room.",
    "scores": "A win ranks if you have a name, and play a preset level alone and unaided.",
    "keys": _KEYS,
    "screen": "It needs telnet or the bundled client. With only nc, connect with\n"
    f"  stty raw -echo; nc HOST PORT; stty sane\nand type screen raw, which you will not see.\n{_KEYS}",
}
