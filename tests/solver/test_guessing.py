import json
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from random import Random

import pytest

from server.engine.grid import cells_in, grid_of, to_cell_set
from server.engine.minefield import Minefield, random_minefield
from server.engine.position import visible_position
from server.play.language.notation import cell_name
from server.solver.budget import WorkBudget
from server.solver.counting import count_possible_layouts
from server.solver.deduction import Deductions
from server.solver.fifty_fifty import fifty_fifty_risks
from server.solver.guessing import choice
from server.solver.guessing.choice import GuessMethod, best_guess
from server.solver.hint import compute_hint, hint_if_quick
from server.solver.odds import COUNTING_STEPS, cells_by_mine_chance

from .positions import drawn, hidden_cells, layouts, small_positions, true_chances

ENDGAMES = json.loads((Path(__file__).parents[1] / "data" / "endgames.json").read_text())


def naive_wins(position):
    """Return each cell's chance of winning, by trying every cell in every line of play."""
    around = {cell: position.grid.neighbours(cell) for cell in cells_in(hidden_cells(position))}

    def outcomes(cell, fitting):
        by_number = defaultdict(list)
        for mines in fitting:
            if not mines >> cell & 1:
                by_number[(mines & around[cell]).bit_count()].append(mines)
        return [tuple(each) for each in by_number.values()]

    @cache
    def wins(fitting):
        if len(fitting) == 1:
            return 1
        splits = (outcomes(cell, fitting) for cell in around)
        return max(sum(map(wins, split)) for split in splits if split != [fitting])

    fitting = tuple(layouts(position))
    return {cell: sum(map(wins, outcomes(cell, fitting))) / len(fitting) for cell in around}


def stuck_positions(grid, mine_count, games, seed):
    """Yield the positions with no safe cell, in games whose guesses are all lucky."""
    random = Random(seed)
    for _ in range(games):
        field = random_minefield(grid, mine_count, random)
        opened = 1 << random.choice(list(cells_in(field.safe)))
        while opened != field.safe:
            position = visible_position(field, opened)
            if not (safe := cells_by_mine_chance(position, WorkBudget())[0].get(0.0)):
                yield position
            opened |= safe or 1 << random.choice(list(cells_in(field.safe & ~opened)))


@cache
def small_endgames():
    """Return positions of at most 200 layouts, with each cell's chance of winning."""
    positions = [each for each in stuck_positions(grid_of(4, 4), 5, 90, 1) if each.hidden.bit_count() <= 10]
    positions += [each for _, each in small_positions(150, seed=2) if min(true_chances(each).values()) > 0]
    return [(each, naive_wins(each)) for each in positions if len(layouts(each)) <= 200]


def possible_layouts_of(position):
    known = Deductions(position)
    return count_possible_layouts(
        known.constraints(WorkBudget()), known.unknown, known.mines_left, WorkBudget()
    )


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(choice, "EXACT_STEPS", 0)
    monkeypatch.setattr(choice, "NARROW_STEPS", 0)


@pytest.mark.parametrize("endgame", ENDGAMES, ids=lambda endgame: endgame["code"])
def test_where_the_safest_cell_is_not_the_best_the_best_is_chosen(endgame):
    size, first, mines = endgame["code"].split("-")
    grid = grid_of(*map(int, size.split("x")))
    field = Minefield(grid, grid.unpack_cells(int(mines, 16)))
    digs = to_cell_set(
        cell for cell in cells_in(field.safe) if cell_name(grid, cell) in [first, *endgame["digs"]]
    )
    guess = compute_hint(visible_position(field, field.flood(digs))).guess
    win = endgame["win"]
    assert guess.method is GuessMethod.ENDGAME
    assert win[cell_name(grid, guess.cell)] == max(win.values()) == pytest.approx(guess.win, abs=1e-6)
    assert win[cell_name(grid, guess.safer)] == pytest.approx(guess.safer_win, abs=1e-6)


def test_endgames_agree_with_a_naive_search():
    safest_was_right = Counter()
    for position, wins in small_endgames():
        advice = compute_hint(position)
        chances = true_chances(position)
        best = [cell for cell in wins if wins[cell] == max(wins.values())]
        assert advice.cell in best and advice.guess.win == wins[advice.cell]
        assert (advice.chance, advice.exact) == (min(chances[cell] for cell in best), True)
        assert advice.chance == chances[advice.cell]
        assert (advice.guess.safer is None) == (advice.chance == min(chances.values()))
        assert hint_if_quick(position) in (advice, None)
        safest_was_right[advice.guess.safer is None] += 1
    assert safest_was_right[True] > 50 and safest_was_right[False] > 2


def test_flags_only_choose_between_cells_that_win_equally_often():
    random = Random(3)
    for position, wins in small_endgames():
        best = to_cell_set(cell for cell in wins if wins[cell] == max(wins.values()))
        for flags in best, 1 << compute_hint(position).cell, random.getrandbits(40) & position.hidden:
            assert (best & ~flags or best) >> compute_hint(position, flags).cell & 1


