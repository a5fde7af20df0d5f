"""Carrying the rooms and the guests' tickets over a restart."""

import json
import logging
from collections.abc import Callable
from functools import partial

from ..games.solo import Solo
from ..play.hub import Hub
from ..play.persistence.packing import Packed, pack_game, pack_guest, unpack_game, unpack_guest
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
    """The rooms halt as they are saved, so the goodbyes that follow cost nobody their place."""
    snapshot = ServerSnapshot(hub.clock.now())
    for code, room in hub.shared(RoomDirectory).by_code.items():
        snapshot.rooms[code] = encode(room.snapshot())
        room.freeze()
    for ticket_hash, session in hub.shared(Sessions).by_ticket.items():
        saved = session.activity.saved()
        snapshot.guests[ticket_hash] = encode(pack_guest(session) | {"game": saved and pack_game(saved)})
    store.save_snapshot(snapshot)


async def restore_snapshot(hub: Hub, store: SqliteStore) -> None:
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
    await erase_removed_names(hub)  # as while no server was running


def _read(what: str, unpack: Callable[[Packed], None], text: str) -> bool:
    try:
        unpack(json.loads(text))
    except Exception as error:  # whatever is wrong with one must not cost the others
        log.warning("skipped a saved %s that cannot be read: %s", what, type(error).__name__)
        return False
    return True


def _unpack_guest(hub: Hub, ticket_hash: bytes, data: Packed) -> None:
    session = Session(hub)
    unpack_guest(session, data)
    if data["game"]:
        session.activity = Solo.restore(session, unpack_game(data["game"]))
    session.hold_ticket(ticket_hash)
    session.wait_for_login(ticket_hash.hex())  # addresses are not saved, so each counts as its own
