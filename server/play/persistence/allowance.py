"""The daily allowance of unranked games, which stops a script from filling the disk with its history."""

from collections import Counter

from ..hub import Hub
from ..session import Session
from .player_state import GamesOnDay

MOST_GAMES_OF_A_NAME = 5_000
MOST_GAMES_OF_AN_ADDRESS = 100_000


class HistoryAllowance:
    """Counts the unranked games that each name and each address has added to the history in this UTC day.

    A name's count is saved with its state, so it holds across a restart. An address's is only in memory.
    Guests are not counted until they take a name, since only their last few games are kept.
    """

    def __init__(self, hub: Hub) -> None:
        self._clock = hub.clock
        self._day = ""
        self._by_address: Counter[str] = Counter()

    def try_consume(self, session: Session) -> bool:
        """Count one unranked game of a name, and return whether it may have a row in the history."""
        self._notice_new_day()
        used = self._used_by_name(session)
        if used >= MOST_GAMES_OF_A_NAME:
            return False
        if session.connected and self._by_address[session.link.address] >= MOST_GAMES_OF_AN_ADDRESS:
            return False
        self._count(session, used, 1)
        return True

    def start_new_name(self, session: Session, adopted_games: int) -> None:
        """Begin a new name's count, with the unranked games that it takes over from a guest."""
        self._notice_new_day()
        self._count(session, 0, adopted_games)

    def _used_by_name(self, session: Session) -> int:
        count = session.state.unranked_games
        return count.games if count.day == self._day else 0

    def _count(self, session: Session, used: int, more: int) -> None:
        session.state = session.state._replace(unranked_games=GamesOnDay(self._day, used + more))
        session.save()
        if session.connected and more:
            self._by_address[session.link.address] += more

    def _notice_new_day(self) -> None:
        if (today := self._clock.today()) != self._day:
            self._day = today
            self._by_address.clear()
