"""The daily: one board for everyone each UTC day, on which only a player's first try ranks.

The board is secret until its day ends. Leaving the game sets it aside with its clock running, and opening a
later day's board counts it as lost.

Lower layers hold only what they must store or guard: `daily_seen` and `daily_set_aside` in a `PlayerState`,
and the names of the daily lists and the test of secrecy in `play/persistence/rankings.py`.
"""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date, timedelta

from ..engine.classic import ClassicGame
from ..engine.level import INTERMEDIATE
from ..play import jobs
from ..play.events.base import Event
from ..play.events.games import DailyBegun, DailyResumed, DailySetAside, PastDailyBegun
from ..play.events.records import DailyWinStreak, ScoresListed
from ..play.hub import Hub, store_errors_as_refusals, unpredictable_random
from ..play.interfaces import Clock
from ..play.language.notation import format_board_code, read_board_code
from ..play.message import Offer
from ..play.persistence.data import BestTimeRow, UnrankedReason
from ..play.persistence.rankings import DAILY, daily_ranking_name, is_daily_still_secret
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Outcome, Reply, await_reply
from ..play.run import Run
from ..play.session import Session
from .result_recorder import SoloResultRecorder
from .solo import Solo
from .solo_keys import SoloKeyRules

_DAY_SECONDS = 24 * 60 * 60
_DAYS_AGO = {"": 0, "today": 0, "yesterday": 1}
_DATE = re.compile(r"([0-9]{4})[-/. ]([0-9]{1,2})[-/. ]([0-9]{1,2})")


class Daily(Solo):
    """A solo game on a day's shared board, which leaving sets aside instead of losing."""

    __slots__ = ()
    key_rules = SoloKeyRules(
        leave_question="Set the daily aside? Its clock runs on.",
        advice_question="Advice spends today's only ranked try. Take it?",
        has_one_try=True,
    )

    def __init__(self, session: Session, recorder: SoloResultRecorder) -> None:
        assert recorder.day
        recorder.ranking = daily_ranking_name(recorder.day)
        super().__init__(session, recorder, recorder.ranking)

    @property
    def is_secret(self) -> bool:
        return is_daily_still_secret(self.recorder.day, self._session.hub.clock.today())

    def give_up(self) -> Event | None:
        if self.run.is_over:
            return None
        self._session.state = self._session.state._replace(daily_set_aside=self.snapshot())
        return DailySetAside() if self.is_secret else None

    def _require_public(self) -> None:
        if self.is_secret:
            raise RefusedError(
                ErrorCode.SECRET, "Not on today's daily: its board is secret until midnight UTC."
            )


class DailyBoardProvider:
    """The source of today's board, which is made on first need and then kept in the store."""

    def __init__(self, hub: Hub) -> None:
        self._store = hub.store
        self._latest: dict[str, str] = {}  # The latest day, and the code to offer the store for it.

    async def board_code_for_day(self, asker: Session, day: str) -> str:
        """Return the board code for `day`.

        The store is asked every time. It may hold another board, and one day must not have two. A backup
        that has just been restored may hold none, and then gets the one that is being played.
        """
        if day not in self._latest:
            candidate = await jobs.no_guess_layout(asker, INTERMEDIATE, unpredictable_random())
            self._latest = {day: format_board_code(candidate)}
        with store_errors_as_refusals():
            code = await self._store.get_or_set_daily_code(day, self._latest[day])
        self._latest[day] = code
        return code


async def play_daily(session: Session, day: str) -> Reply:
    """Start a day's board, or return to the player's unfinished try at it. Only today's can rank."""
    if day == session.hub.clock.today():
        return await _play_today(session, day)
    return await _play_past_day(session, day)


async def _play_today(session: Session, today: str) -> Reply:
    if _is_playing(session, today):
        return Reply(DailyResumed(), look=True)
    if _has_set_aside(session, today):
        outcome = _take_set_aside(session).start_as_activity(DailyResumed())
    else:
        code = await session.hub.singleton(DailyBoardProvider).board_code_for_day(session, today)
        outcome = _begin_try(session, today, code)
    await session.flush()  # Otherwise a crash would give the name a second first try.
    return await await_reply(outcome)


