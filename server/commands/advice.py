"""Asking the solver."""

from ..games.solo import Solo
from ..play import thinking
from ..play.events.games import HintGiven, OddsGiven
from ..play.refusals import Cause, RefusedError
from ..play.replies import Reply
from ..play.session import Session
from ..rooms.seat import Seat
from .command import command

_DETAILS = "It uses only what you can see, trusts no flag, and unranks the game."


@command("hint", "a safe cell, and why it is safe", _DETAILS)
async def hint(session: Session, typed: str) -> Reply:
    solo = _game_to_advise(session)
    position, flags = solo.run.game.position(), solo.run.game.flags
    found = await thinking.find_hint(session, position, flags)
    await _unrank(session, solo, "you used hint")
    return Reply(HintGiven(found, position, flags), look=True)


@command("odds", "each hidden cell's chance of a mine", _DETAILS)
async def odds(session: Session, typed: str) -> Reply:
    solo = _game_to_advise(session)
    position, flags = solo.run.game.position(), solo.run.game.flags
    found = await thinking.find_odds(session, position)
    await _unrank(session, solo, "you used odds")
    return Reply(OddsGiven(found, position, flags), look=True)


def _game_to_advise(session: Session) -> Solo:
    solo = session.activity
    if isinstance(solo, Seat):
        raise RefusedError(Cause.NO_ADVICE, "There are no hints or odds in a room.")
    if not isinstance(solo, Solo):
        raise RefusedError(Cause.NO_GAME, "That needs a classic game. Type play to start one.")
    solo.require_unfinished()
    return solo


async def _unrank(session: Session, solo: Solo, reason: str) -> None:
    if not solo.unranked:
        solo.unrank(reason)
        await session.saved()  # before the advice is seen, or a crash would make the game rank again
