"""Bringing the rooms and tickets back as the server starts, and ending their journal as it stops."""

import json
import logging
from collections.abc import Callable

from ..play.hub import Hub
from ..play.persistence.checkpoint import JournalKey, SavedRoomsAndTickets, SavedSnapshot
from ..play.persistence.journal import RoomAndTicketJournal
from ..play.persistence.saved_tickets import restore_ticket
from ..play.persistence.snapshots import Packed
from ..play.session import Sessions
from ..rooms.directory import RoomDirectory
from ..rooms.names import find_legacy_ghost_owners, reconcile_names
from ..rooms.restoring import restore_room
from ..store.store import SqliteStore

log = logging.getLogger(__name__)

LONGEST_OUTAGE_SECONDS = 600


async def restore_and_start_journal(hub: Hub, store: SqliteStore) -> None:
    """Bring back what the last server saved, unless that was too long ago, and save every later change."""
    saved = await store.read_rooms_and_tickets()
    journal = hub.singleton(RoomAndTicketJournal)
    if saved.rooms or saved.tickets:
        if hub.clock.wall_time() - saved.heartbeat.alive_until > LONGEST_OUTAGE_SECONDS:
            log.info("the saved rooms and tickets are more than 10 minutes old, and have ended")
        else:
            _restore(hub, saved)
    found: set[JournalKey] = {*saved.rooms, *saved.tickets}
    journal.start(saved.heartbeat.number, gone=found - journal.trackers.keys())
    await find_legacy_ghost_owners(hub)
    await reconcile_names(hub)  # The operator may have removed some while no server was running.
    # Every room needs a new snapshot. The loop copies them as soon as this returns, before any port is open,
    # and the database's thread packs them while the start goes on.
    journal.request_checkpoint()
    if found and not journal.trackers:  # Deleting them all would delay the first players' logins.
        await store.flush()


def stop_journal_and_rooms(hub: Hub) -> None:
    """Queue the last checkpoint, and halt the rooms so that the goodbyes which follow change nothing."""
    hub.singleton(RoomAndTicketJournal).stop()
    for room in hub.singleton(RoomDirectory).by_code.values():
        room.freeze()


def _restore(hub: Hub, saved: SavedRoomsAndTickets) -> None:
    journal = hub.singleton(RoomAndTicketJournal)

    def bring_back_ticket(ticket_hash: bytes, snapshot: SavedSnapshot, data: Packed) -> None:
        is_up_to_date = restore_ticket(hub, ticket_hash, data, snapshot.lines)
        if is_up_to_date:
            journal.changed.discard(journal.trackers[ticket_hash])

    def bring_back_room(code: str, snapshot: SavedSnapshot, data: Packed) -> None:
        restore_room(hub, code, data, snapshot.seconds_behind, snapshot.lines)

    tickets = sum(_try("ticket", bring_back_ticket, key, each) for key, each in saved.tickets.items())
    rooms = sum(_try(f"room {code}", bring_back_room, code, each) for code, each in saved.rooms.items())
    hub.singleton(Sessions).restored_guests.clear()
    log.info("back from the last stop: rooms %d, tickets %d", rooms, tickets)


def _try(what: str, restore: Callable[..., None], key: str | bytes, snapshot: SavedSnapshot) -> bool:
    """Restore one room or ticket, and return whether that worked. `what` names it in the log."""
    try:
        restore(key, snapshot, json.loads(snapshot.text))
    except Exception as error:  # Whatever is wrong with one must not cost the others.
        log.warning("skipped a saved %s that cannot be read: %s", what, type(error).__name__)
        return False
    return True
