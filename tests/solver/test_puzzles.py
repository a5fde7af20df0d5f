from random import Random

import pytest

from server.engine.grid import cells_in
from server.engine.position import visible_position
from server.solver.puzzles import PuzzleDifficulty, make_puzzle

from .naive import provably_safe, settled_by
from .test_proofs import check_proof


@pytest.mark.parametrize("difficulty", PuzzleDifficulty)
def test_a_puzzle_is_as_hard_as_its_kind(difficulty):
    random = Random(1)
    count = 20
    need_the_total = 0
    for _ in range(count):
        field, opened, answers, proof = make_puzzle(difficulty, random)
        position = visible_position(field, opened)
        assert field.grid.width <= 12 and field.grid.height <= 9
        assert field.flood(opened) == opened and not opened & field.mines  # Real play could lead here.
        solved_by = [bool(settled_by(position, at_a_time)[1]) for at_a_time in (1, 2)]
        assert solved_by == [difficulty == "easy", difficulty != "hard"]
        assert set(cells_in(answers)) == provably_safe(position) != set()
        if not provably_safe(position, use_total=False):
            need_the_total += 1
        check_proof(field, position, proof)
    assert need_the_total <= (count / 2 if difficulty == "hard" else 0)
