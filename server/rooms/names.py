"""Keeping the rooms in step when a name is changed or erased, since they would show it and save it again."""

from collections.abc import Iterator, Set
from contextlib import suppress

from ..play.events.base import DisconnectReason
from ..play.hub import Hub
from ..play.interfaces import StoreError
from ..play.persistence.data import Player
from ..play.players.names import GUEST_IN_A_RECORD, casefold_name, ghost_name
from ..play.session import Sessions
from .directory import RoomDirectory
from .ghost import Ghost
from .member import Member
from .room import Room


def rename_in_rooms(hub: Hub, player: Player) -> None:
    """Give a player's new name to their ghosts, and to their places in the rooms that they have left."""
    for room in _rooms(hub):
        for member in room.members:
            if member.player == player and not member.session:
                member.player = player
                _relabel(room, member, player.name)
            elif _ghost_of(member, player):
                _relabel(room, member, ghost_name(player.name))


async def find_legacy_ghost_owners(hub: Hub) -> None:
    """Find the owners of ghosts from format 2, which saved only a name. If that has gone, erase it."""
    for room in _rooms(hub):
        for member in room.members:
            ghost = member.computer
            name = member.name.removesuffix(ghost_name(""))
            if not isinstance(ghost, Ghost) or ghost.owner is not None or name == GUEST_IN_A_RECORD:
                continue
            with suppress(StoreError):
                if owner := await hub.store.find_by_name(casefold_name(name)):
                    ghost.owner = owner.id
                else:
                    _make_ghost_a_guests(room, member, ghost)


async def finish_erasing_players(hub: Hub, players: Set[Player]) -> None:
    """Finish erasing players whose rows have gone: make guests of them in every room, and scrub the file."""
    for player in players:
        if session := hub.shared(Sessions).by_player.get(player):
            session.end(DisconnectReason.REMOVED)
        for room in _rooms(hub):
            _erase_from_room(room, player)
        hub.store.erase_player_related_rows(player)
    await hub.store.scrub_deleted_data()


async def erase_removed_names(hub: Hub) -> None:
    """Find the names that this server holds and the data file has lost, and finish erasing them."""
    known = {*hub.shared(Sessions).by_player, *(player for room in _rooms(hub) for player in _named_in(room))}
    with suppress(StoreError):
        if known and (removed := await hub.store.find_removed_players(known)):
            await finish_erasing_players(hub, removed)


class InterruptedErasureFinisher:
    """Finishes, at the next housekeeping, a `forget` whose player hung up while it waited for the disk."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self.is_pending = False
        hub.housekeeping_tasks.append(self._finish)

    async def _finish(self) -> None:
        if self.is_pending:
            self.is_pending = False
            await erase_removed_names(self._hub)


def _rooms(hub: Hub) -> list[Room]:
    return list(hub.shared(RoomDirectory).by_code.values())


def _named_in(room: Room) -> Iterator[Player]:
    """Yield each player whose name a room holds. Where only the id is known, the name is left empty."""
    for member in room.members:
        if member.player:
            yield member.player
        elif isinstance(member.computer, Ghost) and member.computer.owner is not None:
            yield Player(member.computer.owner, "")
    for result in room.match.results:
        yield from (Player(racer.player_id, "") for racer in result.racers if racer.player_id is not None)


def _erase_from_room(room: Room, player: Player) -> None:
    for member in room.members:
        if member.player == player:
            room.anonymise(member)
        elif ghost := _ghost_of(member, player):
            _make_ghost_a_guests(room, member, ghost)
    # A seat that has since taken another name still has its earlier results under this one.
    if any(racer.player_id == player.id for result in room.match.results for racer in result.racers):
        room.match.results = [result.without_player(player.id) for result in room.match.results]
        room.feed.mark_changed()
        room.save_match()


def _make_ghost_a_guests(room: Room, member: Member, ghost: Ghost) -> None:
    ghost.owner = None
    room.match.anonymise(member, ghost_name(GUEST_IN_A_RECORD))
    _relabel(room, member, ghost_name(GUEST_IN_A_RECORD))


def _ghost_of(member: Member, player: Player) -> Ghost | None:
    """Return a member's ghost if it replays the player's game."""
    ghost = member.computer
    if isinstance(ghost, Ghost) and ghost.owner == player.id:
        return ghost
    return None


def _relabel(room: Room, member: Member, name: str) -> None:
    member.name = name
    room.feed.mark_changed()
    room.save_match()
