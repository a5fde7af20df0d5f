"""Starting and playing a classic game."""

from collections.abc import Sequence
from contextlib import suppress

from ...engine.classic import Blast, ClassicGame, Layout, Move
from ...engine.grid import Cell
from ...engine.level import INTERMEDIATE, Level
from .. import advice_text, narration, thinking
from ..hub import Hub, unpredictable_random
from ..notation import board_code, read_code
from ..ports import UNREADABLE, StoreError
from ..replies import Outcome, RefusedError, Reply
from ..room import Member
from ..session import Session
from ..solo import FROM_CODE, SoloGame, category_of
from ..timed import TimedGame

NOT_SAVED = "Your result was not saved: the server cannot write to its disk. It will keep trying."


def play(session: Session, level: Level, no_guess: bool) -> Reply:
    timed = TimedGame(session.hub.clock, ClassicGame(level))
    return _begin(session, SoloGame(timed, no_guess, category_of(level, no_guess)))


def play_code(session: Session, level: Level, layout: Layout) -> Outcome:
    timed = TimedGame(session.hub.clock, ClassicGame.opened_at_first(level, layout))
    solo = SoloGame(timed, no_guess=False, category=FROM_CODE, unranked="it was played from a code")
    reply = _begin(session, solo)
    return _end(session, solo, "") if timed.over else reply


async def daily(session: Session) -> Reply:
    hub, day, current = session.hub, session.hub.clock.today(), session.activity
    if isinstance(current, SoloGame) and current.day == day and not current.timed.over:
        return Reply("Back to today's board.", look=True)
    game = ClassicGame.opened_at_first(*read_code(await _daily_code(hub, day)))
    solo = SoloGame(TimedGame(hub.clock, game), no_guess=True, category="daily", day=day)
    text = "Today's board, the same for everyone. Only your first try ranks."
    if session.daily_seen >= day:
        solo.unrank("it was not your first try at this board")
        text = "Today's board again, for practice: only your first try ranks."
    elif not session.player:
        text += "\nFor this one to rank, type name NAME before you finish."
    session.daily_seen = day
    reply = _begin(session, solo, text)
    await session.saved()  # or a crash would give the name a second first try
    return reply


async def automate(session: Session) -> Reply:
    """From here on the connection is a program's, so none of its games ranks."""
    session.automated = True
    session.leave_original()
    unrank_if_assisted(session)
    await session.saved()
    return Reply("JSON mode: one object for each line.", look=True)


def unrank_if_assisted(session: Session) -> None:
    if isinstance(session.activity, SoloGame):
        if session.hub.seed is not None:
            session.activity.unrank("this server's boards follow a seed")
        if session.automated:
            session.activity.unrank("you used json")


def with_instructions(session: Session, text: str) -> str:
    """The first game of a connection says how to move."""
    if session.knows_moves:
        return text
    session.knows_moves = True
    return f"{text}\n{narration.HOW_TO_MOVE}".lstrip()


def move(session: Session, moves: Sequence[Move]) -> Outcome:
    activity = session.activity
    if isinstance(activity, Member):
        if not activity.seated:
            raise RefusedError(f"You are watching. To play, type join {activity.room.code}.")
        return activity.room.move(activity, moves)
    solo = unfinished_game(session)
    game = solo.timed.game
    if not game.layout and (first := game.first_dig(moves)) is not None:
        return _lay_mines_and_play(session, solo, first, moves)
    return _play(session, solo, moves)


def unfinished_game(session: Session) -> SoloGame:
    solo = session.activity
    if not isinstance(solo, SoloGame):
        raise RefusedError("That needs a classic game. Type play to start one.")
    if solo.timed.over:
        raise RefusedError(f"This game is over. For another, type {solo.another}.")
    return solo


def _begin(session: Session, solo: SoloGame, text: str = "") -> Reply:
    session.begin(solo)
    unrank_if_assisted(session)
    session.save()
    return Reply(with_instructions(session, text), look=True)


async def _daily_code(hub: Hub, day: str) -> str:
    """The store is asked every time, so a restored backup gets the board that is being played."""
    if day not in hub.daily:
        candidate = await thinking.no_guess_layout(hub, INTERMEDIATE, unpredictable_random())
        hub.daily = {day: board_code(candidate)}
    try:
        code = hub.daily[day] = await hub.store.daily(day, hub.daily[day])
    except StoreError:  # the disk may hold another board, and one day must not have two
        raise RefusedError(UNREADABLE) from None
    return code


async def _lay_mines_and_play(session: Session, solo: SoloGame, first: Cell, moves: Sequence[Move]) -> Reply:
    game, random = solo.timed.game, session.board_random()
    if solo.no_guess:
        game.layout = await thinking.no_guess_layout(session.hub, game.level, random, first)
    else:
        game.layout = thinking.random_layout(game.level, first, random)
    outcome = _play(session, solo, moves)
    return outcome if isinstance(outcome, Reply) else await outcome


def _play(session: Session, solo: SoloGame, moves: Sequence[Move]) -> Outcome:
    turn = solo.timed.play(moves)
    solo.turns += bool(turn.moves)
    text = narration.turn_text(solo.timed.game, moves, turn)
    if solo.timed.over:
        return _end(session, solo, text, turn.blast)
    session.save()
    return Reply(text, look=True)


def _end(session: Session, solo: SoloGame, text: str, blast: Blast | None = None) -> Outcome:
    # Recorded here, not in the coroutine, which never runs if the player hangs up first.
    session.record(solo)
    session.save()
    return _sum_up(session, solo, text, blast)


async def _sum_up(session: Session, solo: SoloGame, text: str, blast: Blast | None) -> Reply:
    hub, timed = session.hub, solo.timed
    if blast:
        missed = None
        with suppress(RefusedError):
            missed = await thinking.find_hint(hub, blast.before)
        text = f"{text} You lost.\n{advice_text.verdict(blast.before.grid, missed)}"
    elif solo.unranked:
        text = f"You won! Unranked: {solo.unranked}."
    else:
        text = f"You won! It ranks: see scores {solo.category}."
    lines = [text, narration.figures(timed)]
    if not await session.saved():
        lines.append(NOT_SAVED)
    if timed.game.layout and not solo.is_secret(hub.clock.today()):
        lines.append(narration.code_text(board_code(timed.game.layout)))
    return Reply("\n".join(lines), look=True)
