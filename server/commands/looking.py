"""Seeing the game again, whole or a part at a time."""

from ..play.events.cells import CellDescribed, RowDescribed
from ..play.grammar import tidy
from ..play.notation import CELL, ROW_LETTERS, read_cell
from ..play.refusals import Cause, RefusedError
from ..play.replies import LOOK, Reply
from ..play.scene import Board, Scene
from ..play.session import Session
from ..play.slips import bare
from .command import command


@command(
    "look [CELL|ROW]",
    "show the game or room again",
    "look c4 describes a cell and its neighbours in words, and look c a row.",
)
def look(session: Session, typed: str) -> Reply:
    if not typed:
        return LOOK
    scene, place = session.activity.scene(), bare(tidy(typed)).removeprefix("row ")
    if not (isinstance(scene, Scene) and scene.board):
        raise RefusedError(Cause.NO_GAME, "There is no classic board to describe. Type look on its own.")
    return _describe(scene.board, place)


def _describe(board: Board, place: str) -> Reply:
    grid = board.level.grid
    if len(place) == 1 and place in ROW_LETTERS[: grid.height]:
        return Reply(RowDescribed(board.rows, ROW_LETTERS.index(place)))
    first, _, second = place.replace(",", " ").partition(" ")
    if first.isalpha() != second.strip().isalpha() and CELL.fullmatch(first + second.strip()):
        place = first + second.strip()
    if not CELL.fullmatch(place):
        last = ROW_LETTERS[grid.height - 1]
        raise RefusedError(Cause.BAD_ARGUMENT, f"Expected a cell like c4, or a row from a to {last}.")
    return Reply(CellDescribed(board.rows, *grid.locate(read_cell(grid, place))))
