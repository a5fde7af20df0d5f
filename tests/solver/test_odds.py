from random import Random

import pytest

from server.engine.grid import cells_in, grid_of, to_cell_set
from server.engine.minefield import random_minefield
from server.engine.position import Position, visible_position
from server.solver import odds as odds_module
from server.solver.budget import WorkBudget
from server.solver.counting import exact_mine_chances
from server.solver.deduction import Constraint
from server.solver.odds import compute_mine_odds, odds_if_quick

from .positions import drawn, hidden_cells, lattice, look_alikes, small_positions, true_chances


def test_odds_equal_brute_force():
    for _, position in small_positions(500, seed=1):
        answer = compute_mine_odds(position)
        assert answer.exact
        assert answer.chances == true_chances(position)
        assert odds_if_quick(position) == answer


def test_odds_equal_brute_force_when_many_numbers_are_linked():
    for seed in range(5):
        _, position = lattice(6, 4, seed)
        assert compute_mine_odds(position).chances == true_chances(position)


def test_odds_on_expert_sum_to_the_mine_count():
    grid = grid_of(30, 16)
    random = Random(2)
    for _ in range(40):
        field = random_minefield(grid, 99, random)
        opened = field.flood(to_cell_set(random.sample(list(cells_in(field.safe)), 40)))
        answer = compute_mine_odds(visible_position(field, opened))
        assert answer.exact
        assert sum(answer.chances.values()) == pytest.approx(99)


def test_layouts_that_look_alike_get_the_same_odds():
    pairs = list(look_alikes(40, seed=3))
    for position, other in pairs:
        assert compute_mine_odds(other) == compute_mine_odds(position)
    assert len(pairs) > 10


def test_every_chance_is_zero_before_the_first_cell():
    grid = grid_of(9, 9)
    answer = compute_mine_odds(Position(grid, 10))
    assert answer.exact
    assert answer.chances == dict.fromkeys(cells_in(grid.all_cells), 0.0)


def test_an_exploded_mine_counts_but_is_not_listed():
    assert compute_mine_odds(drawn("Xo.*.")).chances == {2: 0.0, 3: 0.5, 4: 0.5}


def test_a_near_certainty_is_not_rounded_to_a_proof():
    # Along this chain either every link is a mine, in one way, or every group holds one, in 3**41 ways.
    groups = [0b111 << 4 * n for n in range(41)]
    links = [0b1000 << 4 * n for n in range(40)]
    constraints = [Constraint(0, groups[n + side] | links[n], 1) for n in range(40) for side in (0, 1)]
    witness = 1 << 200  # This cell is a mine exactly when the first link is not.
    constraints.append(Constraint(0, links[0] | witness, 1))
    chances = exact_mine_chances(
        constraints, sum(groups) | sum(links) | witness | 0b11 << 201, 42, WorkBudget()
    )
    assert chances[max(chances)] == witness
    assert 1 - 1e-15 < max(chances) < 1


def test_past_the_budget_the_answer_is_a_labelled_estimate():
    field, position = lattice(60, 26)
    assert odds_if_quick(position) is None
    answer = compute_mine_odds(position)
    assert not answer.exact
    assert to_cell_set(answer.chances) == hidden_cells(position)
    assert sum(answer.chances.values()) == pytest.approx(position.mine_count, rel=0.01)
    certain = {cell: chance for cell, chance in answer.chances.items() if chance in (0, 1)}
    assert certain
    assert all(field.is_mine(cell) == chance for cell, chance in certain.items())


def test_an_estimate_is_close_to_the_exact_answer(monkeypatch):
    positions = [lattice(12, 8, seed)[1] for seed in range(5)]
    answers = list(map(compute_mine_odds, positions))
    errors = []
    monkeypatch.setattr(odds_module, "COUNTING_STEPS", 0)
    for exact, estimate in zip(answers, map(compute_mine_odds, positions), strict=True):
        assert exact.exact and not estimate.exact
        errors += [abs(estimate.chances[cell] - chance) for cell, chance in exact.chances.items()]
    assert sum(errors) / len(errors) < 0.05


def test_quick_odds_gives_up_where_odds_is_still_exact():
    _, position = lattice(16, 10)
    assert odds_if_quick(position) is None
    assert compute_mine_odds(position).exact
