"""Finding stored matches, and telling which of them are still being played."""

from ..play.events.matches import MatchListing, MatchTable
from ..play.hub import Hub, store_errors_as_refusals
from ..play.language.text import quote_input
from ..play.message import Offer
from ..play.persistence.match_record import LeaguePoints, MatchWithNames
from ..play.persistence.match_table import table_from_match
from ..play.players import tokens
from ..play.refusals import ErrorCode, RefusedError
from ..play.session import Session
from .directory import RoomDirectory

MATCHES_LISTED = 20


class MatchArchive:
    """Reads the matches that rooms have stored. Whoever has a match's id may read it."""

    def __init__(self, hub: Hub) -> None:
        self._store = hub.store
        self._rooms = hub.singleton(RoomDirectory).by_code

    async def find_table(self, typed_id: str) -> tuple[MatchTable, bool]:
        """Return the tables of the match whose id or link was typed and whether it is over, or refuse."""
        match = await self._find(typed_id)
        return table_from_match(match), self._is_over(match.record.id, match.record.room_code)

    async def find_league_points(self, typed_id: str) -> LeaguePoints:
        """Return the points with which a league goes on after a match, or refuse if it is not over."""
        record = (await self._find(typed_id)).record
        if not self._is_over(record.id, record.room_code):
            text = f"Match {record.id} is still being played. A league can continue once it is over."
            raise RefusedError(ErrorCode.WRONG_PHASE, text)
        return record.league_points_after()

    async def list_matches(self, session: Session, count: int = MATCHES_LISTED) -> tuple[MatchListing, ...]:
        """Return the last matches that a player opened or raced in, newest first."""
        if (person_id := session.person_id) is None:
            return ()
        with store_errors_as_refusals():
            matches = await self._store.list_matches(person_id, count)
        return tuple(
            MatchListing(each.id, each.rounds, self._is_over(each.id, each.room_code), each.ended, each.place)
            for each in matches
        )

    async def _find(self, typed_id: str) -> MatchWithNames:
        match_id = tokens.normalise_token(typed_id)
        with store_errors_as_refusals():
            match = await self._store.load_match(match_id)
        if not match:
            offer = Offer("Your matches", "results all", "for your own")
            raise RefusedError(
                ErrorCode.NO_RECORD, f"No match has the id {quote_input(match_id or typed_id)}.", offer
            )
        return match

    def _is_over(self, match_id: str, room_code: str) -> bool:
        """Return whether a match will have no more rounds, because it is decided or its room has gone.

        This is asked of the rooms and not stored, since a crash can end a room without a last write.
        """
        room = self._rooms.get(room_code)
        return not (room and room.match.id == match_id and room.match.is_under_way)
