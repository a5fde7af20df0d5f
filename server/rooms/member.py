"""Someone in a room."""

from dataclasses import dataclass

from ..engine.grid import Cell
from ..play.session import Session


@dataclass(slots=True, eq=False)
class Member:
    session: Session
    name: str
    seated: bool
    cursor: Cell | None = None

    @property
    def connected(self) -> bool:
        return self.session.connected
