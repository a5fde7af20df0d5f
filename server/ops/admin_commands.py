"""The commands of `minesweeper-admin`, as the running server carries them out."""

import inspect
import logging
from collections.abc import Awaitable, Callable

from ..net.context import ServerContext
from ..play.events.base import DisconnectReason, Goodbye
from ..play.events.players import Announcement
from ..play.hub import Hub
from ..play.interfaces import StoreError
from ..play.language.text import pluralise, strip_controls
from ..play.persistence.journal import RoomAndTicketJournal
from ..play.persistence.rating_ledger import RatingLedger
from ..play.players import tokens
from ..play.players.names import casefold_name
from ..play.session import Sessions
from ..protocols.columns import display_width
from ..rooms.directory import RoomDirectory
from ..rooms.names import reconcile_names
from ..store.schema import CURRENT_FORMAT
from ..store.store import SqliteStore
from . import connections
from .admin_socket import AdminError, AdminSocket
from .ban_commands import BanCommands

log = logging.getLogger(__name__)

LONGEST_ANNOUNCEMENT = 500
_LOGGED = "announce", "ban", "unban"  # The answers to these hold no key and no announcement.


class AdminCommands:
    """Runs the commands that `minesweeper-admin` sends to a running server."""

    def __init__(self, hub: Hub, context: ServerContext, store: SqliteStore) -> None:
        self._hub = hub
        self._context = context
        self._store = store
        self.ban_commands = BanCommands(hub, context, store)
        self._by_name: dict[str, Callable[..., Awaitable[str]]] = {
            "who": self._who,
            "announce": self._announce,
            "ban": self.ban_commands.ban,
            "unban": self.ban_commands.unban,
            "bans": self.ban_commands.list_bans,
            "reset-key": self._reset_key,
            "reread": self._reread,
            "format": self._format,
        }

    async def execute(self, words: list[str]) -> str:
        """Run a command, given as its name and arguments, and return its answer. Raises AdminError."""
        try:
            name, *arguments = words
            inspect.signature(self._by_name[name]).bind(*arguments)
        except (ValueError, KeyError, TypeError):
            raise AdminError("the running server has no such command; it may be another version") from None
        try:
            text = await self._by_name[name](*arguments)
        except StoreError as error:
            raise AdminError(f"the server cannot use its data file: {error}") from None
        if name in _LOGGED:
            log.info("admin: %s", text)
        return text

    async def _who(self) -> str:
        rows = connections.who_table_rows(self._context)
        return _table([("NAME", "ADDRESS", "ACTIVITY", "ROOM"), *rows]) if rows else "nobody is connected"

    async def _announce(self, typed: str) -> str:
        text = strip_controls(" ".join(typed.split()))
        if not 0 < len(text) <= LONGEST_ANNOUNCEMENT:
            raise AdminError(f"an announcement has from 1 to {LONGEST_ANNOUNCEMENT} characters")
        sessions = [link.session for link in connections.connected_player_links(self._context)]
        for session in sessions:
            session.tell(Announcement(text))
        return (
            f"announced to {pluralise(sum(not each.activity.needs_line_mode for each in sessions), 'player')}"
        )

    async def _reset_key(self, name: str) -> str:
        player = await self._store.find_by_name(casefold_name(name))
        key = tokens.new_key()
        if not (player and await self._store.set_key(player, tokens.hash_key_or_ticket(key))):
            raise AdminError(f"nobody is called {name!r}")
        session = self._hub.singleton(Sessions).by_player.get(player)
        if session and session.connected:
            # The player's game and seat wait for a login with the new key.
            session.link.hang_up(Goodbye(DisconnectReason.KEY_RESET))
        log.info("admin: reset the key of %s", player.name)
        return key

    async def _format(self) -> str:
        """Tell `restore` which format this server needs its data file to have."""
        return str(CURRENT_FORMAT)

    async def _reread(self) -> str:
        """Catch up with `restore` or `remove-name`, which change the data file directly."""
        log.info("admin: changed the data file")
        await self._hub.singleton(RoomAndTicketJournal).resave_if_file_replaced()
        await reconcile_names(self._hub)
        await self._hub.singleton(RatingLedger).reload_ratings()
        for room in self._hub.singleton(RoomDirectory).by_code.values():
            room.feed.mark_changed()  # Its standings may show ratings.
            room.save_match(even_if_unchanged=True)
        await self._hub.singleton(RoomAndTicketJournal).flush()
        await self.ban_commands.load()
        return ""


def serve_admin_commands(hub: Hub, context: ServerContext, store: SqliteStore) -> AdminSocket:
    """Arrange to take admin commands once this server has the data file, and return their socket.

    Call this before the store is opened.
    """
    commands = AdminCommands(hub, context, store)
    admin_socket = AdminSocket(store.path, commands.execute)
    store.call_when_file_acquired(commands.ban_commands.load)
    store.call_when_file_acquired(admin_socket.open)
    hub.housekeeping_tasks.append(admin_socket.reopen_if_deleted)
    return admin_socket


def _table(rows: list[tuple[str, ...]]) -> str:
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True))
        for row in rows
    )
    return "\n".join("  ".join(row).rstrip() for row in padded)
