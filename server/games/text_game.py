"""The base class of the games in `GAMES`."""

from ..play.activity import Activity
from ..play.session import Session


class TextGame(Activity):
    """An activity that needs nothing but a session to start, so that `play NAME` or a port can open it."""

    __slots__ = ("_session",)

    def __init__(self, session: Session) -> None:
        self._session = session
