from collections import Counter
from random import Random

import pytest

from server.engine.grid import cells_in, grid_of, sample_cells, to_cell_set
from server.engine.minefield import random_minefield
from server.engine.position import visible_position
from server.solver import odds
from server.solver.budget import WorkBudget
from server.solver.playthrough import LogicPlaythrough
from server.solver.proofs import prover
from server.solver.proofs.prover import find_proof
from server.solver.proofs.steps import ProofRule

from .naive import settled_by
from .positions import can_hold, drawn, hidden_cells, small_positions, true_chances

ENDINGS = {
    ProofRule.OVERFULL,
    ProofRule.TOO_FEW_CELLS,
    ProofRule.PAIR_CLASH,
    ProofRule.TOO_MANY_MINES,
    ProofRule.TOO_FEW_MINES,
    ProofRule.NO_LAYOUT,
    ProofRule.NO_LAYOUT_OF_TOTAL,
}


def check_proof(field, position, proof):
    """Assert that each step follows from what it names, and names only what earlier steps proved."""
    mines = position.exploded
    safe = 0
    supposed = False
    for step in proof.steps:
        counts = step.mines_left is not None
        if counts:  # A step that counts mines takes those already found as known.
            assert not step.known_mines & ~mines & field.safe and not step.known_safe & ~safe & field.mines
            assert step.mines_left == position.mine_count - step.known_mines.bit_count()
        else:
            assert not step.known_mines & ~mines and not step.known_safe & ~safe
        for clue in step.clues:
            assert position.opened >> clue.cell & 1 and clue.number == position.clue(clue.cell)

        def fits(more_mines=0, more_safe=0, step=step, counts=counts):
            numbers = [clue.cell for clue in step.clues]
            return can_hold(
                position, numbers, step.known_mines | more_mines, step.known_safe | more_safe, counts
            )

        if step.rule is ProofRule.SUPPOSE:
            assert (step.safe if proof.is_mine else step.mines) == 1 << proof.cell == step.mines | step.safe
            supposed = True
        elif step.rule in ENDINGS:
            assert step is proof.steps[-1] and not fits()
        else:
            assert not any(fits(more_safe=1 << cell) for cell in cells_in(step.mines))
            assert not any(fits(more_mines=1 << cell) for cell in cells_in(step.safe))
        mines, safe = mines | step.mines, safe | step.safe
    assert supposed == (proof.steps[-1].rule in ENDINGS)
    assert supposed or (mines if proof.is_mine else safe) >> proof.cell & 1
    assert field.is_mine(proof.cell) == proof.is_mine and not proof.mines & field.safe


def test_a_cell_has_a_proof_exactly_when_it_is_certain():
    for field, position in small_positions(120, seed=4):
        for cell, chance in true_chances(position).items():
            for mine in False, True:
                proof = find_proof(position, 1 << cell, WorkBudget(), mine=mine)
                assert bool(proof) == (chance == mine)
                if proof:
                    assert proof.cell == cell
                    check_proof(field, position, proof)


def stuck_positions(count, seed):
    """Yield positions of real games in which no single number or pair proves a cell safe."""
    grid = grid_of(7, 5)
    random = Random(seed)
    for _ in range(count):
        field = random_minefield(grid, 9, random, grid.with_neighbours(1))
        opened = 1
        while not (play := LogicPlaythrough(grid, field.mines, opened)).play_until_stuck():
            opened = field.safe & ~play.unknown
            yield field, visible_position(field, opened)
            opened |= sample_cells(field.safe & ~opened, 1, random)


def test_hard_proofs_hold_and_nearly_all_go_step_by_step():
    endings = Counter()
    for field, position in stuck_positions(150, seed=1):
        for mine in False, True:
            unsettled = hidden_cells(position) & ~to_cell_set(settled_by(position, 1)[0])
            if proof := find_proof(position, unsettled, WorkBudget(), mine=mine):
                check_proof(field, position, proof)
                endings[proof.steps[-1].rule] += 1
    assert set(endings) >= ENDINGS - {ProofRule.NO_LAYOUT} | {
        ProofRule.MINES_USED_UP,
        ProofRule.MINES_LEFT_OVER,
    }
    assert endings[ProofRule.NO_LAYOUT] + endings[ProofRule.NO_LAYOUT_OF_TOTAL] < endings.total() / 15


@pytest.mark.parametrize(
    ("rows", "cell", "pattern"),
    [
        ((".*..*.", "oooooo"), 2, (1, 1)),
        (("*.**.*", "oooooo"), 2, (1, 2)),
        ((".*.*.", "ooooo"), 1, (1, 2, 1)),
        (("*..**..*", "oooooooo"), 4, (1, 2, 2, 1)),
    ],
)
def test_a_pattern_is_named(rows, cell, pattern):
    position = drawn(*rows)
    proof = find_proof(position, 1 << cell, WorkBudget(), mine=rows[0][cell] == "*")
    assert proof.steps[0].pattern == pattern


def test_of_several_safe_cells_the_nearest_is_proved():
    position = drawn(".*..*.", "oooooo")
    assert [find_proof(position, position.hidden, WorkBudget(), near=near).cell for near in (0, 5)] == [2, 3]


def hard_positions():
    return [each for each in stuck_positions(40, seed=2) if find_proof(each[1], each[1].hidden, WorkBudget())]


def test_past_the_counting_budget_a_nearby_proof_is_still_found(monkeypatch):
    hard = hard_positions()
    monkeypatch.setattr(odds, "COUNTING_STEPS", 0)
    proofs = [(*each, find_proof(each[1], each[1].hidden, WorkBudget())) for each in hard]
    found = [each for each in proofs if each[2]]
    assert len(found) > len(hard) / 2
    for each in found:
        check_proof(*each)


def test_a_safe_cell_is_proved_even_with_no_budget_to_search(monkeypatch):
    hard = hard_positions()[:5]
    monkeypatch.setattr(prover, "SEARCH_STEPS", 0)
    for field, position in hard:
        check_proof(field, position, find_proof(position, position.hidden, WorkBudget()))
    assert hard
