"""Snapshots of games in play, and their stored form.

A snapshot is a copy that later moves do not change, so the database's thread can pack it at leisure. Packed
data holds explicit layouts and states, never a seed or a pickle. A set of cells is written as in a board
code: in hexadecimal, with bit (row × width + column) for a cell. Every key here is stored data.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol, TypeAlias

from ...engine.classic import ClassicGame, MineLayout, Move, MoveKind
from ...engine.level import Level
from ...engine.minefield import Minefield
from ..move_log import MoveLog
from .data import UnrankedReason

Packed: TypeAlias = dict[str, Any]  # Data that is ready for `json.dumps`.
# One line of moves: the id of the member who played it ("" in a solo game), the game's clock, the moves, and
# the number of the player's last input (play/inputs.py). It is a plain tuple because every move makes one.
LoggedLine: TypeAlias = tuple[str, float, list[Move], int]

UNPACKING_ERRORS = ValueError, LookupError, TypeError  # What `unpack` raises when its data is damaged.
CLOCK_TOLERANCE_SECONDS = 0.05

# Formats 1 and 2 store a sentence as the reason that a game is unranked. These are stored data, and do not
# follow what players are told. A reason that is not here is stored as its enum value.
_STORED_SENTENCES = {
    "you used hint": UnrankedReason.HINT,
    "you used odds": UnrankedReason.ODDS,
    "you used undo": UnrankedReason.UNDO,
    "you paused it": UnrankedReason.PAUSED,
    "you used json": UnrankedReason.JSON,
    "this server's boards follow a seed": UnrankedReason.SEEDED,
    "it was played from a code": UnrankedReason.KNOWN_BOARD,
    "it was played from a code or a record": UnrankedReason.KNOWN_BOARD,
    "you opened a record of this board": UnrankedReason.RECORD_OPENED,
    "it was not your first try at this board": UnrankedReason.NOT_FIRST_TRY,
    "the server's clock changed during it": UnrankedReason.CLOCK_CHANGED,
}
_SENTENCE_TO_STORE = {reason: sentence for sentence, reason in _STORED_SENTENCES.items()}


class RunSnapshot(NamedTuple):
    """A copy of a `Run` at one moment, from which solo games and rooms alike restore it."""

    game: ClassicGame
    log: MoveLog | None
    turns: int
    pre_opened: bool
    record_id: str | None
    started: float | None
    epoch: float | None  # The epoch of the clock that `started` was read from.
    paused: float | None
    seconds: float  # What the game's clock read.

    def is_clock_unreliable(self, epoch: float, now: float, offset: float) -> bool:
        """Return whether the machine restarted, slept or had its time set, so the game's length is unknown.

        The arguments are the present readings of the `Clock`.
        """
        if self.started is None:
            return False
        shift = self._shift(epoch + offset)
        return abs(shift) > CLOCK_TOLERANCE_SECONDS or self.started + min(shift, 0) - offset > now

    def start_time(self, epoch: float, now: float, offset: float) -> float | None:
        """Return when the game started by the present clock, such that its time never runs backwards."""
        if self.started is None:
            return None
        return min(self.started + min(self._shift(epoch + offset), 0) - offset, now)

    def _shift(self, epoch: float) -> float:
        return 0.0 if self.epoch is None else epoch - self.epoch

    def pack(self) -> Packed:
        """Return the snapshot as data for JSON."""
        game = self.game
        layout = game.layout
        grid = game.level.grid
        return {
            "level": [game.level.width, game.level.height, game.level.mines],
            "mines": f"{grid.pack_cells(layout.field.mines):x}" if layout else None,
            "first": grid.row_and_column(layout.first) if layout else None,
            "opened": f"{grid.pack_cells(game.opened):x}",
            "flags": f"{grid.pack_cells(game.flags):x}",
            "exploded": f"{grid.pack_cells(game.exploded):x}",
            "lives": game.lives,
            "moves": game.moves,
            "log": None if self.log is None else b64encode(self.log.pack(quickly=True)).decode(),
            "turns": self.turns,
            "pre_opened": self.pre_opened,
            "record_id": self.record_id,
            "started": self.started,
            "epoch": self.epoch,
            "paused": self.paused,
            "seconds": self.seconds,
        }

    @classmethod
    def unpack(cls, data: Packed) -> "RunSnapshot":
        """Return the snapshot that `pack` wrote, in this or an earlier format, which has fewer keys."""
        level = Level(*data["level"])
        mines, opened, flags, exploded = (
            level.grid.unpack_cells(int(cells or "0", 16))
            for cells in (data["mines"], data["opened"], data["flags"], data.get("exploded"))
        )
        layout = (
            MineLayout(Minefield(level.grid, mines), level.grid.cell_at(*data["first"])) if mines else None
        )
        pre_opened = data.get("pre_opened", False)
        if "seconds" in data and data["epoch"] is None:
            pre_opened = bool(opened)  # A room of format 2 stores false, although it opens the first cell.
        return cls(
            game=ClassicGame(level, layout, data.get("lives", 1), opened, flags, exploded, data["moves"]),
            log=MoveLog.unpack(b64decode(data["log"])) if data.get("log") else None,
            turns=data["turns"],
            pre_opened=pre_opened,
            record_id=data.get("record_id"),
            started=data["started"],
            epoch=data.get("epoch"),
            paused=data.get("paused"),
            seconds=data.get("seconds", 0.0),
        )


class ActivitySnapshot(Protocol):
    """A copy of an activity's state, from which the activity's class can restore it."""

    @property
    def class_name(self) -> str:
        """Return the name of the `Activity` subclass that restores this snapshot."""

    def pack(self) -> Packed:
        """Return the snapshot as data for JSON."""


class PlainSnapshot(NamedTuple):
    """The snapshot of an activity whose state is a few plain values, such as a lesson's number."""

    class_name: str
    values: Packed

    def pack(self) -> Packed:
        return {"class": self.class_name, "values": self.values}


