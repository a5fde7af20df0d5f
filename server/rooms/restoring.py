"""Opening a room again from its snapshot, after a restart.

Each part of a room snapshots and restores itself. This module only knows which classes the saved words stand
for. A snapshot is stored data that every later version must read: add keys with defaults, and change none.
"""

from collections.abc import Callable, Sequence

from ..play.hub import Hub
from ..play.persistence.snapshots import LoggedLine, Packed
from .bot import Bot
from .computer import ComputerPlayer
from .coop import CoopRound
from .directory import RoomDirectory
from .ghost import Ghost, GhostRaceRound, GhostRoom
from .member import Member
from .quick import QuickRoom
from .quick_round import QuickRaceRound
from .race import RaceRound
from .room import Room
from .round import Round
from .seat import Seat

_ROOM_KINDS: dict[str, tuple[type[Room], type[Round]]] = {
    RaceRound.saved_as: (Room, RaceRound),
    CoopRound.saved_as: (Room, CoopRound),
    QuickRaceRound.saved_as: (QuickRoom, QuickRaceRound),
    GhostRaceRound.saved_as: (GhostRoom, GhostRaceRound),
}
_COMPUTER_KINDS: dict[str, Callable[[Packed, RoomDirectory], ComputerPlayer]] = {
    "bot": lambda data, directory: Bot.restore(data, directory.new_random()),
    "ghost": lambda data, directory: Ghost.restore(data),
}


def restore_room(
    hub: Hub, code: str, data: Packed, seconds_behind: float, lines: Sequence[LoggedLine]
) -> None:
    """Open a saved room again, with everyone in it as if they had just dropped.

    The server ran on for `seconds_behind` after the snapshot, and `lines` are the moves of that time.
    Guests' sessions must be restored first. If the data is damaged, this raises and nothing changes.
    """
    directory = hub.singleton(RoomDirectory)
    room_class, round_class = _ROOM_KINDS[data["style"]]
    room = directory.open_room(room_class, round_class, *round_class.read_options_and_layout(data), code)
    try:
        members = [
            Member.restore(each, hub, _restore_computer(each["computer"], directory))
            for each in data["members"]
        ]
        room.restore(data, members)
        by_id = {member.id: member for member in members}
        for member_id, seconds, moves, _ in lines:
            room.round.reapply_saved_line(by_id[member_id], seconds, moves)
        room.round.add_time_since_snapshot(seconds_behind)
        seconds_left = None if data["seconds_left"] is None else max(data["seconds_left"] - seconds_behind, 0)
        room.shared_view()  # Whatever cannot be shown fails here, and not later for a player.
    except Exception:
        room.freeze()
        room.tracker.delete_saved()
        del directory.by_code[room.code]
        raise
    for member_id, last_input in {member_id: last_input for member_id, *_, last_input in lines}.items():
        if session := by_id[member_id].session:
            session.state = session.state.after_input(last_input)
            session.save()  # A guest's ticket must have the number before the room's log is dropped.
    for member in members:
        if session := member.session:
            if member.player:
                session.become_named_player(member.player)
            session.activity = Seat(room, member, session)
    room.resume_timers(seconds_left)


def _restore_computer(data: Packed | None, directory: RoomDirectory) -> ComputerPlayer | None:
    if not data:
        return None
    kind = data.get("kind", "ghost" if "steps" in data else "bot")  # Format 2 does not name the kind.
    return _COMPUTER_KINDS[kind](data, directory)
