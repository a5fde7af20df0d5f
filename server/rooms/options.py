"""What a host chooses."""

from dataclasses import dataclass

from ..engine.level import Level


@dataclass(frozen=True, slots=True)
class RoomOptions:
    level: Level
    lives: int
    public: bool = False
    rounds: int | None = None  # in a match
    limit: int | None = None  # a round's seconds
    show: bool = False  # those who are not playing see every board
