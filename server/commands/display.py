"""The commands that control what a player is shown: `look`, the choice of front end, and preferences."""

from ..engine.level import Level
from ..play.events.base import JsonModeStarted, PreferenceChanged
from ..play.events.games import CellDescribed, RowDescribed
from ..play.language.grammar import normalise_input
from ..play.language.normalise import strip_punctuation
from ..play.language.notation import CELL, ROW_LETTERS, read_cell
from ..play.message import CopyableText, Offer
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import LOOK, Reply
from ..play.scene import BoardView, Scene
from ..play.session import Session
from ..rooms.seat import seat_of
from .arguments import read_on_off
from .command import command
from .help import KEYS


@command(
    "look",
    "show the game or room again",
    "look c4 describes a cell and its neighbours in words, and look c a row.",
    "look NAME shows a racer's board, under show or once the round is over.",
    optional="[CELL|ROW|NAME]",
)
def look(session: Session, typed: str) -> Reply:
    """Show the game or room again, describe a cell or a row in words, or show a racer's board."""
    if not typed:
        return LOOK
    scene = session.activity.scene()
    place = _join_cell_name(strip_punctuation(normalise_input(typed)).removeprefix("row "))
    seat = seat_of(session)
    if seat and not _is_cell_or_row(place, seat.room.options.level):
        return seat.show_racer_board(typed)
    if not (isinstance(scene, Scene) and scene.board):
        raise RefusedError(
            ErrorCode.NO_GAME, "There is no classic board to describe.", Offer("Look", "look", "on its own")
        )
    if scene.board.paused:
        raise RefusedError(
            ErrorCode.PAUSED, "The game is paused, and its board is hidden.", Offer("Resume", "resume")
        )
    return _describe(scene.board, place)


def _join_cell_name(place: str) -> str:
    """Join a cell that was typed as two words, such as `c 4`. Other text is returned as it is."""
    first, _, second = place.replace(",", " ").partition(" ")
    whole = first + second.strip()
    return whole if first.isalpha() != second.strip().isalpha() and CELL.fullmatch(whole) else place


def _is_cell_or_row(place: str, level: Level) -> bool:
    """Return whether a word names a cell or a row, and not a player.

    A word like z99 can be a player's name only if that cell is off the board.
    """
    if not CELL.fullmatch(place):
        return len(place) <= 1
    try:
        read_cell(level.grid, place)
    except RefusedError:
        return False
    return True


def _describe(board: BoardView, place: str) -> Reply:
    grid = board.level.grid
    if len(place) == 1 and place in ROW_LETTERS[: grid.height]:
        return Reply(RowDescribed(board.rows, ROW_LETTERS.index(place)))
    if not CELL.fullmatch(place):
        last = ROW_LETTERS[grid.height - 1]
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected a cell like c4, or a row from a to {last}.")
    return Reply(CellDescribed(board.rows, *grid.row_and_column(read_cell(grid, place))))


@command(
    "screen",
    "full screen, with keys and mouse",
    "It needs telnet or the bundled client. With only nc, connect with",
    CopyableText("stty raw -echo; nc HOST PORT; stty sane"),
    "and type screen raw, which you will not see.",
    KEYS,
    optional="[raw]",
)
def full_screen(session: Session, typed: str) -> None:
    """Switch the connection to the full-screen interface."""
    if normalise_input(typed) not in ("", "raw"):
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Expected screen or screen raw.")
    session.link.display.switch_to_full_screen(raw=bool(typed))


@command(
    "json",
    "one JSON object a line, for programs",
    "Each has ok, text, game and room. There is no way back, and no game will rank.",
)
async def json_mode(session: Session, typed: str) -> Reply:
    """Switch the connection to JSON for good, and unrank its games."""
    session.link.display.switch_to_json()
    session.link.is_program = True
    session.activity.on_switched_to_json()
    session.leave_line_mode_game()
    session.unrank_if_ineligible()
    await session.flush()
    return Reply(JsonModeStarted(), look=True)


@command("color", "ANSI colour", required="on|off")
def set_color(session: Session, typed: str) -> Reply:
    """Turn ANSI colour on or off."""
    return _set_preference(session, "color", typed)


@command("ascii", "ASCII-only output", required="on|off")
def set_ascii_only(session: Session, typed: str) -> Reply:
    """Turn ASCII-only output on or off."""
    return _set_preference(session, "ascii", typed)


@command(
    "quiet",
    "moves in words, as for a screen reader",
    "In line mode, boards and moves are put into words. Only look draws a board.",
    "A room reports only chat and how rounds start and end.",
    Offer("Help on look", "help look", sentence="See also help look."),
    required="on|off",
)
def set_quiet(session: Session, typed: str) -> Reply:
    """Turn on or off the mode that answers moves in words, for screen readers."""
    return _set_preference(session, "quiet", typed)


def _set_preference(session: Session, preference: str, typed: str) -> Reply:
    on = read_on_off(preference, typed)
    session.set_preference(preference, on=on)
    return Reply(PreferenceChanged(preference, on))
