"""What greedy clients send to the lobby port: the cheapest lines, and the dearest that we know of."""

from typing import NamedTuple

from server.engine.grid import cells_in, grid_of, to_cell_set
from server.engine.minefield import Minefield
from tests.solver.positions import lattice

from .notation import board_code, cell_name
from .terminals import CLEARED_SCREEN, resize

LARGEST = grid_of(60, 26)
_CELLS_A_LINE = 200
_LONGEST_LINE = 1024
_DO_TIMING_MARK, _WILL_TIMING_MARK = b"\xff\xfd\x06", b"\xff\xfb\x06"


class Flood(NamedTuple):
    name: str
    setup: list[str]  # lines, sent once
    repeated: bytes
    evidence: bytes  # in what the server answers to `repeated`, if it is understood as meant


def opening(field, cells):
    """The lines that start a game on `field` and open `cells`."""
    grid = field.grid
    opened, mines = ([grid.row_and_column(cell) for cell in cells_in(each)] for each in (cells, field.mines))
    names, code = list(map(cell_name, opened)), board_code(grid.width, grid.height, opened[0], mines)
    lines = (" ".join(names[at : at + _CELLS_A_LINE]) for at in range(0, len(names), _CELLS_A_LINE))
    return [f"play {code}", *lines]


def lattice_game(width, height):
    field, position = lattice(width, height)
    return opening(field, position.opened)


def _largest_field(is_mine):
    cells = cells_in(LARGEST.all_cells)
    return Minefield(LARGEST, to_cell_set(cell for cell in cells if is_mine(*LARGEST.row_and_column(cell))))


def _nearly_won_game():
    """Over 1,300 open numbers, each beside a hidden mine, so a sweep has to try them all."""
    field = _largest_field(lambda row, column: row % 3 == column % 3 == 1)
    return opening(field, field.safe & (field.safe - 1))


def _winding_game():
    """One corridor of zeros that winds over the whole board, so its flood takes hundreds of steps."""
    field = _largest_field(lambda row, column: row % 4 == 3 and (column < 57 if row % 8 == 3 else column > 2))
    return opening(field, 1 << LARGEST.cell_at(0, 0))


def _line(text):
    return text.encode() + b"\n"


_SCREEN = [*lattice_game(60, 26), "screen raw"]
# Sixteen whole rows, all open in the nearly won game. Twice that is just under the most moves in a line.
_RUNS = " ".join(f"{row}1-{row}60" for row in "cdfgijlmoprsuvxy")
_SWEEPS = "sweep " * (_LONGEST_LINE // len("sweep "))
_BOARD, _NO_CHANGE = b"Mines left", b"Nothing changed"

BIG_TEXT = Flood("help", [], b"help\n", b"quit")
BIG_JSON = Flood("JSON odds on 60x26", ["json", "play 60x26/300 random", "m30"], b"odds\n", b'"odds":')
BIG_FRAMES = Flood("full-screen resizes", _SCREEN, resize(180, 50) + resize(179, 49), CLEARED_SCREEN)

FLOODS = [
    Flood("marks moves", ["play marks", "81"], b"1 1\n", "1│*".encode()),
    BIG_TEXT,
    Flood("mistyped commands", [], b"intermediatescoresxx\n", b"Did you mean"),
    Flood("runs of flags on 60x26", ["play 60x26/300"], _line(f"f {_RUNS} u {_RUNS}"), _BOARD),
    Flood("runs of chords on 60x26", _nearly_won_game(), _line(f"{_RUNS} {_RUNS}"), _NO_CHANGE),
    Flood("lines of sweeps on 60x26", _nearly_won_game(), _line(_SWEEPS), _NO_CHANGE),
    Flood("play CODE with a long flood", [], _line(_winding_game()[0]), _BOARD),
    Flood("play expert and a cell", [], b"play expert\nh15\n", _BOARD),
    Flood("play 60x26/390 and a cell", [], b"play 60x26/390\nm30\n", _BOARD),
    Flood("coop expert", [], b"coop expert\n", b"is open"),
    BIG_JSON,
    Flood("odds on a lattice", lattice_game(60, 26), b"odds\n", b"Unsure"),
    Flood("hint on a lattice", lattice_game(60, 26), b"hint\n", b"safe"),
    Flood("bytes with no line end", [], b"x", b""),
    Flood("backspaces and arrow keys", [], b"x\x08\x1b[A", b""),
    Flood("telnet requests", [], _DO_TIMING_MARK, _WILL_TIMING_MARK),
    Flood("full-screen keys", _SCREEN, b"lfhfjk", b"\x1b["),
    BIG_FRAMES,
]
