"""A race against a ghost, which is a computer that replays a recorded win."""

from collections.abc import Iterable
from itertools import groupby
from typing import Self

from ..engine.classic import ClassicGame, MineLayout, MoveKind, TimedMove
from ..engine.level import Level
from ..engine.position import Position
from ..play.language.notation import level_name
from ..play.message import Offer
from ..play.persistence.record import GameRecord
from ..play.persistence.snapshots import Packed
from ..play.refusals import ErrorCode, RefusedError
from .computer import ComputerTurn
from .race import RaceRound
from .room import Room


class Ghost:
    """A computer racer that makes a recorded game's moves at their original pace."""

    def __init__(self, steps: list[TimedMove], owner: int | None) -> None:
        self._steps = steps
        self.owner = owner  # The id of the player whose game this is, unless they were a guest.

    @classmethod
    def from_record(cls, record: GameRecord) -> Self:
        """Return the ghost of a recorded game.

        A race begins with the whole opening uncovered. A recorded dig inside the opening would then be a
        chord, so it is left out.
        """
        recorded = record.game_at_start()
        raced = ClassicGame.with_first_cell_open(record.level, record.layout, record.lives)
        steps = []
        for step in record.log:
            head_start = raced.opened & ~recorded.opened
            recorded.play([step.move])
            if not head_start >> step.cell & 1 and raced.play([step.move]).played:
                steps.append(step)
        return cls(steps, record.owner)

    def new_strategy(self, seconds_played: float, moves_played: int) -> "GhostStrategy":
        return GhostStrategy(self._steps[moves_played:], seconds_played)

    def snapshot(self) -> Packed:
        steps = [(seconds, verb.name, cell) for seconds, verb, cell in self._steps]
        return {"kind": "ghost", "steps": steps, "owner": self.owner}

    @classmethod
    def restore(cls, data: Packed) -> Self:
        """Return the ghost that `snapshot` saved."""
        steps = [
            TimedMove(float(seconds), MoveKind[verb], int(cell)) for seconds, verb, cell in data["steps"]
        ]
        return cls(steps, data.get("owner"))  # Format 2 has none.


class GhostStrategy:
    """Gives a ghost's recorded moves as turns, one for each moment at which the player moved."""

    tick_seconds = 0.0

    def __init__(self, steps: Iterable[TimedMove], seconds_played: float) -> None:
        self._turns = groupby(steps, key=lambda step: step.seconds)
        self._seconds = seconds_played

    def next_turn(self, position: Position) -> ComputerTurn | None:
        for seconds, steps in self._turns:
            pause = seconds - self._seconds
            self._seconds = seconds
            return ComputerTurn(pause, [step.move for step in steps])
        return None


class GhostRaceRound(RaceRound):
    """A race against a ghost, which does not count among the races in a player's stats."""

    saved_as = "ghost"
    counts_in_stats = False


class GhostRoom(Room):
    """A room for racing a ghost. The ghost knows one board, so every rematch is on that board."""

    def reusable_layout(self, level: Level) -> MineLayout:
        if level != self.options.level:
            raise RefusedError(
                ErrorCode.BAD_LEVEL,
                f"This room's board is the ghost's, which is {level_name(self.options.level)}.",
                Offer("Race another ghost", "ghost", argument="ID", lead="For another"),
                Offer("Open a race", "race"),
            )
        return self.round.layout
