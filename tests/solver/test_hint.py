from collections import Counter
from pathlib import Path
from random import Random

import pytest

from server.engine.grid import cells_in, grid_of, set_of
from server.engine.minefield import Minefield, scatter
from server.engine.position import Position, position_of
from server.solver import odds as odds_module
from server.solver import proof as proof_module
from server.solver.hint import Hint, Reason, hint, quick_hint

from .positions import (
    can_hold,
    drawn,
    follow_hints,
    hidden_cells,
    lattice,
    look_alikes,
    reasons_used,
    small_positions,
    true_chances,
)

BOARD_CODES = (Path(__file__).parents[1] / "data" / "no-guess-boards.txt").read_text().split()


def board_from(code):
    size, first, mines = code.split("-")
    grid = grid_of(*map(int, size.split("x")))
    return Minefield(grid, grid.unpack(int(mines, 16))), grid.cell(
        ord(first[0]) - ord("a"), int(first[1:]) - 1
    )


def check_proof(position, advice):
    """The numbers that a hint names must prove what it says they prove."""
    grid, cell, mines = position.grid, 1 << advice.cell, set_of(advice.mines)
    numbers = sorted({*advice.clues, *advice.support})
    assert (advice.chance, advice.exact) == (0.0, True)
    assert cell & hidden_cells(position)
    assert not set_of(numbers) & ~position.opened
    if advice.reason is Reason.MINE_COUNT:
        assert not can_hold(position, advice.clues, mines=mines | cell, use_total=True)
    else:
        assert not mines & ~grid.spread(set_of(advice.clues))
    assert not can_hold(position, numbers, mines=cell, use_total=advice.reason is Reason.MINE_COUNT)
    for mine in cells_in(mines & ~position.exploded):
        assert not can_hold(position, advice.support, safe=1 << mine)

    def left(clue):
        return position.clue(clue) - (grid.around(clue) & mines).bit_count()

    if advice.reason is Reason.SINGLE:
        (clue,) = advice.clues
        assert left(clue) == 0 and cell & grid.around(clue)
    elif advice.reason is Reason.PAIR:
        giver, taker = advice.clues
        givers_own = grid.around(giver) & ~grid.around(taker) & hidden_cells(position) & ~mines
        assert left(giver) - givers_own.bit_count() == left(taker) > 0
        assert cell & grid.around(taker) & ~grid.around(giver)
    elif advice.reason is Reason.COMBINED:
        assert len(advice.clues) > 2
        assert not can_hold(position, advice.clues, mines=mines | cell)


@pytest.mark.parametrize("flag_share", [0, 0.5])
def test_hint_names_a_safe_cell_if_there_is_one_and_proves_it(flag_share):
    random, seen = Random(1), Counter()
    for _, position in small_positions(500, seed=4):
        chances = true_chances(position)
        flags = set_of(cell for cell in chances if random.random() < flag_share)
        advice = hint(position, flags)
        seen[advice.reason] += 1
        if safe := set_of(cell for cell, chance in chances.items() if chance == 0):
            assert (safe & ~flags or safe) >> advice.cell & 1
        assert (advice.chance, advice.exact) == (chances[advice.cell], True)
        assert (advice.reason is Reason.GUESS) == (advice.chance > 0)
        assert quick_hint(position, flags) in (advice, None)
        if advice.reason is not Reason.GUESS:
            check_proof(position, advice)
        if advice.reason is Reason.MINE_COUNT:
            assert can_hold(position, list(cells_in(position.opened)), mines=1 << advice.cell)
    assert set(seen) == set(Reason) - {Reason.FIRST}


