from collections import Counter
from random import Random

import pytest

from server.engine.classic import ClassicGame, GameStatus, MineLayout, Move, MoveKind
from server.engine.grid import cells_in, sample_cells
from server.engine.level import Level
from server.engine.minefield import Minefield, random_minefield
from server.engine.position import visible_position
from server.solver import review as review_module
from server.solver.budget import WorkBudget
from server.solver.review import review_game
from server.solver.verdict import UNJUDGED, DigAttempt, MoveVerdict, critique_move

from .positions import drawn, lattice, layouts
from .test_proofs import check_proof


def careless_games(count, seed):
    """Yield the start and the moves of games with lives, wrong flags and chords."""
    random = Random(seed)
    level = Level(5, 4, 5)
    grid = level.grid
    for _ in range(count):
        layout = MineLayout(random_minefield(grid, level.mines, random, grid.with_neighbours(1)), 0)
        start = ClassicGame.with_first_cell_open(level, layout, lives=random.randint(1, 3))
        game = start.copy()
        moves = []
        while game.state is GameStatus.PLAYING:
            verb = random.choice([MoveKind.DIG, MoveKind.DIG, MoveKind.FLAG, MoveKind.UNFLAG])
            likely = game.field.safe if verb is MoveKind.DIG else game.field.mines
            cells = likely if random.random() < 0.8 else grid.all_cells
            move = Move(verb, next(cells_in(sample_cells(cells, 1, random))))
            if game.play([move]).played:
                moves.append(move)
        yield start, moves


def brute_force(game, cell):
    """Return the verdict and the chance of a dig or a chord, from every layout that fits."""
    position = game.visible_position()
    fitting = layouts(position)
    targets = (position.grid.neighbours(cell) if game.opened >> cell & 1 else 1 << cell) & position.hidden
    chance = sum(bool(mines & targets & ~game.flags) for mines in fitting) / len(fitting)
    if chance in (0, 1):
        return "blunder" if chance else "safe", chance
    any_safe = any(not any(mines >> each & 1 for mines in fitting) for each in cells_in(position.hidden))
    return "needless" if any_safe else "forced", chance


def test_each_verdict_and_chance_equals_brute_force():
    seen = Counter()
    for start, moves in careless_games(50, seed=1):
        found = review_game(start, moves)
        game = start.copy()
        expected = {}
        for number, move in enumerate(moves, 1):
            if move.verb is MoveKind.DIG:
                expected[number] = brute_force(game, move.cell)
                assert (number in found.chords) == bool(game.opened >> move.cell & 1)
                seen[expected[number][0], number in found.chords] += 1
            game.play([move])
        assert {number: (each.verdict, each.chance) for number, each in found.judgements.items()} == expected
        if (
            found.critique
            and found.critique.judgement.is_avoidable_mistake
            and found.worst not in found.chords
        ):
            check_proof(game.field, found.critique.attempt.position, found.critique.proof)
    assert len(seen) == 2 * len(MoveVerdict)


def judged(rows, cell, targets=None):
    return critique_move(DigAttempt(drawn(*rows), cell, targets or 1 << cell), WorkBudget())


def test_a_chord_can_be_a_blunder_though_none_of_its_cells_is_certain():
    assert judged(["*o."], 1, targets=0b101).judgement.verdict is MoveVerdict.BLUNDER


@pytest.mark.parametrize(("rows", "coin_flip"), [(["*.", "oo"], True), (["*..", "oo."], False)])
def test_a_coin_flip_is_one_that_nothing_could_settle(rows, coin_flip):
    judgement = judged(rows, 0).judgement
    assert (judgement.chance, judgement.coin_flip) == (0.5, coin_flip)


def test_no_other_cell_could_ever_tell_the_sides_of_a_coin_flip_apart():
    flips = 0
    for start, moves in careless_games(150, seed=2):
        for number, judgement in review_game(start, moves).judgements.items():
            if judgement.coin_flip:
                game = start.copy()
                for move in moves[: number - 1]:
                    game.play([move])
                risked = review_module.dig_attempt_for(game, moves[number - 1]).targets
                fitting = layouts(game.visible_position())
                flips += 1
                # Each layout has another with the opposite result, which no safe cell gives away.
                for mines in fitting:
                    assert any(
                        look_alike(game, mines, other) for other in fitting if (other ^ mines) & risked
                    )
    assert flips > 3


def look_alike(game, mines, other):
    grid = game.level.grid
    spared = grid.all_cells & ~(mines | other)
    return visible_position(Minefield(grid, mines), spared) == visible_position(
        Minefield(grid, other), spared
    )


def lattice_game():
    field, position = lattice(14, 10)
    game = ClassicGame(Level(14, 10, position.mine_count), MineLayout(field, 0), opened=position.opened)
    return game, [Move(MoveKind.DIG, cell) for cell in cells_in(field.safe & position.hidden)]


def test_past_the_budget_moves_go_unjudged_but_easy_ones_still_get_their_verdict(monkeypatch):
    monkeypatch.setattr(review_module, "COUNTING_STEPS", 2_000)
    judgements = list(review_game(*lattice_game()).judgements.values())
    first_unjudged = judgements.index(UNJUDGED)
    assert not UNJUDGED.has_exact_chance
    assert MoveVerdict.SAFE in [each.verdict for each in judgements[first_unjudged:]]


def test_the_last_move_has_first_call_on_the_budget(monkeypatch):
    monkeypatch.setattr(review_module, "DEDUCING_STEPS", 1_000)
    *earlier, last = review_game(*lattice_game()).judgements.values()
    assert last.has_exact_chance and UNJUDGED in earlier
