"""A race against a record."""

from collections.abc import Iterable
from itertools import groupby

from ..engine.classic import ClassicGame, Layout, Step
from ..engine.level import Level
from ..engine.position import Position
from ..play.language.notation import level_name
from ..play.persistence.record import Record
from ..play.refusals import ErrorCode, RefusedError
from .computer import ComputerTurn
from .race import Race
from .room import Room


class Ghost:
    """Makes a record's moves at their pace."""

    def __init__(self, steps: list[Step]) -> None:
        self.steps = steps

    @classmethod
    def of(cls, record: Record) -> "Ghost":
        """A race begins with the whole opening, where a dig of the record's would be a chord."""
        recorded, raced = (
            record.start(),
            ClassicGame.opened_at_first(record.level, record.layout, record.lives),
        )
        steps = []
        for step in record.log:
            move, head_start = [step.move], raced.opened & ~recorded.opened
            recorded.play(move)
            if not head_start >> step.cell & 1 and raced.play(move).played:
                steps.append(step)
        return cls(steps)

    def mind(self, seconds: float, moves: int) -> "GhostStrategy":
        return GhostStrategy(self.steps[moves:], seconds)


class GhostStrategy:
    beat = 0.0

    def __init__(self, steps: Iterable[Step], seconds: float) -> None:
        self._lines, self._seconds = groupby(steps, key=lambda step: step.seconds), seconds

    def plan(self, position: Position) -> ComputerTurn | None:
        for seconds, steps in self._lines:
            pause, self._seconds = seconds - self._seconds, seconds
            return ComputerTurn(pause, [step.move for step in steps])
        return None


class GhostRace(Race):
    counts_in_stats = False


class GhostRoom(Room):
    """A ghost knows one board, so every rematch is on that."""

    def layout_at_hand(self, level: Level) -> Layout:
        if level != self.options.level:
            text = f"This room's board is the ghost's, which is {level_name(self.options.level)}."
            raise RefusedError(ErrorCode.BAD_LEVEL, f"{text} For another, type ghost ID or race.")
        return self.round.layout
