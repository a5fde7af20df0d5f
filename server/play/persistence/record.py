"""One finished game, move by move."""

import struct
from dataclasses import dataclass

from ...engine.classic import ClassicGame, Layout, State
from ...engine.level import Level
from ...engine.minefield import Minefield
from ..events.learning import RecordSummary
from ..move_log import MoveLog

_HEAD = struct.Struct("<BBHH???dd10s")  # it is stored, so it never changes


@dataclass(frozen=True, eq=False)
class Record:
    """All that a replay, a review or a ghost needs. It holds every mine, so no front end is given one."""

    id: str
    name: str
    owner: int | None  # the id of a named player
    level: Level
    layout: Layout
    lives: int
    pre_opened: bool  # the game opened the first cell, which is then no move
    no_guess: bool
    won: bool
    seconds: float
    ended: float
    day: str | None  # set for a daily board
    log: MoveLog

    def start(self) -> ClassicGame:
        """The game at step 0."""
        return ClassicGame(self.level, self.layout, self.lives, self.layout.opening if self.pre_opened else 0)

    def game_at(self, step: int) -> ClassicGame:
        return self.log.first(step).replay_on(self.start())

    def heading(self) -> RecordSummary:
        return RecordSummary(
            self.id, self.name, self.level, State.WON if self.won else State.LOST, self.seconds
        )

    def pack(self) -> bytes:
        """All but the id and the player: a head, the mines, and the moves."""
        grid, day = self.level.grid, (self.day or "").encode()
        board = grid.width, grid.height, self.layout.first, self.lives
        head = _HEAD.pack(*board, self.pre_opened, self.no_guess, self.won, self.seconds, self.ended, day)
        mines = grid.pack(self.layout.field.mines).to_bytes(_bytes_for(grid.width, grid.height), "little")
        return head + mines + self.log.pack()

    @classmethod
    def unpack(cls, record_id: str, name: str, owner: int | None, packed: bytes) -> "Record":
        """Raises ValueError if it is damaged."""
        try:
            width, height, first, lives, pre_opened, no_guess, won, seconds, ended, day = _HEAD.unpack_from(
                packed
            )
        except struct.error as error:
            raise ValueError(error) from None
        moves_at = _HEAD.size + _bytes_for(width, height)
        mines = int.from_bytes(packed[_HEAD.size : moves_at], "little")
        level = Level(width, height, mines.bit_count())
        layout = Layout(Minefield(level.grid, level.grid.unpack(mines)), first)
        day, log = day.rstrip(b"\0").decode() or None, MoveLog.unpack(packed[moves_at:])
        return cls(
            record_id, name, owner, level, layout, lives, pre_opened, no_guess, won, seconds, ended, day, log
        )


def _bytes_for(width: int, height: int) -> int:
    return (width * height + 7) // 8
