"""Who may not enter a room, or speak in it."""

from ..play.refusals import Cause, RefusedError
from ..play.session import Session


class Sanctions:
    """They are held against a player's identities, and so follow the connection, the name and the ticket."""

    def __init__(self, code: str) -> None:
        self._code = code
        self.barred: set[str] = set()
        self.muted: set[str] = set()
        self.locked = False

    def bars(self, session: Session) -> bool:
        return not self.barred.isdisjoint(session.identities())

    def check_welcome(self, session: Session, was_in: bool = True) -> None:
        if self.bars(session):
            raise RefusedError(Cause.KICKED, f"The host has removed you from room {self._code}.")
        if self.locked and not was_in:
            raise RefusedError(Cause.LOCKED, f"Room {self._code} is locked. Ask its host to type unlock.")

    def check_voice(self, session: Session) -> None:
        if not self.muted.isdisjoint(session.identities()):
            raise RefusedError(Cause.MUTED, "The host has muted you in this room.")
