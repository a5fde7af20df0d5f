"""The commands that list results: the best times, and a player's own statistics and history."""

import re

from ..games.daily import daily_scores_event, daily_streak, read_day
from ..play.events.ratings import RatingsListed
from ..play.events.records import HistoryListed, ScoresListed, StatsListed
from ..play.hub import store_errors_as_refusals
from ..play.language.grammar import normalise_input
from ..play.language.normalise import strip_punctuation
from ..play.language.notation import PRESET_NAMES, PRESETS
from ..play.persistence import trends
from ..play.persistence.archive import HISTORY_PAGE, GameArchive
from ..play.persistence.data import LATEST_WINS, BestTimeRow
from ..play.persistence.rankings import DAILY, daily_ranking_name, stats_category
from ..play.persistence.rating_ledger import RatingLedger
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.session import Session
from .arguments import read_solo_settings
from .command import command

SCORES_SHOWN = 20
_PAGE = re.compile(r"(?:page )?0*([1-9][0-9]{0,8})")


@command(
    "scores",
    "each name's best time",
    "A win ranks if you have a name, and play a preset level alone and unaided.",
    "scores daily also takes yesterday, or a date such as 2026-12-24.",
    "scores rating lists the best ratings, which quick races change.",
    optional="[LEVEL|daily] [random]",
)
async def scores(session: Session, typed: str) -> Reply:
    """List the best times for a preset level or a day's daily board, or else the best ratings."""
    words = strip_punctuation(normalise_input(typed)).split()
    clock = session.hub.clock
    if words in (["rating"], ["ratings"]):
        with store_errors_as_refusals():
            best = await session.hub.store.best_ratings(SCORES_SHOWN)
        return Reply(RatingsListed(best, session.state.rating, session.hub.singleton(RatingLedger).is_frozen))
    if DAILY in words or words == ["yesterday"] or words == ["today"]:
        day = read_day(" ".join(word for word in words if word != DAILY), clock.today(), "scores daily")
        return Reply(daily_scores_event(clock, day, await _best_times(session, daily_ranking_name(day))))
    settings = read_solo_settings(typed)
    if settings.level not in PRESET_NAMES:
        raise RefusedError(ErrorCode.BAD_LEVEL, f"Only {', '.join(PRESETS)} and daily have scores.")
    ranking = stats_category(settings.level, settings.no_guess)
    return Reply(ScoresListed(ranking, await _best_times(session, ranking)))


@command(
    "stats",
    "your own record, and how it is moving",
    "The charts are of your latest games on preset levels.",
    f"The means are of your last {LATEST_WINS} wins on each level.",
    "A mistake is a dig that review calls needless or a blunder.",
    "The streak counts ranked daily wins.",
)
async def stats(session: Session, typed: str) -> Reply:
    """Show the player's totals, their daily streak, and trends in their times and mistakes."""
    archive = session.hub.singleton(GameArchive)
    name = session.player.name if session.player else None
    lifetime = await archive.lifetime_stats(session)
    latest = await archive.history(session, count=trends.GAMES_LOOKED_AT)
    streak = daily_streak(lifetime.daily_wins, session.hub.clock.today())
    return Reply(
        StatsListed(
            name,
            lifetime,
            streak,
            trends.winning_times(latest),
            await trends.mistake_counts(session, latest),
            trends.recent_win_averages(lifetime.latest_wins),
            session.state.rating,
        )
    )


@command(
    "history",
    "your games and races, newest first",
    "A name keeps the records of its bests and its last 1,000 games; a guest, 20.",
    optional="[PAGE]",
)
async def history(session: Session, typed: str) -> Reply:
    """List one page of the player's finished games, newest first."""
    if not (number := _PAGE.fullmatch(strip_punctuation(normalise_input(typed)) or "1")):
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Expected history, or a page of it such as history 2.")
    page = int(number[1])
    games = await session.hub.singleton(GameArchive).history(
        session, (page - 1) * HISTORY_PAGE, HISTORY_PAGE + 1
    )
    return Reply(HistoryListed(games[:HISTORY_PAGE], page, has_more=len(games) > HISTORY_PAGE))


async def _best_times(session: Session, ranking: str) -> list[BestTimeRow]:
    with store_errors_as_refusals():
        return await session.hub.store.best_times(ranking, SCORES_SHOWN, session.player)
