"""Describes a room as JSON values for the page: its people, standings, boards, notice and chat."""

from collections.abc import Sequence

from ...play.events.rooms import ChatMessage
from ...play.language.text import ordinal
from ...play.message import Message
from ...play.scene import PlayerRoomView, RoomView, RoundPhase, RoundStanding
from ...protocols.compact_json import encode
from .. import room_text
from ..screen.parts import RoomNotice, ScreenParts, StandingsTable
from ..words.invitation import command_to_connect
from .messages import EncodedJson, JsonObject, grid_json, message_json

_MOST_BOARDS = 24  # More than this could not be made out on a projector.
_MOST_WATCHERS_NAMED = 40
_NO_ROOM = dict.fromkeys(("room", "invitation", "notice", "standings"))


def room_fields(parts: ScreenParts, viewer: PlayerRoomView | None) -> JsonObject:
    """Return the fields of a frame that describe the viewer's room, apart from its boards and its chat."""
    if not (viewer and parts.standings):
        return _NO_ROOM
    room = viewer.room
    by_points = bool(parts.notice and parts.notice.points_table)
    return {
        "room": _room(parts, viewer),
        "invitation": {"code": room.code, "link": viewer.invitation.link},
        "notice": parts.notice and _notice(parts.notice, viewer),
        "standings": _standings(room, parts.standings.table, by_points=by_points),
    }


def gallery_boards(parts: ScreenParts) -> dict[int, tuple[str, ...]]:
    """Return the leaders' boards by their index in the standings, for a viewer with no board of their own."""
    if not (parts.notice and parts.standings) or parts.notice.points_table:
        return {}
    entries = enumerate(parts.standings.table.entries)
    boards = [(index, each.rows) for index, each in entries if each.rows]
    return dict(boards[:_MOST_BOARDS])


def chat_update(
    sent: Sequence[ChatMessage], chat: Sequence[ChatMessage]
) -> tuple[int, list[tuple[str, str]]]:
    """Return how many of the last messages sent the page must keep, and the messages to add after them."""
    kept = next((index + 1 for index, message in enumerate(chat) if sent and message is sent[-1]), 0)
    if chat[:kept] != sent[-kept:]:  # Someone's words have been erased, or are shown again.
        kept = 0
    return kept, [(message.who, message.words) for message in chat[kept:]]


def _room(parts: ScreenParts, viewer: PlayerRoomView) -> JsonObject:
    room = viewer.room
    # Beside a board, the clock and the buttons already say what comes next, unless it is up to the host.
    has_next_step = parts.notice or (room.phase is RoundPhase.OVER and not room.starts_automatically)
    # A guest is asked for a name by a box of the page's own.
    next_step = room_text.next_step_message(viewer._replace(is_guest=False)) if has_next_step else Message()
    return {
        "code": room.code,
        "name": viewer.name,
        "seated": viewer.seated,
        "phase": room.phase,
        "is_race": room.traits.scored,
        "shows_boards": any(each.rows for each in room.standings),
        "host": room.host,
        "muted": room.muted,
        "chat": room.chat_on,
        "locked": room.locked,
        "colors": room.colors,
        "watchers": room.watchers[:_MOST_WATCHERS_NAMED],
        "watching": len(room.watchers),
        "next_step": message_json(next_step, parts.actions),
    }


def _notice(notice: RoomNotice, viewer: PlayerRoomView) -> JsonObject:
    address = viewer.invitation.address
    return {
        "countdown": notice.countdown,
        "invites": bool(notice.invitation),
        "connect": command_to_connect(address) if address.port else None,
        "summary": notice.summary,
        "podium": notice.podium,
    }


def _standings(room: RoomView, table: StandingsTable, *, by_points: bool) -> EncodedJson:
    """Return the standings in the round's order, or by points. Each is encoded once for the whole room."""
    key = EncodedJson, by_points
    if key not in room.render_cache:
        rows = _points_rows(room) if by_points else _round_rows(room, table)
        room.render_cache[key] = EncodedJson(encode({"shape": grid_json(table.grid), "rows": rows}))
    encoded: EncodedJson = room.render_cache[key]
    return encoded


def _round_rows(room: RoomView, table: StandingsTable) -> list[tuple[object, ...]]:
    """Return the terminal's rows, with what it squeezes into one remark kept apart."""
    standings = {each.name: each for each in room.standings}
    rows: list[tuple[object, ...]] = []
    for row in table.entries:
        standing = standings[row.name]
        texts = row.place, row.name, room_text.player_status_text(room, standing), row.score, row.points
        rows.append((row.seat, round(row.share, 2), *texts, _notes(standing), ""))
    return rows


def _points_rows(room: RoomView) -> list[tuple[object, ...]]:
    """Return the points table, and after it anyone who has taken a seat but not yet raced."""
    present = {each.name: each for each in room.standings if each.seated}
    most = max(room.points_table[0].points, 1)
    rows: list[tuple[object, ...]] = []
    for row in room.points_table:
        place, name, points, *_ = row
        standing = present.pop(name, None)
        seat = standing.seat if standing else -1
        remark = room_text.player_status_text(room, standing._replace(in_round=False)) if standing else "left"
        gain = "" if room.podium else room_text.points_gained_text(row)
        notes = _notes(standing) if standing else []
        change = "" if room.podium else room_text.place_change_text(row)
        rows.append(
            (seat, round(points / most, 2), ordinal(place), name, remark, gain, f"{points}pt", notes, change)
        )
    return rows + [(each.seat, 0, "", each.name, "", "", "", _notes(each), "") for each in present.values()]


def _notes(standing: RoundStanding) -> list[str]:
    """Return the words that follow a player's name, which tell of a program or give a rating."""
    if standing.program:
        return ["program"]
    return [] if standing.rating is None else [str(standing.rating)]
