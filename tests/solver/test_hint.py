from collections import Counter
from pathlib import Path
from random import Random

import pytest

from server.engine.grid import cells_in, grid_of, to_cell_set
from server.engine.minefield import Minefield, random_minefield
from server.engine.position import Position, visible_position
from server.solver.hint import Hint, HintReason, compute_hint, hint_if_quick
from server.solver.proofs.steps import ProofRule

from .positions import (
    drawn,
    follow_hints,
    hidden_cells,
    lattice,
    look_alikes,
    small_positions,
    true_chances,
)
from .test_proofs import check_proof

BOARD_CODES = (Path(__file__).parents[1] / "data" / "no-guess-boards.txt").read_text().split()


def board_from(code):
    size, first, mines = code.split("-")
    grid = grid_of(*map(int, size.split("x")))
    return Minefield(grid, grid.unpack_cells(int(mines, 16))), grid.cell_at(
        ord(first[0]) - ord("a"), int(first[1:]) - 1
    )


@pytest.mark.parametrize("flag_share", [0, 0.5])
def test_hint_names_a_safe_cell_if_there_is_one_and_proves_it(flag_share):
    random = Random(1)
    seen = Counter()
    for field, position in small_positions(500, seed=4):
        chances = true_chances(position)
        flags = to_cell_set(cell for cell in chances if random.random() < flag_share)
        advice = compute_hint(position, flags)
        seen[advice.reason] += 1
        if safe := to_cell_set(cell for cell, chance in chances.items() if chance == 0):
            assert (safe & ~flags or safe) >> advice.cell & 1
        assert (advice.chance, advice.exact) == (chances[advice.cell], True)
        assert (advice.reason is HintReason.GUESS) == (advice.chance > 0)
        assert hint_if_quick(position, flags) in (advice, None)
        if advice.reason is not HintReason.GUESS:
            assert advice.proof.cell == advice.cell
            check_proof(field, position, advice.proof)
    assert set(seen) == set(HintReason) - {HintReason.FIRST}


def test_proofs_hold_in_real_games():
    grid = grid_of(9, 9)
    random = Random(5)
    seen = Counter()
    first = grid.cell_at(4, 4)
    for _ in range(250):
        field = random_minefield(grid, 20, random, grid.with_neighbours(1 << first))
        for position, advice in follow_hints(field, first):
            if advice.proof:
                check_proof(field, position, advice.proof)
                seen.update(step.rule for step in advice.proof.steps)
    assert seen[ProofRule.SUPPOSE] > 3 and seen[ProofRule.PAIR] > 30


def steps_of(advice):
    return [(step.rule, *(clue.cell for clue in step.clues)) for step in advice.proof.steps]


def test_a_single_number_is_shown_after_the_number_that_proves_its_mine():
    advice = compute_hint(drawn("o*o..*"))
    assert (advice.cell, steps_of(advice)) == (3, [(ProofRule.ALL_MINES, 0), (ProofRule.SATISFIED, 2)])


def test_the_shorter_proof_is_chosen():
    advice = compute_hint(drawn("o*o..oX.*"))
    assert (advice.cell, steps_of(advice)) == (4, [(ProofRule.SATISFIED, 5)])


def test_a_pair_lists_first_the_number_that_uses_up_the_other():
    advice = compute_hint(drawn("oo.*", "*..."))
    assert (advice.cell, steps_of(advice)) == (2, [(ProofRule.PAIR, 0, 1)])


def test_wrong_flags_prove_nothing():
    position = drawn("*o.", "...")
    for wrong in cells_in(hidden_cells(position)):
        advice = compute_hint(position, 1 << wrong)
        assert (advice.reason, advice.chance) == (HintReason.GUESS, 0.2)
        assert advice.guess.win == compute_hint(position).guess.win


def test_layouts_that_look_alike_get_the_same_hint():
    pairs = list(look_alikes(40, seed=6))
    for position, other in pairs:
        assert compute_hint(other) == compute_hint(position)
    assert len(pairs) > 10


def test_the_first_hint_is_d4_unless_that_is_flagged():
    grid = grid_of(30, 16)
    d4 = grid.cell_at(3, 3)
    assert compute_hint(Position(grid, 99)) == Hint(d4, 0.0, True, HintReason.FIRST)
    assert compute_hint(Position(grid, 99), flags=1 << d4).cell != d4
    assert compute_hint(Position(grid, 99), flags=grid.all_cells).cell == d4


def test_following_hints_finishes_the_hard_boards():
    hints = [advice for code in BOARD_CODES for _, advice in follow_hints(*board_from(code))]
    assert {advice.reason for advice in hints} == {HintReason.PROVED}
    used = {step.rule for advice in hints for step in advice.proof.steps}
    assert used >= {ProofRule.SATISFIED, ProofRule.PAIR, ProofRule.SUPPOSE, ProofRule.MINES_USED_UP}


def test_past_the_budget_a_guess_is_labelled_as_an_estimate():
    grid = grid_of(60, 26)
    opened = to_cell_set(grid.cell_at(row, column) for row in range(1, 25, 2) for column in range(1, 59, 2))
    position = visible_position(Minefield(grid, opened << 1 | opened << grid.stride + 1), opened)
    assert hint_if_quick(position) is None
    advice = compute_hint(position)
    assert (advice.reason, advice.exact) == (HintReason.GUESS, False)
    assert 0 < advice.chance < 1


def test_an_easy_hint_is_quick_even_where_the_odds_are_not():
    _, position = lattice(60, 26)
    assert hint_if_quick(position) == compute_hint(position)
