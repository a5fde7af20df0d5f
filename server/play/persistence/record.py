"""One finished game, move by move."""

import struct
from dataclasses import dataclass

from ...engine.classic import ClassicGame, GameStatus, MineLayout
from ...engine.level import Level
from ...engine.minefield import Minefield
from ..events.learning import RecordSummary
from ..move_log import MoveLog

_HEAD = struct.Struct("<BBHH???dd10s")  # This layout is stored, so it never changes.


@dataclass(frozen=True, eq=False)
class GameRecord:
    """The board and every move of a finished game, for a replay, a review or a ghost.

    A record holds every mine, so no front end is given one.
    """

    id: str  # It is empty for a game past the daily allowance, which only its own player can open.
    name: str
    owner: int | None  # The id of the player, unless they were a guest.
    level: Level
    layout: MineLayout
    lives: int
    pre_opened: bool  # True if the game opened the first cell, which is then not a move.
    no_guess: bool
    won: bool
    seconds: float
    ended: float
    day: str | None  # The date of a daily board.
    log: MoveLog

    def game_at_start(self) -> ClassicGame:
        """Return the game as it stood before the first move."""
        return ClassicGame(
            self.level, self.layout, self.lives, self.layout.opening_cells if self.pre_opened else 0
        )

    def game_at(self, step: int) -> ClassicGame:
        """Return the game as it stood after `step` moves."""
        return self.log.truncated_to(step).replay_on(self.game_at_start())

    def summary(self) -> RecordSummary:
        """Return the facts about the game that a front end may show."""
        return RecordSummary(
            self.id or None,
            self.name,
            self.level,
            GameStatus.WON if self.won else GameStatus.LOST,
            self.seconds,
        )

    def pack(self) -> bytes:
        """Return the record as bytes: a header, the mines and the moves, without the id or the player."""
        grid = self.level.grid
        day = (self.day or "").encode()
        board = grid.width, grid.height, self.layout.first, self.lives
        head = _HEAD.pack(*board, self.pre_opened, self.no_guess, self.won, self.seconds, self.ended, day)
        size = _bytes_for(grid.width, grid.height)
        mines = grid.pack_cells(self.layout.field.mines).to_bytes(size, "little")
        return head + mines + self.log.pack()

    @classmethod
    def unpack(cls, record_id: str, name: str, owner: int | None, packed: bytes) -> "GameRecord":
        """Return the record that `pack` wrote, or raise ValueError if it is damaged."""
        try:
            width, height, first, lives, pre_opened, no_guess, won, seconds, ended, day = _HEAD.unpack_from(
                packed
            )
        except struct.error as error:
            raise ValueError(error) from None
        moves_at = _HEAD.size + _bytes_for(width, height)
        mines = int.from_bytes(packed[_HEAD.size : moves_at], "little")
        level = Level(width, height, mines.bit_count())
        layout = MineLayout(Minefield(level.grid, level.grid.unpack_cells(mines)), first)
        day = day.rstrip(b"\0").decode() or None
        log = MoveLog.unpack(packed[moves_at:])
        return cls(
            record_id, name, owner, level, layout, lives, pre_opened, no_guess, won, seconds, ended, day, log
        )


def _bytes_for(width: int, height: int) -> int:
    return (width * height + 7) // 8
