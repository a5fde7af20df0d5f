"""The command that shows stored matches and their leagues."""

from ..play.events.matches import MatchesListed, MatchExported, MatchShown
from ..play.language.grammar import normalise_input
from ..play.language.normalise import strip_punctuation
from ..play.message import Offer
from ..play.persistence.match_table import match_csv
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.session import Session
from ..rooms.match_archive import MatchArchive
from ..rooms.seat import seat_of
from .command import command

_FILLERS = "match", "as"  # These are in lines such as "results match ID as csv".


@command(
    "results",
    "a match's table, and its league's",
    "With no id it is this room's match, or else your latest. csv gives it for a spreadsheet.",
    "results all lists the last 20 matches that you opened or raced in.",
    optional="[ID|all] [csv]",
)
async def results(session: Session, typed: str) -> Reply:
    """Show one match as a table or as CSV, or list the player's matches."""
    archive = session.hub.singleton(MatchArchive)
    typed_words = map(strip_punctuation, normalise_input(typed).replace(",", " ").split())
    words = [word for word in typed_words if word and word not in _FILLERS]
    if words == ["all"]:
        return Reply(MatchesListed(await archive.list_matches(session)))
    ids = [word for word in words if word != "csv"]
    if len(ids) > 1 or "all" in ids:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Expected results ID, results ID csv or results all.")
    table, over = await archive.find_table(ids[0] if ids else await _default_match_id(session))
    if "csv" in words:
        return Reply(MatchExported(table, over, match_csv(table)))
    return Reply(MatchShown(table, over, session.link.public_address().page))


async def _default_match_id(session: Session) -> str:
    """Return the id of the match in the player's room, or else of their latest."""
    seat = seat_of(session)
    if seat and seat.room.match.id:
        return seat.room.match.id
    if latest := await session.hub.singleton(MatchArchive).list_matches(session, count=1):
        return latest[0].id
    if seat and seat.room.match.rounds:
        raise RefusedError(ErrorCode.NO_RECORD, "This match has no results until its first round is over.")
    offer = Offer("Open a match", "race rounds 3", "to open one")
    raise RefusedError(ErrorCode.NO_RECORD, "You have not opened or raced in a match yet.", offer)