class SoloSnapshot(NamedTuple):
    """The snapshot of a solo game. A named player's every move makes one, so it packs lazily."""

    run: RunSnapshot
    no_guess: bool
    category: str
    day: str | None  # The date of a daily board.
    unranked: UnrankedReason | None
    counted: bool  # True once the game has ended, even if its last move was then taken back.
    number: int | None = None  # Set for a numbered board.

    @property
    def class_name(self) -> str:
        return "Daily" if self.day else "Solo"

    def pack(self) -> Packed:
        return self.run.pack() | {
            "no_guess": self.no_guess,
            "category": self.category,
            "day": self.day,
            "unranked": _SENTENCE_TO_STORE.get(self.unranked, self.unranked) if self.unranked else None,
            "counted": self.counted,
            "number": self.number,
        }

    @classmethod
    def unpack(cls, data: Packed) -> "SoloSnapshot":
        """Return the snapshot that `pack` wrote, in this or an earlier format."""
        reason: str | None = data["unranked"]
        return cls(
            run=RunSnapshot.unpack(data),
            no_guess=data["no_guess"],
            category=data["category"],
            day=data["day"],
            unranked=UnrankedReason(_STORED_SENTENCES.get(reason, reason)) if reason else None,
            counted=data.get("counted", False),
            number=data.get("number"),
        )


def unpack_activity(data: Packed) -> ActivitySnapshot:
    """Return the snapshot of whichever activity was packed as `data`."""
    if "class" in data:
        return PlainSnapshot(data["class"], data["values"])
    return SoloSnapshot.unpack(data)


def pack_lines(lines: Iterable[LoggedLine]) -> list[Any]:
    """Return lines of moves as data for JSON."""
    return [
        (who, seconds, [(verb.name, cell) for verb, cell in moves], last_input)
        for who, seconds, moves, last_input in lines
    ]


def unpack_lines(data: Iterable[Any]) -> list[LoggedLine]:
    """Return the lines of moves that `pack_lines` wrote."""
    return [
        (who, seconds, [Move(MoveKind[verb], cell) for verb, cell in moves], last_input)
        for who, seconds, moves, last_input in data
    ]
