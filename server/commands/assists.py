"""The commands that help with a solo game: `hint`, `odds`, `pause`, `resume`, `undo` and `retry`.

A game that is helped does not rank. Each command waits for that to reach the disk before it replies, since
otherwise a crash would let the game rank again.
"""

from ..games.replay import Replay
from ..games.solo import Solo
from ..play import jobs
from ..play.events.games import HintGiven, OddsGiven
from ..play.events.learning import Paused, Resumed, RetryStarted
from ..play.message import Offer, Paragraph
from ..play.persistence.archive import GameArchive
from ..play.persistence.data import UnrankedReason
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply, await_reply
from ..play.session import Session
from .command import command

_ADVICE_DETAILS = "It uses only what you can see, trusts no flag, and unranks the game."


@command("hint", "a safe cell, and why it is safe", _ADVICE_DETAILS)
async def hint(session: Session, typed: str) -> Reply:
    """Show a safe cell and its proof, or the best guess, and unrank the game."""
    game = session.activity.require_run_for_hints().game
    position = game.visible_position()
    flags = game.flags
    found = await jobs.find_hint(session, position, flags)
    await _unrank(session, UnrankedReason.HINT)
    return Reply(HintGiven(found, position, flags), look=True)


@command("odds", "each hidden cell's chance of a mine", _ADVICE_DETAILS)
async def odds(session: Session, typed: str) -> Reply:
    """Show each hidden cell's chance of being a mine, and unrank the game."""
    game = session.activity.require_run_for_hints().game
    position = game.visible_position()
    flags = game.flags
    found = await jobs.find_odds(session, position)
    await _unrank(session, UnrankedReason.ODDS)
    return Reply(OddsGiven(found, position, flags), look=True)


async def _unrank(session: Session, reason: UnrankedReason) -> None:
    if session.activity.unrank(reason):
        await session.flush()


@command(
    "pause",
    "stop the clock and hide the board",
    Paragraph("It unranks the game.", Offer("Resume", "resume", sentence="resume goes on.")),
)
async def pause(session: Session, typed: str) -> Reply:
    """Stop a solo game's clock, hide its board, and unrank it."""
    _require_solo(session, "paused").pause()
    await session.flush()
    return Reply(Paused(), look=True)


@command("resume", "go on after a pause")
def resume(session: Session, typed: str) -> Reply:
    """Continue a paused solo game."""
    run = _require_solo(session, "resumed").run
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
    """Take back the last line of moves in a solo game, and unrank it."""
    undone = _require_solo(session, "undone").undo()
    await session.flush()
    return Reply(undone, look=True)


@command("retry", "your last board again", "In a replay, it plays on from the step shown. It does not rank.")
async def retry(session: Session, typed: str) -> Reply:
    """Start the last board again, or play on from the step that a replay shows."""
    current = session.activity
    if isinstance(current, Replay):
        return await current.play_on()
    if isinstance(current, Solo) and current.run.game.layout:
        game = current.with_same_board()
    else:
        last = await session.hub.singleton(GameArchive).find_typed_or_last(session, solo_only=True)
        game = Solo.from_record(session, last.require_not_secret())
    return await await_reply(game.start_as_activity(RetryStarted()))


def _require_solo(session: Session, participle: str) -> Solo:
    """Return the player's solo game, or refuse with a sentence that ends in `participle`."""
    if not isinstance(session.activity, Solo):
        raise RefusedError(ErrorCode.NO_GAME, f"Only a classic game that you play alone can be {participle}.")
    return session.activity