def test_possible_layouts_are_listed_and_split_by_a_cells_number():
    for _, position in small_positions(40, seed=5):
        possible = possible_layouts_of(position)
        fitting = [each ^ position.exploded for each in layouts(position)]
        assert sorted(possible.list_all()) == sorted(fitting) and possible.size == len(fitting)
        for cell in cells_in(position.hidden & ~possible.chances().get(1.0, 0)):
            around = position.grid.neighbours(cell)
            by_number = defaultdict(list)
            for mines in sorted(fitting):
                if not mines >> cell & 1:
                    by_number[(mines & around).bit_count()].append(mines)
            outcomes = possible.outcomes_of_opening(cell, around, WorkBudget())
            assert [sorted(each.list_all()) for each in outcomes] == [by_number[n] for n in sorted(by_number)]
            for outcome, number in zip(outcomes, sorted(by_number), strict=True):
                for chance, cells in outcome.chances().items():
                    for other in cells_in(cells):
                        assert chance == sum(each >> other & 1 for each in by_number[number]) / outcome.size


def test_both_sides_of_a_fifty_fifty_look_alike_from_every_other_safe_cell():
    found = 0
    for position, _ in small_endgames():
        grid = position.grid
        fitting = set(layouts(position))
        for swap, share in fifty_fifty_risks(
            grid, possible_layouts_of(position), position.exploded, WorkBudget()
        ).items():
            pairs = 0
            for mines in fitting:
                field = Minefield(grid, mines)
                other = Minefield(grid, mines ^ swap.cells)
                outside = cells_in(field.safe & ~swap.cells)
                same_numbers = all(field.clue(cell) == other.clue(cell) for cell in outside)
                if mines & swap.cells == swap.one and same_numbers:
                    pairs += 1
            assert share == pairs / len(fitting)
            found += 1
    assert found > 50


def test_an_unavoidable_fifty_fifty_is_taken_before_safer_guesses():
    position = drawn("*.X.....*...", "ooX.*.......", "XXX.....*..*", "......*.....")
    guess = compute_hint(position).guess
    assert (guess.method, guess.group, guess.chance, guess.cell) == (GuessMethod.FIFTY_FIFTY, 0b11, 0.5, 0)
    assert guess.safer_chance < 0.5
    assert compute_hint(position, flags=1).cell == 1


def test_a_walled_in_pocket_is_played_as_a_game_of_its_own():
    position = drawn("*.*X..*.....", ".o.X......*.", "*.*X.*......", "XXXX....*...")
    alone = drawn("*.*", ".o.", "*.*")
    guess = compute_hint(position).guess
    wins = naive_wins(alone)
    assert (guess.method, guess.group.bit_count()) == (GuessMethod.POCKET, 8)
    assert (
        wins[alone.grid.cell_at(*position.grid.row_and_column(guess.cell))]
        == max(wins.values())
        > min(wins.values())
    )


def test_looking_ahead_wins_more_than_the_safest_cell(no_search):
    gain = 0
    for position, wins in small_endgames():
        chances = true_chances(position)
        safest = [wins[cell] for cell in wins if chances[cell] == min(chances.values())]
        gain += wins[compute_hint(position).cell] - sum(safest) / len(safest)
    assert gain / len(small_endgames()) > 0.005


def test_the_chance_of_progress_is_that_of_proving_a_cell_safe(no_search):
    guesses = [(position, compute_hint(position).guess) for position, _ in small_endgames()[:60]]
    judged = [(position, guess) for position, guess in guesses if guess.method is GuessMethod.LOOKAHEAD]
    for position, guess in judged:
        fields = [Minefield(position.grid, each) for each in layouts(position) if not each >> guess.cell & 1]
        after = [
            visible_position(field, position.opened | 1 << guess.cell, position.exploded) for field in fields
        ]
        helped = sum(count for each, count in Counter(after).items() if 0 in true_chances(each).values())
        assert guess.progress == pytest.approx(helped / len(fields))
    assert len(judged) > 10


def test_a_narrow_search_never_promises_more_than_the_best_play_wins(monkeypatch):
    monkeypatch.setattr(choice, "EXACT_STEPS", 0)
    guesses = [(compute_hint(position).guess, wins) for position, wins in small_endgames()]
    searched = [(guess, wins) for guess, wins in guesses if guess.method is GuessMethod.SEARCH]
    assert all(0 < guess.win <= wins[guess.cell] for guess, wins in searched)
    lost = sum(max(wins.values()) - wins[guess.cell] for guess, wins in searched)
    assert len(searched) > 20 and lost / len(searched) < 0.005


def test_between_equal_guesses_an_unflagged_corner_is_chosen():
    position = drawn(".......", ".**....", ".*o*...", "..*....", ".....*.")
    corners = [position.grid.cell_at(0, 6), position.grid.cell_at(4, 6)]
    assert [compute_hint(position, flags=1 << corner).cell for corner in corners] == corners[::-1]


def test_the_largest_boards_keep_to_the_budget_and_off_the_event_loop():
    most = COUNTING_STEPS + choice.LOOKAHEAD_STEPS
    grid = grid_of(60, 26)
    opened = to_cell_set(grid.cell_at(row, column) for row in range(1, 7, 2) for column in range(1, 59, 2))
    strip = visible_position(Minefield(grid, opened << 1 | opened << grid.stride + 1), opened)
    sparse = next(stuck_positions(grid, 500, 1, seed=1))
    for position in strip, sparse:
        chances, exact = cells_by_mine_chance(position, WorkBudget())
        guess = best_guess(position, chances, 0, WorkBudget(most), exact=exact)
        assert exact and chances[guess.chance] >> guess.cell & 1
    assert hint_if_quick(strip) is None
