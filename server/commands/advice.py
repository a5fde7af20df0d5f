"""Asking the solver."""

from ..play import thinking
from ..play.events.games import HintGiven, OddsGiven
from ..play.replies import Reply
from ..play.session import Session
from .command import command

_DETAILS = "It uses only what you can see, trusts no flag, and unranks the game."


@command("hint", "a safe cell, and why it is safe", _DETAILS)
async def hint(session: Session, typed: str) -> Reply:
    game = session.activity.run_to_advise().game
    position, flags = game.position(), game.flags
    found = await thinking.find_hint(session, position, flags)
    await _unrank(session, "you used hint")
    return Reply(HintGiven(found, position, flags), look=True)


@command("odds", "each hidden cell's chance of a mine", _DETAILS)
async def odds(session: Session, typed: str) -> Reply:
    game = session.activity.run_to_advise().game
    position, flags = game.position(), game.flags
    found = await thinking.find_odds(session, position)
    await _unrank(session, "you used odds")
    return Reply(OddsGiven(found, position, flags), look=True)


async def _unrank(session: Session, reason: str) -> None:
    if session.activity.unrank(reason):
        await session.saved()  # before the advice is seen, or a crash would make the game rank again
