"""`hint` and `odds`."""

from .. import advice_text, thinking
from ..replies import RefusedError, Reply
from ..session import Session
from ..solo import SoloGame
from .classic import unfinished_game


async def hint(session: Session) -> Reply:
    solo = _game_to_advise(session)
    position, flags = solo.timed.game.position(), solo.timed.game.flags
    found = await thinking.find_hint(session.hub, position, flags)
    await _unrank(session, solo, "you used hint")
    return Reply(advice_text.hint_text(found, position, flags), look=True, hint=found)


async def odds(session: Session) -> Reply:
    solo = _game_to_advise(session)
    position, flags = solo.timed.game.position(), solo.timed.game.flags
    found = await thinking.find_odds(session.hub, position)
    await _unrank(session, solo, "you used odds")
    return Reply(advice_text.odds_text(found, position, flags), look=True, odds=found)


def _game_to_advise(session: Session) -> SoloGame:
    if session.room:
        raise RefusedError("There are no hints or odds in a room.")
    return unfinished_game(session)


async def _unrank(session: Session, solo: SoloGame, reason: str) -> None:
    if not solo.unranked:
        solo.unrank(reason)
        await session.saved()  # before the advice is seen, or a crash would make the game rank again
