"""Seeing the game again, whole or a part at a time."""

from ..engine.level import Level
from ..play.events.cells import CellDescribed, RowDescribed
from ..play.language.grammar import tidy
from ..play.language.notation import CELL, ROW_LETTERS, read_cell
from ..play.language.slips import bare
from ..play.refusals import Cause, RefusedError
from ..play.replies import LOOK, Reply
from ..play.scene import Board, Scene
from ..play.session import Session
from ..rooms.seat import Seat
from .command import command


@command(
    "look [CELL|ROW|NAME]",
    "show the game or room again",
    "look c4 describes a cell and its neighbours in words, and look c a row.\n"
    "look NAME shows a racer's board, under show or once the round is over.",
)
def look(session: Session, typed: str) -> Reply:
    if not typed:
        return LOOK
    scene, place = session.activity.scene(), _joined(bare(tidy(typed)).removeprefix("row "))
    if isinstance(session.activity, Seat) and not _is_a_place(place, session.activity.room.options.level):
        return session.activity.look_at(typed)
    if not (isinstance(scene, Scene) and scene.board):
        raise RefusedError(Cause.NO_GAME, "There is no classic board to describe. Type look on its own.")
    if scene.board.paused:
        raise RefusedError(Cause.PAUSED, "The game is paused, and its board is hidden. Type resume.")
    return _describe(scene.board, place)


def _joined(place: str) -> str:
    """A cell in one word, though it was typed as two."""
    first, _, second = place.replace(",", " ").partition(" ")
    whole = first + second.strip()
    return whole if first.isalpha() != second.strip().isalpha() and CELL.fullmatch(whole) else place


def _is_a_place(place: str, level: Level) -> bool:
    """A cell wins over a name, so only a word like z99, which is off the board, can be either."""
    if not CELL.fullmatch(place):
        return len(place) <= 1
    try:
        read_cell(level.grid, place)
    except RefusedError:
        return False
    return True


def _describe(board: Board, place: str) -> Reply:
    grid = board.level.grid
    if len(place) == 1 and place in ROW_LETTERS[: grid.height]:
        return Reply(RowDescribed(board.rows, ROW_LETTERS.index(place)))
    if not CELL.fullmatch(place):
        last = ROW_LETTERS[grid.height - 1]
        raise RefusedError(Cause.BAD_ARGUMENT, f"Expected a cell like c4, or a row from a to {last}.")
    return Reply(CellDescribed(board.rows, *grid.locate(read_cell(grid, place))))