def test_proofs_hold_in_real_games_and_name_no_spare_clue():
    grid, random, seen = grid_of(9, 9), Random(5), Counter()
    first = grid.cell(4, 4)
    for _ in range(250):
        for position, advice in follow_hints(scatter(grid, 20, random, grid.spread(1 << first)), first):
            seen[advice.reason] += 1
            if advice.reason is not Reason.GUESS:
                check_proof(position, advice)
            if advice.reason is Reason.COMBINED:
                for spare in advice.clues:
                    others = [clue for clue in advice.clues if clue != spare]
                    assert can_hold(position, others, mines=set_of((advice.cell, *advice.mines)))
    assert seen[Reason.COMBINED] > 3 and seen[Reason.PAIR] > 30


def test_a_single_number_is_shown_with_its_mine_and_the_number_that_proves_it():
    assert hint(drawn("o*o..*")) == Hint(3, 0.0, True, Reason.SINGLE, clues=(2,), mines=(1,), support=(0,))


def test_the_proof_with_less_support_is_chosen():
    assert hint(drawn("o*o..oX.*")) == Hint(4, 0.0, True, Reason.SINGLE, clues=(5,), mines=(6,))


def test_a_pair_lists_first_the_number_that_uses_up_the_other():
    position = drawn("oo.*", "*...")
    cell = position.grid.cell
    assert hint(position) == Hint(cell(0, 2), 0.0, True, Reason.PAIR, clues=(cell(0, 0), cell(0, 1)))


def test_wrong_flags_prove_nothing():
    position = drawn("*o.", "...")
    for wrong in cells_in(hidden_cells(position)):
        advice = hint(position, 1 << wrong)
        assert (advice.reason, advice.chance) == (Reason.GUESS, 0.2)
        assert advice.guess.win == hint(position).guess.win


def test_layouts_that_look_alike_get_the_same_hint():
    twins = list(look_alikes(40, seed=6))
    for position, twin in twins:
        assert hint(twin) == hint(position)
    assert len(twins) > 10


def test_the_first_hint_is_d4_unless_that_is_flagged():
    grid = grid_of(30, 16)
    d4 = grid.cell(3, 3)
    assert hint(Position(grid, 99)) == Hint(d4, 0.0, True, Reason.FIRST)
    assert hint(Position(grid, 99), flags=1 << d4).cell != d4
    assert hint(Position(grid, 99), flags=grid.everything).cell == d4


def test_following_hints_finishes_the_hard_boards():
    used = set().union(*(reasons_used(*board_from(code)) for code in BOARD_CODES))
    assert used == {Reason.SINGLE, Reason.PAIR, Reason.COMBINED, Reason.MINE_COUNT}


def test_past_the_budget_a_guess_is_labelled_as_an_estimate():
    grid = grid_of(60, 26)
    opened = set_of(grid.cell(row, column) for row in range(1, 25, 2) for column in range(1, 59, 2))
    position = position_of(Minefield(grid, opened << 1 | opened << grid.stride + 1), opened)
    assert quick_hint(position) is None
    advice = hint(position)
    assert (advice.reason, advice.exact) == (Reason.GUESS, False)
    assert 0 < advice.chance < 1


def positions_needing(reason):
    steps = (step for code in BOARD_CODES for step in follow_hints(*board_from(code)))
    return (position for position, advice in steps if advice.reason is reason)


def test_past_the_budget_a_nearby_proof_is_still_found(monkeypatch):
    position = next(positions_needing(Reason.COMBINED))
    monkeypatch.setattr(odds_module, "COUNTING_STEPS", 0)
    advice = hint(position)
    assert advice.reason is Reason.COMBINED
    check_proof(position, advice)


def test_a_safe_cell_is_named_even_with_no_budget_to_shorten_its_proof(monkeypatch):
    position = next(each for _, each in small_positions(500, seed=4) if hint(each).reason is Reason.COMBINED)
    monkeypatch.setattr(proof_module, "SEARCH_STEPS", 0)
    check_proof(position, hint(position))


def test_an_easy_hint_is_quick_even_where_the_odds_are_not():
    _, position = lattice(60, 26)
    assert quick_hint(position) == hint(position)
