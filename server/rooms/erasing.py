"""Taking an erased name out of the rooms, which would otherwise show it and save it again."""

from collections.abc import Set
from contextlib import suppress

from ..play.hub import Hub
from ..play.interfaces import StoreError
from ..play.persistence.data import Player
from ..play.session import Sessions
from .directory import RoomDirectory


def erase_names(hub: Hub, players: Set[Player]) -> None:
    """Turn these players into guests in every room that remembers them. Their sessions must have ended."""
    for room in hub.shared(RoomDirectory).by_code.values():
        for member in room.roster.former:
            if member.player in players:
                room.anonymise(member)


async def erase_removed_names(hub: Hub) -> None:
    """End the sessions of the names that the operator has removed, and erase those names from every room."""
    await hub.shared(Sessions).end_removed_sessions()
    rooms = hub.shared(RoomDirectory).by_code.values()
    if players := {member.player for room in rooms for member in room.roster.former if member.player}:
        with suppress(StoreError):
            erase_names(hub, await hub.store.removed_players(players))
