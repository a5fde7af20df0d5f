"""Describes the parts of the screen as JSON values for the page. web/parts.js gives their types."""

from collections.abc import Mapping

from ...engine.classic import GameStatus
from ...engine.grid import Cell, Grid
from ...play.events.base import CellHighlight
from ...play.events.games import BoardCodeShown
from ...play.events.learning import PuzzleShown, PuzzleStatus, ReplayStep
from ...play.language.text import format_chance
from ...play.message import Message
from ...play.scene import Scene
from ...protocols.compact_json import encode
from ..screen.compose import scene_title
from ..screen.parts import BoardPart, ScreenParts, Shade, StatusTone
from ..screen.shades import overlay_marks
from ..screen.state import ScreenState
from ..words import message_for_events
from .addresses import scene_page_address
from .buttons import buttons_json
from .home import HOME_JSON
from .messages import EncodedJson, JsonObject, grid_json, message_json
from .result import result_card_json
from .room_fields import room_fields
from .sheets import sheet_json


def json_members(fields: JsonObject) -> list[str]:
    """Return each field as the text of one member of a JSON object."""
    return [
        f'"{name}":{value if type(value) is EncodedJson else encode(value)}' for name, value in fields.items()
    ]


def board_json(
    grid: Grid, rows: tuple[str, ...], marks: Mapping[Cell, CellHighlight | Shade], cursor: Cell | None
) -> JsonObject:
    """Return a whole board as JSON. A cell is known by the server's own number for it."""
    return {"shape": grid_json(grid), "rows": rows, "marks": dict(marks), "cursor": cursor}


def cursors_json(board: BoardPart) -> dict[Cell, int]:
    """Return the seat of each other player's cursor, by cell."""
    return {cell: seat for seat, cell in enumerate(board.other_cursors) if cell is not None}


def odds_labels(state: ScreenState) -> dict[Cell, str]:
    """Return the percentage to print in each cell while odds are shown. A certainty has a symbol instead."""
    odds = state.advice.chances if state.advice else {}
    return {cell: format_chance(chance).rstrip("%") for cell, chance in odds.items() if 0 < chance < 1}


def frame_fields_around_board(
    parts: ScreenParts, scene: Scene, state: ScreenState, page_url: str
) -> JsonObject:
    """Return every field of a frame but the board and its gauges, as JSON values."""
    board = scene.board
    room_view = scene.room_view
    message, tone = parts.status
    if code := (board and board.code) or (room_view and room_view.room.board_code):
        shortest = (board and board.share_code) or code
        # The page has a box for the code.
        sharing = message_for_events(BoardCodeShown(code), BoardCodeShown(shortest)).parts
        message = Message(*(part for part in message.parts if part not in sharing))
    record_id = scene.caption.game.id if isinstance(scene.caption, ReplayStep) else board and board.record_id
    link = f"{page_url}/r/{record_id}" if record_id else None
    return {
        "title": scene_title(scene, state.board_on_show(scene)),
        "badge": scene.status,
        "player": parts.player,
        "mood": _mood(scene),
        "timer": parts.timer,
        "caption": message_json(parts.caption, parts.actions),
        "message": ([], StatusTone.PLAIN)
        if tone is StatusTone.QUESTION
        else (message_json(message, parts.actions), tone),
        "address": scene_page_address(scene),
        "share": {"link": link, "code": code} if link or code else None,
        "result": result_card_json(scene),
        "replay": _replay(scene),
        **room_fields(parts, room_view),
        "home": HOME_JSON if scene.menu else None,
        "sheet": _sheet(parts),
        "actions": buttons_json(parts, scene),
    }


def _mood(scene: Scene) -> str:
    if scene.board and scene.board.state is not GameStatus.PLAYING:
        return scene.board.state
    if scene.takes_moves:
        return "playing"
    if isinstance(scene.caption, PuzzleShown):
        return GameStatus.WON if scene.caption.state is PuzzleStatus.SOLVED else GameStatus.LOST
    return "watching" if scene.room_view and not scene.room_view.seated else ""


def _replay(scene: Scene) -> JsonObject | None:
    if not isinstance(shown := scene.caption, ReplayStep):
        return None
    return {"step": shown.step, "steps": shown.steps, "playing": shown.playing}


def _sheet(parts: ScreenParts) -> JsonObject | None:
    if parts.status.tone is StatusTone.QUESTION:
        return {"parts": message_json(parts.status.message), "question": True}
    if not (shown := parts.sheet):
        return None
    sheet: JsonObject = sheet_json(shown.subject, shown.message) | {"secret": shown.secret}
    if shown.diagram:
        grid, rows, overlay = shown.diagram
        sheet["picture"] = board_json(grid, rows, overlay_marks(overlay), overlay.focus)
    return sheet
