"""Builds the parts of the screen that only a room has."""

from math import ceil

from ...engine.grid import Cell
from ...play.language.text import ordinal, pluralise
from ...play.scene import PlayerRoomView, RoomView, RoundPhase, RoundStanding
from .. import room_text
from ..words.invitation import ways_to_join
from .parts import RoomNotice, StandingsRow, StandingsTable, ViewerStandings


def build_standings(room_view: PlayerRoomView) -> ViewerStandings:
    """Return a room's standings for one viewer. The rows are built once for the whole room."""
    room = room_view.room
    if StandingsTable not in room.render_cache:
        room.render_cache[StandingsTable] = _standings_table(room)
    table: StandingsTable = room.render_cache[StandingsTable]
    return ViewerStandings(table, table.indices.get(room_view.name))


def other_players_cursors(room_view: PlayerRoomView, standings: ViewerStandings) -> tuple[Cell | None, ...]:
    """Return the cursors on a shared board by seat, with the viewer's own left out."""
    cursors = room_view.cursors
    if standings.own is None or not cursors:
        return cursors
    seat = standings.table.entries[standings.own].seat
    return (*cursors[:seat], None, *cursors[seat + 1 :])


def round_label(room: RoomView) -> str:
    """Return words such as "round 2 of 3", or nothing while there is only one round to speak of."""
    if room.round and room.rounds:
        return f"round {room.round} of {room.rounds}"
    return f"round {room.round}" if room.round > 1 and room.traits.scored else ""


def countdown_label_and_time(room_view: PlayerRoomView) -> tuple[str, str] | None:
    """Return the label and the time left of a room's running countdown, if it has one."""
    if room_view.seconds_left is None:
        return None
    label = "Time left" if room_view.room.phase is RoundPhase.PLAYING else "Next in"
    return label, room_text.minutes_and_seconds(ceil(room_view.seconds_left))


def build_room_notice(room_view: PlayerRoomView) -> RoomNotice:
    """Return what a room shows to a viewer who has no board on screen."""
    room = room_view.room
    counting = countdown_label_and_time(room_view)
    shows_points = bool(room.points_table and (room.podium or not _was_in_round(room_view)))
    invites = not (room.locked or room.podium) and (room.phase is RoundPhase.WAITING or not room_view.seated)
    code = room.code if invites and room.phase is RoundPhase.WAITING else ""
    summary = room.render_cache.get(RoomNotice) or room.render_cache.setdefault(RoomNotice, _summary(room))
    return RoomNotice(
        room.countdown if room.phase is RoundPhase.COUNTDOWN else 0,
        counting[1] if counting else code,
        ways_to_join(room_view.invitation) if invites else (),
        room_text.points_table_title(room) if shows_points else summary,
        room_text.next_step_message(room_view),
        room.podium,
        room.points_table if shows_points else (),
        room_view.name,
    )


def _was_in_round(room_view: PlayerRoomView) -> bool:
    """Return whether the viewer has a seat and raced in the latest round, and so may compare its boards."""
    standings = room_view.room.standings
    return room_view.seated and any(each.in_round and each.name == room_view.name for each in standings)


def _summary(room: RoomView) -> str:
    if room.phase in (RoundPhase.PLAYING, RoundPhase.OVER):
        return room_text.points_leaders_line(room)
    return ", ".join(
        filter(None, (pluralise(len(room.standings), "player"), room_text.room_options_text(room)))
    )


def _standings_table(room: RoomView) -> StandingsTable:
    """Return the standings in the round's order, or in the podium's once a match is over."""
    finals = {total.name: total.place for total in room.podium}
    ranked = (
        sorted(room.standings, key=lambda each: finals.get(each.name, len(finals) + 1))
        if finals
        else room.standings
    )
    entries = tuple(
        StandingsRow(
            each.name,
            each.seat,
            ordinal(finals[each.name]) if each.name in finals else room_text.place_text(each),
            each.share,
            room_text.progress_text(room, each),
            _remark(room, each),
            _points(each) if room_text.match_points_text(room, each) else "",
            _board_on_show(room, each),
        )
        for each in ranked
    )
    indices = {each.name: index for index, each in enumerate(entries)}
    return StandingsTable(entries, indices, room.traits.shares_cursors, room.level.grid)


def _remark(room: RoomView, standing: RoundStanding) -> str:
    """Return the one note that a row has space for. A program's finishing time is always marked as one."""
    note = room_text.player_status_text(room, standing)
    if standing.program and (standing.seconds is not None or not note):
        return "program"
    return note or ("" if standing.rating is None else str(standing.rating))


def _board_on_show(room: RoomView, standing: RoundStanding) -> tuple[str, ...]:
    """Return a racer's board for a screen. A finished one is kept back while others could copy from it."""
    if room.phase is RoundPhase.PLAYING and standing.finished:
        return ()
    return standing.rows or ()


def _points(standing: RoundStanding) -> str:
    """Return a player's points, written more tightly than in line mode to leave room for a bar."""
    return f"{standing.points}pt +{standing.gained}" if standing.gained else f"{standing.points}pt"
