"""What a row of the table of games is."""

from ..play.activity import Activity
from ..play.session import Session


class Game(Activity):
    """An activity that starts from nothing but its player."""

    __slots__ = ("_session",)

    def __init__(self, session: Session) -> None:
        self._session = session
