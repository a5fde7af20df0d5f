"""Encodes frames for the page. A frame is a JSON object of the fields that have changed since the last."""

from itertools import compress
from operator import ne

from ...play.events.rooms import ChatMessage
from ...play.language.notation import cell_name
from ...play.scene import Scene
from ...protocols.compact_json import encode
from ..screen.parts import BoardGauges, BoardPart, ScreenParts
from ..screen.state import ScreenState
from .fields import (
    board_json,
    cursors_json,
    frame_fields_around_board,
    json_members,
    odds_labels,
)
from .messages import JsonObject
from .room_fields import chat_update, gallery_boards

_UNSENT = object()


def encode_frame_changes(changes: list[str]) -> str:
    """Return changed fields as one record of a JSON text sequence (RFC 7464), in ASCII."""
    return f"\x1e{{{','.join(changes)}}}\n" if changes else ""


class FrameEncoder:
    """Remembers what one page has been sent, and works out which fields it lacks."""

    __slots__ = ("_board", "_chat", "_gallery", "_gauges", "_page_url", "_rest", "_sent")

    def __init__(self, page_url: str) -> None:
        self._page_url = page_url  # This is the page's address as friends see it.
        self._board: BoardPart | None = None
        self._gauges: object = _UNSENT
        self._rest: object = _UNSENT
        self._sent: JsonObject = {}
        self._chat: tuple[ChatMessage, ...] | None = None
        self._gallery: dict[int, tuple[str, ...]] = {}

    def reset_for_new_game_or_round(self) -> None:
        """Make the next frame carry the whole board of a new game or round."""
        self._board = None
        self._rest = _UNSENT

    def encode_changed_fields(self, parts: ScreenParts, scene: Scene, state: ScreenState) -> list[str]:
        """Return the JSON members that differ from the last frame.

        A move changes only the gauges and the board, so one comparison passes over all the rest.
        """
        changes = []
        gauges = parts.gauges
        board = parts.board
        last = self._board
        cell = cell_name(board.grid, board.cursor) if board else ""
        if (gauges, cell) != self._gauges:
            self._gauges = gauges, cell
            changes.append(_gauges(gauges, cell))
        self._board = board
        if board and last:
            changes += _differences(last, board)
        elif board:
            changes += self._new_board(board, scene)
        game = scene.board
        viewer = scene.room_view
        room = viewer and (viewer.room, viewer.chat)
        rest = parts[2:], room, not board, state.advice, game and (game.state, game.record_id, game.code)
        if rest != self._rest:
            self._rest = rest
            changes += self._changes_around(parts, scene, state)
        return changes

    def _new_board(self, board: BoardPart, scene: Scene) -> list[str]:
        fields = board_json(board.grid, board.rows, board.marks, board.cursor) | {
            "others": cursors_json(board)
        }
        shared = (
            scene.room_view is not None
            and scene.room_view.seated
            and scene.room_view.room.traits.shares_cursors
        )
        fields["shape"] |= {"shared": shared}
        self._sent.pop("shape", None)
        self._sent.pop("chances", None)
        return json_members(fields)

    def _changes_around(self, parts: ScreenParts, scene: Scene, state: ScreenState) -> list[str]:
        now = frame_fields_around_board(parts, scene, state, self._page_url)
        now |= {"chances": odds_labels(state)} if parts.board else {"shape": None}
        changed = {name: value for name, value in now.items() if self._sent.get(name, _UNSENT) != value}
        self._sent |= changed
        chat = scene.room_view.chat if scene.room_view else ()
        if chat != self._chat:
            changed["chat"] = chat_update(self._chat or (), chat)
            self._chat = chat
        before = self._gallery
        self._gallery = gallery_boards(parts)
        if before != self._gallery:
            changed["gallery"] = {
                index: self._gallery.get(index)
                for index in before | self._gallery
                if before.get(index) != self._gallery.get(index)
            }
        return json_members(changed)


# These two functions are a measured hot path, since they write all that most moves send. Their texts need no
# escaping, and `encode` would double their cost.


def _gauges(gauges: BoardGauges | None, cell: str) -> str:
    if not gauges:
        return '"gauges":null'
    mines_left, lives, clock, label, _ = gauges
    return f'"gauges":[{mines_left},{"null" if lives is None else lives},"{clock}","{label}","{cell}"]'


def _differences(last: BoardPart, board: BoardPart) -> list[str]:
    changes = []
    before = last.rows
    if board.rows != before:
        changed = compress(enumerate(board.rows), map(ne, board.rows, before))
        rows = [f'"{y}":"{row}"' for y, row in changed]
        changes.append(f'"rows":{{{",".join(rows)}}}')
    if board.cursor != last.cursor:
        changes.append(f'"cursor":{board.cursor}')
    if board.marks is not last.marks and board.marks != last.marks:
        changes.append(f'"marks":{encode(dict(board.marks))}')
    if board.other_cursors != last.other_cursors:
        changes.append(f'"others":{encode(cursors_json(board))}')
    return changes
