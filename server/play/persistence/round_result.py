"""The outcome of one round in a room, as plain data that the store may keep."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from ...engine.level import Level
from ..language.notation import format_level_size
from ..players.names import GUEST_IN_A_RECORD
from .data import RACE, Result


@dataclass(frozen=True, slots=True)
class RacerResult:
    """How one racer did in one round.

    A racer's game goes into their history as soon as it ends, which may be before anyone can be placed. So
    `place` and `points` are set only in the racers of a `RoundResult`.
    """

    member_id: str  # The same in every round of a room, even if the racer takes a name or leaves and returns.
    name: str
    player_id: int | None  # None for a guest or a computer.
    computer: bool
    cleared: bool
    seconds: float
    ended: float  # When this racer's game ended, as Unix time.
    opened: int  # Cells, including those of the board's opening.
    bbbv: int  # The 3BV of the whole board.
    progress: float  # The fraction that they opened of the safe cells left by the board's opening.
    moves: int
    turns: int  # Lines of moves.
    record_id: str | None = None
    place: int | None = None
    points: int = 0

    def history_entry(self, level: Level) -> Result:
        """Return this game as a row of the racer's history. A race never goes on a list of best times."""
        size = format_level_size(level)
        return Result(RACE, self.cleared, self.seconds, self.bbbv, self.ended, None, size, self.record_id)


@dataclass(frozen=True, slots=True)
class RoundResult:
    """The places and points of everyone who raced in a round. It is made once, when the round ends."""

    room_code: str
    round_id: str  # Unique among all rounds, and unchanged by a restart, so it can key what is stored.
    level: Level
    ended: float  # Unix time.
    racers: tuple[RacerResult, ...]  # Best first. A co-op round has none.

    def with_racer_anonymised(self, member_id: str, guest_name: str) -> Self:
        """Return a copy in which one racer is a guest, with no trace of the name that they had."""
        racers = tuple(
            replace(racer, name=guest_name, player_id=None, record_id=None)
            if racer.member_id == member_id
            else racer
            for racer in self.racers
        )
        return replace(self, racers=racers)

    def with_player_as_guest(self, player_id: int) -> Self:
        """Return a copy in which whoever raced under this player's name is a guest."""
        racer = next((racer for racer in self.racers if racer.player_id == player_id), None)
        return self.with_racer_anonymised(racer.member_id, GUEST_IN_A_RECORD) if racer else self

    def snapshot(self) -> dict[str, Any]:
        """Return the result as data for JSON. `RacerResult`'s field names are keys, and must stay."""
        return {
            "room_code": self.room_code,
            "round_id": self.round_id,
            "level": [self.level.width, self.level.height, self.level.mines],
            "ended": self.ended,
            "racers": [asdict(racer) for racer in self.racers],
        }

    @classmethod
    def restore(cls, data: dict[str, Any]) -> Self:
        """Return the result that `snapshot` saved."""
        racers = tuple(RacerResult(**racer) for racer in data["racers"])
        return cls(data["room_code"], data["round_id"], Level(*data["level"]), data["ended"], racers)
