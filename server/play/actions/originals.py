"""The flow of `marks` and `dig`."""

from ...engine import dig, marks
from ...engine.dig import DigGame
from ...engine.marks import MarksGame
from ...engine.minefield import scatter
from ..replies import LOOK, RefusedError, Reply
from ..session import MarksSetup, Original, Session

_NUMBER_HERE = Reply("There is a number here!")


def play_marks(session: Session) -> Reply:
    session.begin(MarksSetup())
    return LOOK


def play_dig(session: Session) -> Reply:
    session.begin(DigGame(scatter(dig.GRID, dig.MINES, session.board_random())))
    return LOOK


def expected(game: Original) -> str:
    """The answer to a line that is no move."""
    if isinstance(game, DigGame):
        return "Coordinate error, please re-enter"
    if isinstance(game, MarksSetup):
        return f"Expected a number of mines from 1 to {marks.MOST_MINES}."
    return "Expected x and y from 1 to 9, like 3 2."


def answer(session: Session, game: Original, numbers: tuple[int, ...]) -> Reply:
    if isinstance(game, MarksSetup):
        if len(numbers) != 1 or not 1 <= numbers[0] <= marks.MOST_MINES:
            raise RefusedError(expected(game))
        session.activity = MarksGame(scatter(marks.GRID, numbers[0], session.board_random()))
        return LOOK
    if len(numbers) != 2:
        raise RefusedError(expected(game))
    if isinstance(game, MarksGame):
        grid, column, row = marks.GRID, numbers[0] - 1, numbers[1] - 1
    else:
        grid, row, column = dig.GRID, numbers[0] - 1, numbers[1] - 1
    if not grid.contains(row, column):
        raise RefusedError(expected(game))
    if isinstance(game, DigGame):
        game.dig(grid.cell(row, column))
    elif not game.toggle(grid.cell(row, column)):
        return _NUMBER_HERE
    if not game.over:
        return LOOK
    session.activity = None
    return Reply(finished=game, closes=session.closes_after_game)
