"""Someone in a room."""

from dataclasses import dataclass

from ..engine.grid import Cell
from ..play.persistence.data import Player
from ..play.session import Session
from .computer import ComputerPlayer


@dataclass(slots=True, eq=False)
class Member:
    """A person or a computer. Someone who leaves and comes back is the same member, with their results."""

    name: str
    computer: ComputerPlayer | None = None
    session: Session | None = None  # a person's, for as long as they are in the room
    player: Player | None = None
    seated: bool = False
    points: int = 0
    dropped_at: float | None = None  # set while they are away through no choice of their own
    heard_at: float = 0.0
    idle_rounds: int = 0  # in a row, where those are counted
    cursor: Cell | None = None
    left_as: frozenset[str] = frozenset()  # their identities when they left

    @property
    def connected(self) -> bool:
        return self.session.connected if self.session else self.seated

    @property
    def identities(self) -> frozenset[str]:
        return self.session.identities() if self.session else self.left_as
