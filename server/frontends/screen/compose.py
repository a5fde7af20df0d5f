"""From a scene and a player's state to the parts of their screen. It changes neither."""

from collections.abc import Mapping
from types import MappingProxyType

from ...engine.classic import State
from ...engine.grid import Cell
from ...play.events.base import Event, Mark
from ...play.language.notation import cell_name
from ...play.language.text import percent
from ...play.scene import Action, Board, Scene
from ...play.symbols import FLAG, HIDDEN
from .. import room_text
from ..words import describe
from .menu import menu_part
from .parts import (
    BoardPart,
    Gauges,
    Parts,
    Prompt,
    Shade,
    StatusLine,
    Tone,
)
from .room_parts import notice_part, others_cursors, round_name, standings_part, timer
from .shades import marks_of
from .state import ScreenState
from .switches import switches

_WON = State.WON
_NO_MARKS: Mapping[Cell, Mark | Shade] = MappingProxyType({})

# The screen's own keys. They have no command, since the handler knows them.
_MOVES = Action(" ", "open", ""), Action("f", "flag", "")
_CHOICES = Action("arrows", "choose", ""), Action("enter", "go", "")
_ANSWERS = Action("enter", "yes", ""), Action("escape", "no", "")
_CLOSE = (Action(" ", "close", ""),)
_BACK = (Action("escape", "back", ""),)
_EVERYWHERE = {
    can_leave: (
        Action("i", "keys", ""),
        Action(":", "command", ""),
        Action("q", "lines" if can_leave else "quit", ""),
    )
    for can_leave in (True, False)
}


def compose(scene: Scene, state: ScreenState, player: str | None) -> Parts:
    room_view, caption = scene.room_view, None if scene.menu else scene.caption
    board, entries = state.board_on_show(scene), state.menu_on_show(scene)
    standings = standings_part(room_view) if room_view else None
    counting = timer(room_view) if room_view else None
    others = others_cursors(room_view, standings) if room_view and standings else ()
    return Parts(
        _gauges(board, state, room_view is not None, counting) if board else None,
        _board(board, state, caption, others) if board else None,
        _title(scene, board),
        player or "",
        " ".join(counting) if counting and not board else "",
        describe(caption) if caption else "",
        notice_part(room_view) if room_view and not board else None,
        standings,
        room_view.chat if room_view else (),
        menu_part(entries, state) if entries else None,
        state.page,
        _question(state.asking, state) if state.asking else state.message,
        Prompt(state.stem, state.line.before, state.line.after) if state.line else None,
        _offered(scene, state) + _EVERYWHERE[state.can_leave],
    )


def with_cursor_moved(parts: Parts, state: ScreenState) -> Parts:
    """What `compose` would give, if nothing but the cursor has changed since it gave `parts`."""
    gauges, board, cursor = parts.gauges, parts.board, state.cursor
    assert gauges and board
    mines_left, lives, clock, _, _, label = gauges
    grid, rows, marks, _, others = board
    gauges = Gauges(
        mines_left, lives, clock, cell_name(grid, cursor), _chance(state) if state.advice else None, label
    )
    return Parts._make((gauges, BoardPart(grid, rows, marks, cursor, others), *parts[2:]))


def _title(scene: Scene, board: Board | None) -> str:
    title = scene.title
    if scene.room_view:
        room = scene.room_view.room
        title = ", ".join(filter(None, (title if board else room_text.title(room), round_name(room))))
    return f"{title} - {scene.status}" if scene.status else title


def _gauges(board: Board, state: ScreenState, in_room: bool, counting: tuple[str, str] | None) -> Gauges:
    chance = _chance(state) if state.advice else None
    label, clock = counting or ("Time", room_text.clock(board.seconds))
    cell = cell_name(board.level.grid, state.cursor)
    return Gauges(board.mines_left, board.lives if in_room else None, clock, cell, chance, label)


def _chance(state: ScreenState) -> str | None:
    if not (state.advice and (chances := state.advice.chances)):
        return None
    return percent(chances[state.cursor]) if state.cursor in chances else ""


def _board(
    board: Board, state: ScreenState, caption: Event | None, others: tuple[Cell | None, ...]
) -> BoardPart:
    rows, marks = board.rows, _NO_MARKS
    if board.state is _WON:
        rows = tuple(row.replace(HIDDEN, FLAG) for row in rows)
    if state.advice:
        marks = state.advice.marks
    elif caption and (overlay := caption.overlay()):
        marks = marks_of(overlay)
    return BoardPart(board.level.grid, rows, marks, state.cursor, others)


def _question(action: Action, state: ScreenState) -> StatusLine:
    return StatusLine(
        action.question if state.awaits_yes else f"{action.question} Esc cancels.", Tone.QUESTION
    )


def _offered(scene: Scene, state: ScreenState) -> tuple[Action, ...]:
    if state.awaits_yes:
        return _ANSWERS
    if state.page:
        return _CLOSE
    if state.shows_more:
        return _CHOICES + _BACK
    return (
        (_CHOICES if scene.menu else _MOVES if scene.takes_moves else ())
        + switches(scene, state)
        + scene.actions
    )