async def _play_past_day(session: Session, day: str) -> Reply:
    with store_errors_as_refusals():
        code = await session.hub.store.past_daily_code(day)
    if not code:
        today = Offer("Today's board", "daily", "for today's")
        raise RefusedError(ErrorCode.NO_RECORD, f"Nobody asked for a daily on {day}, so it had none.", today)
    outcome: Outcome
    if _is_playing(session, day):
        outcome = Reply(PastDailyBegun(day, resumed=True), look=True)
    elif _has_set_aside(session, day):
        outcome = _take_set_aside(session).start_as_activity(PastDailyBegun(day, resumed=True))
    else:
        # This is no `Daily`, because leaving it must not displace a try at today's that is set aside.
        run = Run(session.hub.clock, ClassicGame.with_first_cell_open(*read_board_code(code)))
        recorder = SoloResultRecorder(session, run, DAILY, no_guess=True, unranked=UnrankedReason.PAST_DAILY)
        outcome = Solo(session, recorder, daily_ranking_name(day)).start_as_activity(
            PastDailyBegun(day, resumed=False)
        )
    if session.activity.unrank(UnrankedReason.PAST_DAILY):
        await session.flush()
    return await await_reply(outcome)


def _begin_try(session: Session, day: str, code: str) -> Outcome:
    first_try = session.state.daily_seen < day
    if first_try:
        session.state = session.state._replace(daily_seen=day)
    run = Run(session.hub.clock, ClassicGame.with_first_cell_open(*read_board_code(code)))
    unranked = None if first_try else UnrankedReason.NOT_FIRST_TRY
    game = Daily(session, SoloResultRecorder(session, run, DAILY, no_guess=True, day=day, unranked=unranked))
    outcome = game.start_as_activity(DailyBegun(first_try, named=session.player is not None))
    if session.state.daily_set_aside:  # An earlier day's unfinished game is lost.
        _take_set_aside(session).run.resign()
    return outcome


def _is_playing(session: Session, day: str) -> bool:
    game = session.activity
    return isinstance(game, Daily) and game.recorder.day == day and not game.run.is_over


def _has_set_aside(session: Session, day: str) -> bool:
    snapshot = session.state.daily_set_aside
    return snapshot is not None and snapshot.day == day


def _take_set_aside(session: Session) -> Daily:
    snapshot = session.state.daily_set_aside
    assert snapshot
    session.state = session.state._replace(daily_set_aside=None)
    return Daily.restore(session, snapshot)


def daily_streak(days_won: Collection[str], today: str) -> DailyWinStreak:
    """Return the current and the longest run of consecutive days with a ranked daily win.

    Today's board may still be won, so a streak lasts until a whole day has been missed.
    """
    length_ending_on: dict[int, int] = {}
    for day in sorted(date.fromisoformat(won).toordinal() for won in days_won):
        length_ending_on[day] = length_ending_on.get(day - 1, 0) + 1
    now = date.fromisoformat(today).toordinal()
    current = length_ending_on.get(now) or length_ending_on.get(now - 1, 0)
    return DailyWinStreak(current, max(length_ending_on.values(), default=0))


def daily_scores_event(clock: Clock, day: str, scores: Sequence[BestTimeRow]) -> ScoresListed:
    """Return the event that lists a day's best times. The list closes as its board stops being secret."""
    secret = is_daily_still_secret(day, clock.today())
    until_midnight = _DAY_SECONDS - clock.wall_time() % _DAY_SECONDS
    return ScoresListed(
        daily_ranking_name(day), scores, closed=not secret, secret=secret, next_board_seconds=until_midnight
    )


def read_day(text: str, today: str, command: str) -> str:
    """Return the ISO date that a player means by "yesterday" or a typed date, and refuse a future one."""
    if text in _DAYS_AGO:
        return str(date.fromisoformat(today) - timedelta(_DAYS_AGO[text]))
    if match := _DATE.fullmatch(text):
        with suppress(ValueError):
            day = str(date(*map(int, match.groups())))
            if day > today:
                raise RefusedError(
                    ErrorCode.BAD_ARGUMENT, f"That day has not come yet: in UTC it is {today}."
                )
            return day
    text = f"Expected {command} on its own, or with yesterday or a date such as {today}."
    raise RefusedError(ErrorCode.BAD_ARGUMENT, text)
