"""The one object that every classic game goes through."""

import gc
from random import Random

import pytest

from server.engine.classic import ClassicGame, MineLayout, Move, MoveKind
from server.engine.grid import cells_in
from server.engine.level import Level
from server.engine.minefield import Minefield, random_minefield
from server.play.run import MOST_MOVES_A_CELL, Run
from server.play.session import Session
from tests.support.clock import FakeClock

LEVEL = Level(9, 7, 9)


def fresh_game(random, lives=3):
    field = random_minefield(LEVEL.grid, LEVEL.mines, random, keep_clear=LEVEL.grid.with_neighbours(1))
    return ClassicGame.with_first_cell_open(LEVEL, MineLayout(field, 0), lives)


def naive_rows(game, disclosed):
    def sign(row, column):
        bit = 1 << game.level.grid.cell_at(row, column)
        is_mine = bit & game.field.mines
        if bit & game.opened:
            mines = map(game.level.grid.row_and_column, cells_in(game.field.mines))
            return str(sum(abs(row - y) <= 1 and abs(column - x) <= 1 for y, x in mines))
        if bit & game.exploded:
            return "!"
        if bit & game.flags:
            return "F" if not disclosed else "R" if is_mine else "x"
        return "*" if disclosed and is_mine else "."

    return tuple("".join(sign(y, x) for x in range(LEVEL.width)) for y in range(LEVEL.height))


@pytest.mark.parametrize("seed", range(20))
def test_the_board_and_the_log_follow_every_move(seed):
    random, clock, changes = Random(seed), FakeClock(), []
    start = fresh_game(random)
    run, cells, times = Run(clock, start.copy()), list(cells_in(LEVEL.grid.all_cells)), []
    run.on_change = lambda: changes.append(run.game.moves)
    while not run.is_over:
        clock.advance(0.25)
        verbs = random.choices(list(MoveKind), (6, 2, 2, 1), k=random.randint(1, 4))
        effect = run.play([Move(verb, random.choice(cells)) for verb in verbs])
        times += [run.seconds] * len(effect.played)
        assert changes[-1:] in ([run.game.moves], []) and len(changes) == run.turns
        assert run.visible_board(secret=True).rows == naive_rows(run.game, disclosed=False)
    assert run.visible_board().rows == naive_rows(run.game, disclosed=not run.won)
    for step in run.log:
        assert start.play([Move(step.verb, step.cell)]).played
    assert start == run.game and [step.seconds for step in run.log] == times


def test_flagging_cannot_make_the_log_grow():
    run = Run(FakeClock(), fresh_game(Random(0)))
    mine = next(cells_in(run.game.field.mines))
    run.play([Move(MoveKind.FLAG, mine), Move(MoveKind.UNFLAG, mine)] * (MOST_MOVES_A_CELL * 63 // 2))
    assert len(run.log) == MOST_MOVES_A_CELL * 63
    assert run.play([Move(MoveKind.FLAG, mine)]).played and run.log is None


@pytest.mark.parametrize(("line", "first"), [("f a1 d a1 i9", "i9"), ("f a1 u a1 d a1 i9", "a1")])
async def test_the_first_dig_heeds_flags_set_earlier_in_its_line(world, line, first):
    bot = await world.bot()
    await bot.ask("play 9x9/60 random")
    await bot.ask(line)
    assert bot.game.layout.first == bot.game.level.grid.cell_at(*{"a1": (0, 0), "i9": (8, 8)}[first])


def reachable(thing):
    found, todo = {}, [thing]
    while todo:
        if id(each := todo.pop()) not in found and not callable(each):
            found[id(each)] = each
            todo += gc.get_referents(each)
    return found.values()


@pytest.mark.parametrize("opening", ["play expert\nh15", "daily", "coop expert", "race expert\nstart"])
async def test_nothing_that_a_view_is_given_leads_to_a_mine(world, opening):
    terminal = world.connect()
    await terminal.send(opening)
    world.clock.advance(3)
    given = terminal.frontend.scene(), terminal.frontend.take_news()
    assert given[0].board and not any(isinstance(each, Minefield | Session) for each in reachable(given))
    assert any(isinstance(each, Minefield) for each in reachable(terminal.session.activity))
