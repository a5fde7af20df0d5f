"""Saving one guest's ticket: their state as a snapshot, and each finished game as a row of its own."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from .checkpoint import Checkpoint
from .data import Result
from .guest_history import GuestGame
from .journal import ChangeTracker, RoomAndTicketJournal
from .player_state import PlayerState
from .snapshots import LoggedLine, Packed, pack_lines


class PackedUnfinishedGame(NamedTuple):
    """A guest's unfinished game as a restart found it, with the moves made since its snapshot."""

    data: Packed
    lines: list[LoggedLine]


class TicketChangeTracker(ChangeTracker):
    """Tracks a guest who has a ticket.

    A restart may find ten thousand tickets, of which few will be used again. So a ticket's games stay packed,
    and the finished ones stay on the disk, until its guest logs in.
    """

    __slots__ = ("_saved_results", "_state", "has_unloaded_games", "packed_game")
    key: bytes

    def __init__(
        self, journal: RoomAndTicketJournal, ticket_hash: bytes, state: Callable[[], PlayerState]
    ) -> None:
        self._state = state
        self._saved_results: dict[int, Result] = {}  # By the game's number.
        self.packed_game: PackedUnfinishedGame | None = None
        self.has_unloaded_games = False
        super().__init__(journal, ticket_hash)

    def add_snapshot_to(self, checkpoint: Checkpoint) -> None:
        state = self._state()
        packed_game = self.packed_game
        if history := state.history:
            games = history.numbered_games()
            saved = self._saved_results
            checkpoint.games[self.key] = {
                number: game for number, game in games.items() if game.result is not saved.get(number)
            }
            self._saved_results = {number: game.result for number, game in games.items()}
            state = state._replace(history=replace(history, entries=[], tallies=dict(history.tallies)))

        def pack() -> Packed:
            if packed_game:
                return state.pack() | {"game": packed_game.data, "lines": pack_lines(packed_game.lines)}
            return state.pack()

        checkpoint.snapshots[self.key] = pack

    def require_full_save(self) -> None:
        self._saved_results = {}
        super().require_full_save()

    def mark_games_loaded(self, games: dict[int, GuestGame]) -> None:
        """Note that the games on the disk are in the guest's history, so that none is written again."""
        self.has_unloaded_games = False
        self._saved_results = {number: game.result for number, game in games.items()} | self._saved_results
