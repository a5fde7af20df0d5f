from collections import Counter
from itertools import combinations
from random import Random

import pytest

from server.engine.grid import cells_in, grid_of, to_cell_set
from server.engine.minefield import Minefield
from server.solver import generator
from server.solver.generator import generate_no_guess_minefield
from server.solver.hint import HintReason
from server.solver.playthrough import LogicPlaythrough

from .positions import reasons_used


def corners_edge_and_centre(grid):
    bottom, right = grid.height - 1, grid.width - 1
    spots = [(0, 0), (0, right), (bottom, 0), (bottom, right), (0, right // 2), (bottom // 2, right // 2)]
    return [grid.cell_at(*spot) for spot in spots]


def generate(grid, mine_count, first, random):
    field = generate_no_guess_minefield(grid, mine_count, first, random)
    assert field.mines.bit_count() == mine_count
    assert not field.mines & ~grid.all_cells
    assert not field.mines & grid.with_neighbours(1 << first)
    return field


@pytest.mark.parametrize(
    ("width", "height", "mine_count", "repeats"),
    [
        (9, 9, 10, 5),
        (16, 16, 40, 2),
        (30, 16, 99, 2),
        (30, 16, 170, 2),
        (9, 9, 35, 10),
        (60, 5, 120, 1),
        (60, 26, 1, 1),
        (5, 5, 16, 5),  # These are the fullest boards of their size.
        (9, 9, 72, 5),
        (60, 26, 1551, 1),
    ],
)
def test_following_hints_never_needs_a_guess(width, height, mine_count, repeats):
    grid = grid_of(width, height)
    random = Random(1)
    for first in corners_edge_and_centre(grid) * repeats:
        assert HintReason.GUESS not in reasons_used(generate(grid, mine_count, first, random), first)


@pytest.mark.parametrize("mine_count", [390, 600])
def test_following_hints_finishes_the_largest_boards(mine_count):
    grid = grid_of(60, 26)
    assert HintReason.GUESS not in reasons_used(generate(grid, mine_count, 0, Random(2)), 0)


@pytest.mark.parametrize(("width", "height"), [(9, 9), (9, 26), (60, 9), (16, 16), (60, 26)])
def test_a_quarter_mines_is_never_refused(width, height):
    grid = grid_of(width, height)
    random = Random(3)
    for first in corners_edge_and_centre(grid) * 5:
        generate(grid, width * height // 4, first, random)


@pytest.mark.parametrize("mine_count", [10, 30])
def test_every_cell_beyond_the_opening_can_hold_a_mine(mine_count):
    grid = grid_of(9, 9)
    random = Random(4)
    for first in corners_edge_and_centre(grid):
        ever_mined = 0
        for _ in range(120):
            ever_mined |= generate(grid, mine_count, first, random).mines
        assert ever_mined == grid.all_cells & ~grid.with_neighbours(1 << first)


def test_sparse_boards_are_drawn_evenly_from_the_solvable_ones():
    grid = grid_of(5, 5)
    random = Random(5)
    opening = grid.with_neighbours(1)
    every_layout = map(to_cell_set, combinations(cells_in(grid.all_cells & ~opening), 2))
    solvable = {mines for mines in every_layout if LogicPlaythrough(grid, mines, opening).play_until_stuck()}
    counts = Counter(generate(grid, 2, 0, random).mines for _ in range(30 * len(solvable)))
    assert set(counts) == solvable
    chi_squared = sum((count - 30) ** 2 / 30 for count in counts.values())
    assert chi_squared < 1.4 * len(solvable)


def test_a_board_that_ends_in_a_coin_toss_does_not_pass():
    grid = grid_of(5, 2)
    field = Minefield(grid, 1 << grid.cell_at(0, 4))
    assert HintReason.GUESS in reasons_used(field, 0)
    assert not LogicPlaythrough(grid, field.mines, grid.with_neighbours(1)).play_until_stuck()


def test_the_seed_decides_the_board():
    grid = grid_of(30, 16)
    first, again, other = (generate(grid, 170, 0, Random(seed)) for seed in (6, 6, 7))
    assert first == again != other


def test_it_gives_up_when_the_budget_runs_out(monkeypatch):
    monkeypatch.setattr(generator, "REPAIR_STEPS", 1_000)
    assert generate_no_guess_minefield(grid_of(60, 26), 780, 0, Random(8)) is None


def test_it_gives_up_when_the_mines_do_not_fit():
    grid = grid_of(5, 5)
    assert generate_no_guess_minefield(grid, 17, grid.cell_at(2, 2), Random(9)) is None
