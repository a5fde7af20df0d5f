"""From a scene and a player's state to the parts of their screen. It changes neither."""

from collections.abc import Mapping
from types import MappingProxyType

from ...engine.classic import State
from ...engine.grid import Cell
from ...play.events.base import Event, Mark
from ...play.notation import cell_name
from ...play.scene import Action, Board, Phase, Presence, RoomView, Scene
from ...play.signs import FLAG, HIDDEN
from ...play.text import percent
from .. import room_text
from ..words import describe
from ..words.invitation import ways_to_join
from .menu import menu_part
from .parts import (
    BoardPart,
    Contest,
    Contestant,
    Gauges,
    Message,
    Notice,
    Parts,
    Prompt,
    Shade,
    Standings,
    Tone,
)
from .shades import marks_of
from .state import ScreenState

_WON = State.WON
_NO_MARKS: Mapping[Cell, Mark | Shade] = MappingProxyType({})

# The screen's own keys. They have no command, since the handler knows them.
_MOVES = Action(" ", "open", ""), Action("f", "flag", "")
_CHOICES = Action("arrows", "choose", ""), Action("enter", "go", "")
_ANSWERS = Action("enter", "yes", ""), Action("escape", "no", "")
_CLOSE = (Action(" ", "close", ""),)
_EVERYWHERE = {
    can_leave: (
        Action("i", "keys", ""),
        Action(":", "command", ""),
        Action("q", "lines" if can_leave else "quit", ""),
    )
    for can_leave in (True, False)
}


def compose(scene: Scene, state: ScreenState, player: str | None) -> Parts:
    board, presence, caption = scene.board, scene.presence, None if scene.menu else scene.caption
    standings = _standings(presence) if presence else None
    others = _others(presence, standings) if presence and standings else ()
    return Parts(
        _gauges(board, state, presence is not None) if board else None,
        _board(board, state, caption, others) if board else None,
        _title(scene),
        player or "",
        describe(caption) if caption else "",
        _notice(presence) if presence and not board else None,
        standings,
        presence.room.chat if presence else (),
        menu_part(scene.menu, state) if scene.menu else None,
        state.page,
        _question(state.asking, state) if state.asking else state.message,
        Prompt(state.stem, state.line.before, state.line.after) if state.line else None,
        _actions(scene, state) + _EVERYWHERE[state.can_leave],
    )


def _title(scene: Scene) -> str:
    if scene.presence and not scene.board:
        return room_text.title(scene.presence.room)
    return f"{scene.title} - {scene.status}" if scene.status else scene.title


def _gauges(board: Board, state: ScreenState, in_room: bool) -> Gauges:
    chance = None
    if state.advice and (chances := state.advice.chances):
        chance = percent(chances[state.cursor]) if state.cursor in chances else ""
    clock, cell = room_text.clock(board.seconds), cell_name(board.level.grid, state.cursor)
    return Gauges(board.mines_left, board.lives if in_room else None, clock, cell, chance)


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


def _others(presence: Presence, standings: Standings) -> tuple[Cell | None, ...]:
    cursors = presence.cursors
    if standings.own is None or not cursors:
        return cursors
    seat = standings.contest.contestants[standings.own].seat
    return (*cursors[:seat], None, *cursors[seat + 1 :])


def _standings(presence: Presence) -> Standings:
    room = presence.room
    contest = room.drawn.get(Contest) or room.drawn.setdefault(Contest, _contest(room))
    return Standings(contest, contest.indices.get(presence.name))


def _contest(room: RoomView) -> Contest:
    contestants = tuple(
        Contestant(
            each.name,
            each.seat,
            room_text.place(each),
            each.share,
            room_text.score(room, each),
            room_text.remark(room, each),
        )
        for each in room.standings
    )
    return Contest(
        contestants, {each.name: index for index, each in enumerate(contestants)}, room.shares_a_board
    )


def _notice(presence: Presence) -> Notice:
    room = presence.room
    return Notice(
        room.countdown if room.phase is Phase.COUNTDOWN else 0,
        ways_to_join(presence.invitation) if room.phase is Phase.WAITING else (),
        room_text.next_step(presence, "Press n"),
    )


def _question(action: Action, state: ScreenState) -> Message:
    return Message(action.question if state.awaits_yes else f"{action.question} Esc cancels.", Tone.QUESTION)


def _actions(scene: Scene, state: ScreenState) -> tuple[Action, ...]:
    if state.asking and not state.line:
        return _ANSWERS
    if state.page:
        return _CLOSE
    return (_CHOICES if scene.menu else _MOVES if scene.takes_moves else ()) + scene.actions
