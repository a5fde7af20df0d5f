"""Asking the solver."""

from ..games.lesson import Lesson
from ..games.puzzle import Puzzling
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
    game = _game_to_advise(session)
    position, flags = game.run.game.position(), game.run.game.flags
    found = await thinking.find_hint(session, position, flags)
    await _unrank(session, game, "you used hint")
    return Reply(HintGiven(found, position, flags), look=True)


@command("odds", "each hidden cell's chance of a mine", _DETAILS)
async def odds(session: Session, typed: str) -> Reply:
    game = _game_to_advise(session)
    position, flags = game.run.game.position(), game.run.game.flags
    found = await thinking.find_odds(session, position)
    await _unrank(session, game, "you used odds")
    return Reply(OddsGiven(found, position, flags), look=True)


def _game_to_advise(session: Session) -> Solo | Lesson:
    game = session.activity
    if isinstance(game, Seat):
        raise RefusedError(Cause.NO_ADVICE, "There are no hints or odds in a room.")
    if isinstance(game, Puzzling):
        raise RefusedError(Cause.NO_ADVICE, "There are no hints or odds in a puzzle.")
    if not isinstance(game, Solo | Lesson):
        raise RefusedError(Cause.NO_GAME, "That needs a classic game. Type play to start one.")
    game.require_in_play()
    return game


async def _unrank(session: Session, game: Solo | Lesson, reason: str) -> None:
    if isinstance(game, Solo) and not game.unranked:
        game.unrank(reason)
        await session.saved()  # before the advice is seen, or a crash would make the game rank again
