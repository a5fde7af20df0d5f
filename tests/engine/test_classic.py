from random import Random

from server.engine.classic import ClassicGame, GameStatus, MineLayout, Move, MoveKind
from server.engine.grid import cells_in
from server.engine.level import Level
from server.engine.minefield import random_minefield

from .naive import NaiveGame, as_set

LEVEL = Level(8, 6, 7)
GRID = LEVEL.grid


def real_and_naive_games(random, lives):
    field = random_minefield(GRID, LEVEL.mines, random)
    return ClassicGame(LEVEL, MineLayout(field, 0), lives), NaiveGame(8, 6, as_set(GRID, field.mines), lives)


def test_random_moves_agree_with_the_naive_rules():
    random = Random(3)
    endings = set()
    for _ in range(200):
        game, naive = real_and_naive_games(random, lives=random.choice((1, 3)))
        while not naive.over():
            cell = random.choice(list(cells_in(GRID.all_cells)))
            sensible = (
                MoveKind.FLAG if game.field.is_mine(cell) else random.choice((MoveKind.DIG, MoveKind.UNFLAG))
            )
            verb = (
                sensible
                if random.random() < 0.9
                else random.choice((MoveKind.DIG, MoveKind.FLAG, MoveKind.UNFLAG))
            )
            assert game.state is GameStatus.PLAYING
            game.play([Move(verb, cell)])
            getattr(naive, verb.name.lower())(GRID.row_and_column(cell))
            cells = [as_set(GRID, cells) for cells in (game.opened, game.flags, game.exploded)]
            assert cells == [naive.opened, naive.flags, naive.exploded]
            assert (game.lives, game.moves) == (naive.lives, naive.moves)
        assert game.state is (GameStatus.WON if naive.lives else GameStatus.LOST)
        endings.add(game.state)
    assert endings == {GameStatus.WON, GameStatus.LOST}


def test_a_sweep_opens_what_chording_everywhere_would():
    random = Random(4)
    for _ in range(100):
        game, naive = real_and_naive_games(random, lives=1)
        first = random.choice(list(cells_in(game.field.safe)))
        flags = random.sample(list(cells_in(game.field.mines)), 5)
        game.play(
            [*(Move(MoveKind.FLAG, cell) for cell in flags), Move(MoveKind.DIG, first), Move(MoveKind.SWEEP)]
        )
        naive.flags = set(map(GRID.row_and_column, flags))
        naive.dig(GRID.row_and_column(first))
        before = None
        while before != naive.opened:
            before = set(naive.opened)
            for cell in before:
                naive.dig(cell)
        assert as_set(GRID, game.opened) == naive.opened
