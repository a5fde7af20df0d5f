"""Taking an erased name out of the rooms, which would otherwise show it, and save it again at a stop."""

from collections.abc import Set
from contextlib import suppress

from ..play.hub import Hub
from ..play.interfaces import StoreError
from ..play.persistence.data import Player
from ..play.players.names import guest_name
from ..play.session import Sessions
from .directory import RoomDirectory
from .member import Member
from .room import Room


def erase_names(hub: Hub, gone: Set[Player]) -> None:
    """Their sessions must have ended. Their results stand as a guest's, since other places rest on them."""
    for room in hub.shared(RoomDirectory).by_code.values():
        for member in room.roster.former:
            if member.player in gone:
                _make_a_guest(room, member)


async def erase_removed_names(hub: Hub) -> None:
    """Those that the operator has taken out of the data file."""
    await hub.shared(Sessions).end_removed()
    rooms = hub.shared(RoomDirectory).by_code.values()
    if players := {member.player for room in rooms for member in room.roster.former if member.player}:
        with suppress(StoreError):
            erase_names(hub, await hub.store.removed(players))


def _make_a_guest(room: Room, member: Member) -> None:
    room.roster.guests += 1
    name = guest_name(room.roster.guests)
    room.match.podium = tuple(
        total._replace(name=name) if total.name == member.name else total for total in room.match.podium
    )
    member.name, member.player = name, None
    room.erase_words_of(member)
