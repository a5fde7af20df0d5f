from collections import Counter
from random import Random

from server.engine.grid import cells_in, grid_of
from server.engine.minefield import random_minefield
from server.engine.position import visible_position

from .naive import NaiveGame, as_set


def random_fields(count):
    random = Random(1)
    for _ in range(count):
        grid = grid_of(random.randint(5, 12), random.randint(5, 12))
        field = random_minefield(
            grid, random.randint(1, grid.width * grid.height // random.choice((1, 3, 8))), random
        )
        yield field, NaiveGame(grid.width, grid.height, as_set(grid, field.mines))


def test_clues_agree_with_a_naive_count_on_every_safe_cell():
    for field, naive in random_fields(150):
        position = visible_position(field, field.safe)
        for cell in cells_in(field.safe):
            assert field.clue(cell) == position.clue(cell) == naive.clue(field.grid.row_and_column(cell))


def test_bbbv_agrees_with_a_naive_count():
    for field, naive in random_fields(150):
        assert field.bbbv() == naive.bbbv()


def test_packing_gives_each_cell_the_bit_of_its_row_and_column():
    for field, naive in random_fields(30):
        packed = field.grid.pack_cells(field.mines)
        assert packed == sum(1 << row * field.grid.width + column for row, column in naive.mines)
        assert field.grid.unpack_cells(packed) == field.mines


def test_mines_are_spread_evenly():
    grid = grid_of(9, 9)
    random = Random(2)
    hits = Counter()
    for _ in range(8100):
        mines = list(cells_in(random_minefield(grid, 10, random).mines))
        assert len(mines) == 10
        hits.update(mines)
    assert set(hits) == set(cells_in(grid.all_cells))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in hits.values())
    assert chi_squared < 125  # This is the 99.9th percentile for 80 degrees of freedom.
