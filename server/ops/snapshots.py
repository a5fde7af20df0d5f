"""Carrying the rooms and the guests' tickets over a restart."""

import json
import logging
from collections.abc import Callable
from functools import partial

from ..play.hub import Hub
from ..play.persistence.archive import Archive
from ..play.persistence.player_state import PlayerState
from ..play.persistence.snapshots import Packed
from ..play.session import Session, Sessions
from ..protocols.compact_json import encode
from ..rooms.directory import RoomDirectory
from ..rooms.erasing import erase_removed_names
from ..rooms.saving import restore_room
from ..store.operations import ServerSnapshot
from ..store.store import SqliteStore

log = logging.getLogger(__name__)

LONGEST_STOP_SECONDS = 600


def save_snapshot(hub: Hub, store: SqliteStore) -> None:
    """Queue every room and every guest with a ticket for the store, as the server stops.

    The rooms halt as they are saved, so the goodbyes that follow cost nobody their place.
    """
    snapshot = ServerSnapshot(hub.clock.now())
    for code, room in hub.shared(RoomDirectory).by_code.items():
        snapshot.rooms[code] = encode(room.snapshot())
        room.freeze()
    for ticket_hash, session in hub.shared(Sessions).by_ticket.items():
        snapshot.guests[ticket_hash] = encode(session.snapshot().pack())
    store.save_snapshot(snapshot)


async def restore_snapshot(hub: Hub, store: SqliteStore) -> None:
    """Bring back the rooms and tickets that were saved at the last stop, unless that was too long ago."""
    snapshot = await store.pop_snapshot()
    if not (snapshot.rooms or snapshot.guests):
        return
    if hub.clock.now() - snapshot.stopped > LONGEST_STOP_SECONDS:
        log.info("the saved rooms and tickets are more than 10 minutes old, and have ended")
        return
    guests = sum(
        _read("ticket", partial(_unpack_guest, hub, key), text) for key, text in snapshot.guests.items()
    )
    rooms = sum(
        _read(f"room {code}", partial(restore_room, hub, code), text) for code, text in snapshot.rooms.items()
    )
    log.info("back from the last stop: rooms %d, tickets %d", rooms, guests)
    await erase_removed_names(hub)  # The operator may have removed some while no server was running.


def _read(what: str, unpack: Callable[[Packed], None], text: str) -> bool:
    try:
        unpack(json.loads(text))
    except Exception as error:  # Whatever is wrong with one must not cost the others.
        log.warning("skipped a saved %s that cannot be read: %s", what, type(error).__name__)
        return False
    return True


def _unpack_guest(hub: Hub, ticket_hash: bytes, data: Packed) -> None:
    session = Session.restore(hub, PlayerState.unpack(data))
    hub.shared(Archive).index_guest_records(session)
    session.register_ticket(ticket_hash)
    session.wait_for_login(ticket_hash.hex())  # Addresses are not saved, so each ticket counts as its own.
