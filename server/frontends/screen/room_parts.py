"""The parts that only a room has."""

from math import ceil

from ...engine.grid import Cell
from ...play.language.text import counted, ordinal
from ...play.scene import Phase, PlayerRoomView, RoomView, Standing
from .. import room_text
from ..words.invitation import ways_to_join
from .parts import Contest, Contestant, Notice, Standings


def standings_part(room_view: PlayerRoomView) -> Standings:
    room = room_view.room
    contest = room.drawn.get(Contest) or room.drawn.setdefault(Contest, _contest(room))
    return Standings(contest, contest.indices.get(room_view.name))


def others_cursors(room_view: PlayerRoomView, standings: Standings) -> tuple[Cell | None, ...]:
    cursors = room_view.cursors
    if standings.own is None or not cursors:
        return cursors
    seat = standings.contest.contestants[standings.own].seat
    return (*cursors[:seat], None, *cursors[seat + 1 :])


def round_name(room: RoomView) -> str:
    """Empty until there is more than one to tell apart."""
    if room.round and room.rounds:
        return f"round {room.round} of {room.rounds}"
    return f"round {room.round}" if room.round > 1 and not room.shares_a_board else ""


def timer(room_view: PlayerRoomView) -> tuple[str, str] | None:
    """What is being counted down, and the time to go."""
    if room_view.seconds_left is None:
        return None
    label = "Time left" if room_view.room.phase is Phase.PLAYING else "Next in"
    return label, room_text.clock(ceil(room_view.seconds_left))


def notice_part(room_view: PlayerRoomView) -> Notice:
    room, counting = room_view.room, timer(room_view)
    invites = not room.locked and (room.phase is Phase.WAITING or not room_view.seated)
    return Notice(
        room.countdown if room.phase is Phase.COUNTDOWN else 0,
        counting[1] if counting else room.code if invites and room.phase is Phase.WAITING else "",
        ways_to_join(room_view.invitation) if invites else (),
        room.drawn.get(Notice) or room.drawn.setdefault(Notice, _summary(room)),
        room_text.next_step(room_view, "Press n (start)"),
        room.podium,
    )


def _summary(room: RoomView) -> str:
    if room.phase in (Phase.PLAYING, Phase.OVER):
        return room_text.most_points(room)
    return ", ".join(filter(None, (counted(len(room.standings), "player"), room_text.options(room))))


def _contest(room: RoomView) -> Contest:
    """In the round's order, until the end of a match puts them in the podium's."""
    finals = {total.name: total.place for total in room.podium}
    ranked = (
        sorted(room.standings, key=lambda each: finals.get(each.name, len(finals) + 1))
        if finals
        else room.standings
    )
    contestants = tuple(
        Contestant(
            each.name,
            each.seat,
            ordinal(finals[each.name]) if each.name in finals else room_text.place(each),
            each.share,
            room_text.score(room, each),
            room_text.remark(room, each),
            _points(each) if room_text.points(room, each) else "",
            each.rows or (),
        )
        for each in ranked
    )
    indices = {each.name: index for index, each in enumerate(contestants)}
    return Contest(contestants, indices, room.shares_a_board, room.level.grid)


def _points(standing: Standing) -> str:
    """Tighter than in lines, to leave room for a bar."""
    return f"{standing.points}pt +{standing.gained}" if standing.gained else f"{standing.points}pt"
