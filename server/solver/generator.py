"""Generates boards that can be finished from their first cell without a guess.

A random board is played by logic alone, and kept if that finishes it. Dense boards almost never pass, so
they are repaired instead: wherever play is stuck, a few hidden mines are moved until it can go on.

Numbered boards are made here, and must never change. A better generator has to be added beside this one.
"""

from ..engine.grid import Cell, Cells, Grid, RandomBits, sample_cells
from ..engine.minefield import Minefield
from .playthrough import LogicPlaythrough

# Above this share of mines a random board is so rarely solvable that drawing again is a waste.
_REDRAW_DENSITY = 0.21
_REDRAW_CELLS = 50_000  # This is summed over the boards drawn, so a big board gets fewer tries.
REPAIR_STEPS = 800_000
_STEPS_PER_REPAIR = 30
_RESTART_STEPS_PER_CELL = 30  # Repairs can go in circles, so a board is given up after this many steps.


def generate_no_guess_minefield(
    grid: Grid, mine_count: int, first: Cell, random: RandomBits, steps: int | None = None
) -> Minefield | None:
    """Return a minefield that logic alone can finish from `first`, or None if none is found in time.

    No mine is on or beside `first`. Fewer `steps` than `REPAIR_STEPS` give either the same board or none.
    """
    opening = grid.with_neighbours(1 << first)
    allowed = grid.all_cells & ~opening
    if mine_count > allowed.bit_count():
        return None
    size = grid.width * grid.height

    def random_board() -> LogicPlaythrough:
        return LogicPlaythrough(grid, sample_cells(allowed, mine_count, random), opening)

    # Drawing until a board passes makes all such boards equally likely, which repair does not.
    if mine_count <= _REDRAW_DENSITY * size:
        for _ in range(_REDRAW_CELLS // size):
            play = random_board()
            if play.play_until_stuck():
                return Minefield(grid, play.mines)

    steps_left = min(steps or REPAIR_STEPS, REPAIR_STEPS)
    restart_after = _RESTART_STEPS_PER_CELL * size
    while steps_left > 0:
        play = random_board()
        while play.steps < min(steps_left, restart_after):
            if play.play_until_stuck():
                return Minefield(grid, play.mines)
            _repair(play, random)
            play.steps += _STEPS_PER_REPAIR
        steps_left -= play.steps
        restart_after += restart_after // 4
    return None


def _repair(play: LogicPlaythrough, random: RandomBits) -> None:
    """Move a few mines so that a stuck player can go on."""
    grid = play.grid
    mines = play.mines
    unknown = play.unknown
    if play.frontier:
        # Make one number's unknown neighbours all alike.
        around = grid.with_neighbours(sample_cells(play.frontier, 1, random)) & unknown
        fill = _should_fill(play, around)
        changed = around & ~mines if fill else around & mines
        partners = (mines if fill else ~mines) & ~around
    else:
        # Mines wall off the rest of the board, so make a gap in the wall.
        changed = sample_cells(grid.with_neighbours(unknown) & ~unknown, 1, random)
        partners = unknown & ~mines
    count = changed.bit_count()
    while (partners & play.unknown).bit_count() < count:
        if not play.undo():
            return
    play.toggle_mines(changed | sample_cells(partners & play.unknown, count, random))


def _should_fill(play: LogicPlaythrough, around: Cells) -> bool:
    """Return whether to fill `around` with mines rather than clear it.

    Always clearing would push the mines ahead of the player into one solid block, so this fills whenever
    the unknown part is denser than the board. It never fills the last cells through which play can go on.
    """
    unknown_density = (play.unknown & play.mines).bit_count() / play.unknown.bit_count()
    board_density = play.mines.bit_count() / play.grid.all_cells.bit_count()
    other_ways_on = play.grid.with_neighbours(play.frontier) & play.unknown & ~around
    return unknown_density > board_density and bool(other_ways_on)
