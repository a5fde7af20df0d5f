"""What the coach costs: the review of a game, and the making of a puzzle.

Times are the CPU time of one process. Every board is seeded.
The games are random Expert boards, played one dig at a time by a player who opens what single numbers
and pairs prove, and otherwise guesses at random beside a number. That player is given luck, and never
hits a mine, so that every game is full length and has more guesses than a real one.
"""

import time
from random import Random

from server.engine.classic import ClassicGame, GameStatus, MineLayout, Move, MoveKind
from server.engine.grid import cells_in, sample_cells
from server.engine.level import EXPERT
from server.engine.minefield import random_minefield
from server.solver.budget import WorkBudget
from server.solver.deduction import Deductions
from server.solver.puzzles import PuzzleDifficulty, make_puzzle
from server.solver.review import review_game

from .figures import percentile, spread, verdict

GAMES = 500
PUZZLES = 1_000
REVIEW_TARGET = 0.150
PUZZLE_TARGET = 0.200


def timed(function, *arguments):
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def lucky_game(random):
    grid, first = EXPERT.grid, EXPERT.grid.cell_at(3, 3)
    layout = MineLayout(
        random_minefield(grid, EXPERT.mines, random, keep_clear=grid.with_neighbours(1 << first)), first
    )
    game, moves = ClassicGame.with_first_cell_open(EXPERT, layout), []
    while game.state is GameStatus.PLAYING:
        known = Deductions(game.visible_position())
        known.deduce_all(WorkBudget())
        closed = game.field.safe & ~game.opened
        for cell in cells_in(
            known.safe or sample_cells(closed & grid.with_neighbours(game.opened) or closed, 1, random)
        ):
            if not game.opened >> cell & 1:
                moves.append(Move(MoveKind.DIG, cell))
                game.play(moves[-1:])
    return ClassicGame.with_first_cell_open(EXPERT, layout), moves


def main():
    random = Random("coach")
    times, reviews = zip(*(timed(review_game, *lucky_game(random)) for _ in range(GAMES)), strict=True)
    judgements = [judgement for each in reviews for judgement in each.judgements.values()]
    guesses = sum(each.is_guess for each in judgements)
    unjudged = sum(not each.has_exact_chance for each in judgements)
    print(
        f"Review of {GAMES} Expert games: {len(judgements):,} digs, {guesses:,} guesses, {unjudged} unjudged"
    )
    print(f"  {spread(times)}{verdict(percentile(times, 99), REVIEW_TARGET)}")
    print(f"Puzzles, {PUZZLES:,} of each kind")
    for difficulty in PuzzleDifficulty:
        times = [timed(make_puzzle, difficulty, random)[0] for _ in range(PUZZLES)]
        print(f"  {difficulty}: {spread(times)}{verdict(percentile(times, 99), PUZZLE_TARGET)}")
