"""The flow of `marks` and `dig`."""

from ...engine import dig, marks
from ...engine.dig import DigGame
from ...engine.grid import Cell
from ...engine.marks import MarksGame
from ...engine.minefield import scatter
from ..replies import LOOK, RefusedError, Reply
from ..session import MarksSetup, Original, Session

_NUMBER_HERE = Reply("There is a number here!")
_NINE = range(1, 10)
_BY_X_AND_Y: dict[tuple[int, ...], Cell] = {
    (x, y): marks.GRID.cell(y - 1, x - 1) for x in _NINE for y in _NINE
}
_BY_ROW_AND_COLUMN: dict[tuple[int, ...], Cell] = {
    (r, c): dig.GRID.cell(r - 1, c - 1) for r in _NINE for c in _NINE
}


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
    if type(game) is MarksGame and (cell := _BY_X_AND_Y.get(numbers)) is not None:
        if not game.toggle(cell):
            return _NUMBER_HERE
    elif type(game) is DigGame and (cell := _BY_ROW_AND_COLUMN.get(numbers)) is not None:
        game.dig(cell)
    elif type(game) is MarksSetup and len(numbers) == 1 and 1 <= numbers[0] <= marks.MOST_MINES:
        session.activity = MarksGame(scatter(marks.GRID, numbers[0], session.board_random()))
        return LOOK
    else:
        raise RefusedError(expected(game))
    if not game.over:
        return LOOK
    session.activity = None
    return Reply(finished=game, closes=session.closes_after_game)
