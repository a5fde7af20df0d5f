"""Keeping the rooms in step when a name is changed or erased, since they would show it and save it again."""

from collections.abc import Iterator, Mapping, Set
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
    _rename_in_rooms(hub, {player.id: player})


def pass_guest_places_to_name(hub: Hub, guest_id: int, player: Player) -> None:
    """Have the matches that a guest has left listed under their new name, however often they are saved."""
    for room in _rooms(hub):
        for member in room.roster.former:
            if member.guest_id == guest_id:
                member.guest_id = player.id
                room.tracker.mark_changed()
                room.save_match()


async def find_legacy_ghost_owners(hub: Hub) -> None:
    """Find the owners of ghosts from format 2, which saved only a name. If that has gone, erase it."""
    for room in _rooms(hub):
        for member in room.present_and_former_members:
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
        if session := hub.singleton(Sessions).by_player.get(player):
            session.end(DisconnectReason.REMOVED)
        for room in _rooms(hub):
            _erase_from_room(room, player)
        hub.store.erase_player_related_rows(player)
    await hub.store.scrub_deleted_data()


async def reconcile_names(hub: Hub) -> None:
    """Make the names that this server holds agree with the data file, which may have changed or lost some."""
    sessions = hub.singleton(Sessions).by_player
    known = {*sessions, *(player for room in _rooms(hub) for player in _named_in(room))}
    if not known:
        return
    with suppress(StoreError):
        names = await hub.store.read_names([player.id for player in known])
        stored = {player_id: Player(player_id, name) for player_id, name in names.items()}
        for player in stored.values():
            if (session := sessions.get(player)) and session.player and session.player.name != player.name:
                session.rename(player)
        _rename_in_rooms(hub, stored)
        if removed := known.difference(stored.values()):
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
            await reconcile_names(self._hub)


def _rooms(hub: Hub) -> list[Room]:
    return list(hub.singleton(RoomDirectory).by_code.values())


def _rename_in_rooms(hub: Hub, players: Mapping[int, Player]) -> None:
    """Rename the ghosts and former members of these players, who are given by id."""
    for room in _rooms(hub):
        for member in room.present_and_former_members:
            ghost_owner = member.computer.owner if member.computer else None
            if member.player and not member.session and member.player.id in players:
                member.player = players[member.player.id]
                _relabel(room, member, member.player.name)
            elif ghost_owner is not None and ghost_owner in players:
                _relabel(room, member, ghost_name(players[ghost_owner].name))


def _named_in(room: Room) -> Iterator[Player]:
    """Yield each player whose name a room holds. Where only the id is known, the name is left empty."""
    for member in room.present_and_former_members:
        if member.player:
            yield member.player
        elif member.computer and member.computer.owner is not None:
            yield Player(member.computer.owner, "")
    for result in room.match.results:
        yield from (Player(racer.player_id, "") for racer in result.racers if racer.player_id is not None)


def _erase_from_room(room: Room, player: Player) -> None:
    for member in room.present_and_former_members:
        if member.player == player:
            room.anonymise_member(member)
        elif ghost := _ghost_of(member, player):
            _make_ghost_a_guests(room, member, ghost)
    # A seat that has since taken another name still has its earlier results under this one.
    if any(racer.player_id == player.id for result in room.match.results for racer in result.racers):
        room.match.results = [result.with_player_as_guest(player.id) for result in room.match.results]
        room.feed.mark_changed()
        room.save_match()


def _make_ghost_a_guests(room: Room, member: Member, ghost: Ghost) -> None:
    ghost.owner = None
    room.match.anonymise_member(member, ghost_name(GUEST_IN_A_RECORD))
    _relabel(room, member, ghost_name(GUEST_IN_A_RECORD))


def _ghost_of(member: Member, player: Player) -> Ghost | None:
    """Return a member's ghost if it replays the player's game."""
    ghost = member.computer
    if isinstance(ghost, Ghost) and ghost.owner == player.id:
        return ghost
    return None


def _relabel(room: Room, member: Member, name: str) -> None:
    if member.name != name:
        member.name = name
        room.feed.mark_changed()
        room.save_match()
