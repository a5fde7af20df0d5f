"""Bringing a guest's ticket back after a restart, and unpacking its games when the guest logs in."""

from ..activity import restore_activity
from ..hub import Hub, store_errors_as_refusals
from ..session import Session, Sessions
from .archive import GameArchive
from .player_state import PlayerState
from .snapshots import UNPACKING_ERRORS, LoggedLine, Packed, unpack_activity, unpack_lines
from .ticket_tracker import PackedUnfinishedGame


def restore_ticket(hub: Hub, ticket_hash: bytes, data: Packed, lines: list[LoggedLine]) -> bool:
    """Make a saved ticket's session wait for `login`, and return whether the file's copy is up to date.

    If the data is damaged, this raises and nothing changes.
    """
    state = PlayerState.unpack(data | {"game": None})
    for *_, last_input in lines:
        state = state.after_input(last_input)
    earlier_lines = unpack_lines(data.get("lines", ()))
    session = Session.restore(hub, state)
    tracker = session.register_ticket(ticket_hash)
    if state.guest_id is not None:
        hub.singleton(Sessions).restored_guests[state.guest_id] = session
    if data.get("game"):
        tracker.packed_game = PackedUnfinishedGame(data["game"], earlier_lines + lines)
    # Format 2 has the finished games in the snapshot itself.
    tracker.has_unloaded_games = bool(state.history and not state.history.entries)
    hub.singleton(GameArchive).index_guest_records(session)
    session.keep_for_login(ticket_hash.hex())  # Addresses are not saved, so each ticket counts as its own.
    return not (lines or data.get("games"))


async def load_restored_guest_games(session: Session) -> None:
    """Give a restored guest their finished and unfinished games, or refuse if the disk cannot be read."""
    tracker = session.ticket_tracker
    if not tracker:
        return
    if tracker.has_unloaded_games:
        with store_errors_as_refusals():
            games = await session.hub.store.guest_games(tracker.key)
        # Meanwhile the ticket may have ended, or another login may have read the games.
        if tracker.has_unloaded_games and session.state.history:
            session.state.history.add_earlier(games)
            tracker.mark_games_loaded(games)
            session.hub.singleton(GameArchive).index_guest_records(session)
    if session.ticket_tracker and (packed := tracker.packed_game):
        tracker.packed_game = None
        try:
            activity = restore_activity(session, unpack_activity(packed.data))
            activity.reapply_saved_moves(packed.lines)
            session.activity = activity
        except UNPACKING_ERRORS as error:  # A damaged game must not keep its guest out.
            session.hub.store.report_damaged_game(error)
        session.save()
