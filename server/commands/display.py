"""How things are shown."""

from ..engine.level import Level
from ..play.events.base import JsonBegun, PreferenceChanged
from ..play.events.cells import CellDescribed, RowDescribed
from ..play.language.grammar import normalise_input
from ..play.language.normalise import strip_punctuation
from ..play.language.notation import CELL, ROW_LETTERS, read_cell
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import LOOK, Reply
from ..play.scene import Board, Scene
from ..play.session import Session
from ..rooms.seat import Seat
from .arguments import read_switch
from .command import command
from .help import KEYS


@command(
    "look [CELL|ROW|NAME]",
    "show the game or room again",
    "look c4 describes a cell and its neighbours in words, and look c a row.\n"
    "look NAME shows a racer's board, under show or once the round is over.",
)
def look(session: Session, typed: str) -> Reply:
    if not typed:
        return LOOK
    scene, place = (
        session.activity.scene(),
        _joined(strip_punctuation(normalise_input(typed)).removeprefix("row ")),
    )
    if isinstance(session.activity, Seat) and not _is_a_place(place, session.activity.room.options.level):
        return session.activity.look_at(typed)
    if not (isinstance(scene, Scene) and scene.board):
        raise RefusedError(ErrorCode.NO_GAME, "There is no classic board to describe. Type look on its own.")
    if scene.board.paused:
        raise RefusedError(ErrorCode.PAUSED, "The game is paused, and its board is hidden. Type resume.")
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
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected a cell like c4, or a row from a to {last}.")
    return Reply(CellDescribed(board.rows, *grid.locate(read_cell(grid, place))))


@command(
    "screen [raw]",
    "full screen, with keys and mouse",
    "It needs telnet or the bundled client. With only nc, connect with\n"
    f"  stty raw -echo; nc HOST PORT; stty sane\nand type screen raw, which you will not see.\n{KEYS}",
)
def screen(session: Session, typed: str) -> None:
    if normalise_input(typed) not in ("", "raw"):
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Expected screen or screen raw.")
    session.link.display.use_screen(raw=bool(typed))


@command(
    "json",
    "one JSON object a line, for programs",
    "Each has ok, text, game and room. There is no way back, and no game will rank.",
)
async def json(session: Session, typed: str) -> Reply:
    session.link.display.use_json()
    session.link.automated = True
    session.leave_line_mode_game()
    session.unrank_if_ineligible()
    await session.saved()
    return Reply(JsonBegun(), look=True)


@command("color on|off", "ANSI colour")
def color(session: Session, typed: str) -> Reply:
    return _switch(session, "color", typed)


@command("ascii on|off", "ASCII-only output")
def ascii_only(session: Session, typed: str) -> Reply:
    return _switch(session, "ascii", typed)


@command(
    "quiet on|off",
    "moves in words, as for a screen reader",
    "In line mode, a move is answered with what changed instead of the board,\n"
    "and a room reports only chat and how rounds start and end. See also help look.",
)
def quiet(session: Session, typed: str) -> Reply:
    return _switch(session, "quiet", typed)


def _switch(session: Session, preference: str, typed: str) -> Reply:
    on = read_switch(preference, typed)
    session.choose(preference, on)
    return Reply(PreferenceChanged(preference, on))
