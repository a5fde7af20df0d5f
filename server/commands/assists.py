"""Stopping the clock, taking moves back, and playing a board again. None of it ranks."""

from ..engine.classic import State
from ..games.replay import Replay
from ..games.solo import Solo
from ..play import jobs
from ..play.events.games import HintGiven, OddsGiven
from ..play.events.learning import Paused, Resumed, Retrying
from ..play.persistence.archive import Archive
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply, await_reply
from ..play.session import Session
from .command import command

_DETAILS = "It uses only what you can see, trusts no flag, and unranks the game."


@command("hint", "a safe cell, and why it is safe", _DETAILS)
async def hint(session: Session, typed: str) -> Reply:
    game = session.activity.run_to_advise().game
    position, flags = game.position(), game.flags
    found = await jobs.find_hint(session, position, flags)
    await _unrank(session, "you used hint")
    return Reply(HintGiven(found, position, flags), look=True)


@command("odds", "each hidden cell's chance of a mine", _DETAILS)
async def odds(session: Session, typed: str) -> Reply:
    game = session.activity.run_to_advise().game
    position, flags = game.position(), game.flags
    found = await jobs.find_odds(session, position)
    await _unrank(session, "you used odds")
    return Reply(OddsGiven(found, position, flags), look=True)


async def _unrank(session: Session, reason: str) -> None:
    if session.activity.unrank(reason):
        await session.saved()  # before the advice is seen, or a crash would make the game rank again


@command("pause", "stop the clock and hide the board", "It unranks the game. resume goes on.")
async def pause(session: Session, typed: str) -> Reply:
    _solo_of(session, "paused").pause()
    await session.saved()  # or a crash would make the game rank again
    return Reply(Paused(), look=True)


@command("resume", "go on after a pause")
def resume(session: Session, typed: str) -> Reply:
    run = _solo_of(session, "resumed").run
    if run.paused is None:
        raise RefusedError(ErrorCode.NOT_PAUSED, "The game is not paused.")
    run.resume()
    return Reply(Resumed(), look=True)


@command(
    "undo",
    "take back a line of moves, even a losing one",
    "It unranks the game, and a loss still counts. The first cell stays open.",
)
async def undo(session: Session, typed: str) -> Reply:
    undone = _solo_of(session, "undone").undo()
    await session.saved()
    return Reply(undone, look=True)


@command("retry", "your last board again", "In a replay, it plays on from the step shown. It does not rank.")
async def retry(session: Session, typed: str) -> Reply:
    current, archive = session.activity, session.hub.shared(Archive)
    if isinstance(current, Solo) and current.run.game.layout:
        return await await_reply(current.again().begin(Retrying()))
    shown = current.record.id if isinstance(current, Replay) else ""
    record = (await archive.find(session, shown, solo_only=True)).public()
    step = current.step if isinstance(current, Replay) else 0
    game = record.game_at(step)
    if not game.opened or game.state is not State.PLAYING:
        step = 0  # there is nothing to play on from
    return await await_reply(Solo.from_record(session, record, step).begin(Retrying(step)))


def _solo_of(session: Session, done: str) -> Solo:
    if not isinstance(session.activity, Solo):
        raise RefusedError(ErrorCode.NO_GAME, f"Only a classic game that you play alone can be {done}.")
    return session.activity
