"""Builds the parts of a frame from a scene and a player's screen state, and changes neither."""

from collections.abc import Mapping
from contextlib import suppress

from ...engine.classic import GameStatus
from ...engine.grid import Cell, Grid
from ...play.events.base import CellHighlight, Event
from ...play.language.notation import read_cell
from ...play.language.text import format_chance
from ...play.message import ExplanationSteps, Message, Paragraph
from ...play.refusals import RefusedError
from ...play.scene import Action, BoardView, Scene
from ...play.symbols import FLAG, HIDDEN
from .. import room_text
from ..words import message_for_events
from .keys import available_actions
from .menu import build_menu
from .parts import (
    EMPTY_MESSAGE,
    BoardGauges,
    BoardPart,
    CommandLine,
    ScreenParts,
    Shade,
    StatusLine,
    StatusTone,
)
from .room_parts import (
    build_room_notice,
    build_standings,
    countdown_label_and_time,
    other_players_cursors,
    round_label,
)
from .shades import overlay_marks
from .state import EMPTY_STATUS, ScreenState

_CHAT_PANE = 8  # A terminal shows this many of the latest messages.
_NO_MARKS: Mapping[Cell, CellHighlight | Shade] = {}


def compose_screen(scene: Scene, state: ScreenState, player: str | None) -> ScreenParts:
    """Return everything that a player's screen should show for this scene."""
    room_view = scene.room_view
    caption = None if scene.menu else scene.caption
    caption_message = message_for_events(caption) if caption else EMPTY_MESSAGE
    board = state.board_on_show(scene)
    entries = state.menu_on_show(scene)
    standings = build_standings(room_view) if room_view else None
    counting = countdown_label_and_time(room_view) if room_view else None
    other_cursors = other_players_cursors(room_view, standings) if room_view and standings else ()
    return ScreenParts(
        _gauges(board, state, counting, in_room=room_view is not None) if board else None,
        _board(board, state, caption, caption_message, other_cursors) if board else None,
        _title(scene, board),
        player or "",
        " ".join(counting) if counting and not board else "",
        caption_message,
        build_room_notice(room_view) if room_view and not board else None,
        standings,
        room_view.chat[-_CHAT_PANE:] if room_view else (),
        build_menu(entries, state) if entries else None,
        state.sheet,
        _question(state.asking, state) if state.asking else state.status,
        CommandLine(state.command_prefix, state.line.before, state.line.after) if state.line else None,
        available_actions(scene, state),
    )


def scene_title(scene: Scene, board: BoardView | None) -> str:
    """Return the name of the game or room on show, with its round but without its status."""
    if not scene.room_view:
        return scene.title
    room = scene.room_view.room
    return ", ".join(filter(None, (scene.title if board else room_text.room_title(room), round_label(room))))


def _title(scene: Scene, board: BoardView | None) -> str:
    title = scene_title(scene, board)
    return f"{title} - {scene.status}" if scene.status else title


def _gauges(
    board: BoardView, state: ScreenState, counting: tuple[str, str] | None, *, in_room: bool
) -> BoardGauges:
    chance = _chance(state) if state.advice else None
    label, clock = counting or ("Time", room_text.minutes_and_seconds(board.seconds))
    return BoardGauges(board.mines_left, board.lives if in_room else None, clock, label, chance)


def _chance(state: ScreenState) -> str | None:
    """Return the chance of a mine under the cursor, or None unless odds are on show."""
    if not (state.advice and (chances := state.advice.chances)):
        return None
    return format_chance(chances[state.cursor]) if state.cursor in chances else ""


def _board(
    board: BoardView,
    state: ScreenState,
    caption: Event | None,
    caption_message: Message,
    other_cursors: tuple[Cell | None, ...],
) -> BoardPart:
    """Return the board as drawn. Advice outranks a caption's overlay, and both outrank named cells."""
    rows = board.rows
    marks = _NO_MARKS
    if board.state is GameStatus.WON:
        rows = tuple(row.replace(HIDDEN, FLAG) for row in rows)
    if state.advice:
        marks = state.advice.marks
    elif caption and (overlay := caption.overlay()):
        marks = overlay_marks(overlay)
    elif caption or state.status is not EMPTY_STATUS:
        marks = _named_cells(Message(caption_message, state.status.message), board.level.grid)
    return BoardPart(board.level.grid, rows, marks, state.cursor, other_cursors)


def _named_cells(message: Message, grid: Grid) -> dict[Cell, CellHighlight | Shade]:
    """Return a highlight for each cell that the message's paragraphs mention."""
    marks: dict[Cell, CellHighlight | Shade] = {}
    for part in message.parts:
        for paragraph in part.steps if isinstance(part, ExplanationSteps) else (part,):
            for name in paragraph.cells if isinstance(paragraph, Paragraph) else ():
                with suppress(RefusedError):  # The message may be about an earlier, larger board.
                    marks[read_cell(grid, name)] = CellHighlight.CLUE
    return marks


def _question(action: Action, state: ScreenState) -> StatusLine:
    text = action.question if state.is_confirmation_open else f"{action.question} Esc cancels."
    return StatusLine(Message(text), StatusTone.QUESTION)
