"""The series that `stats` charts, taken from a player's latest games."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

from ..events.records import RecentWinAverages
from ..hub import store_errors_as_refusals
from ..jobs import compute_review_in_worker
from ..language.notation import PRESETS_BY_SIZE
from ..refusals import RefusedError
from ..session import Session
from .archive import GameArchive
from .data import Result
from .rankings import FROM_CODE, NUMBERED

GAMES_LOOKED_AT = 200
CHARTED_GAMES = 20
CHARTED_CATEGORIES = 3


def winning_times(latest: Sequence[Result]) -> dict[str, list[float]]:
    """Return the times of wins, oldest first, in the categories won most lately. `latest` is newest first."""
    won: dict[str, list[float]] = {}
    for result in _comparable(latest):
        if result.won and result.is_solo:
            won.setdefault(result.category, []).append(result.seconds)
    charted = [
        (category, seconds[:CHARTED_GAMES][::-1]) for category, seconds in won.items() if len(seconds) > 1
    ]
    return dict(charted[:CHARTED_CATEGORIES])


def recent_win_averages(wins: Sequence[Result]) -> dict[str, RecentWinAverages]:
    """Return the means of some wins, for each category that has only one level."""
    by_category: dict[str, list[Result]] = {}
    for win in _comparable(wins):
        by_category.setdefault(win.category, []).append(win)
    return {category: _mean_win(games) for category, games in sorted(by_category.items())}


def _mean_win(wins: Sequence[Result]) -> RecentWinAverages:
    paces = [win.bbbv / win.seconds for win in wins if win.seconds]
    efficiencies = [win.bbbv / win.moves for win in wins if win.moves]
    return RecentWinAverages(
        len(wins),
        fmean(win.seconds for win in wins),
        fmean(paces) if paces else None,
        fmean(efficiencies) if efficiencies else None,
    )


async def mistake_counts(session: Session, latest: Sequence[Result]) -> list[int]:
    """Return the number of mistakes in each of the latest games, oldest first.

    A game is reviewed when it is first charted, so that playing pays nothing for this.
    """
    counts = []
    with suppress(RefusedError):  # A busy server draws a shorter chart.
        for result in [result for result in _comparable(latest) if result.id][:CHARTED_GAMES]:
            counts.append(
                await _count_mistakes(session, result) if result.mistakes is None else result.mistakes
            )
    return [count for count in reversed(counts) if count is not None]


def _comparable(results: Sequence[Result]) -> list[Result]:
    return [
        result
        for result in results
        if result.level in PRESETS_BY_SIZE and result.category not in (FROM_CODE, NUMBERED)
    ]


async def _count_mistakes(session: Session, result: Result) -> int | None:
    hub = session.hub
    with store_errors_as_refusals():
        record = await hub.singleton(GameArchive).load_even_if_secret(result.id or "")
    if not record:
        return None
    review = await compute_review_in_worker(session, record)
    count = sum(judgement.is_mistake for judgement in review.judgements.values())
    if session.player:
        hub.store.save_mistake_count(session.player, record.id, count)
    elif session.state.history:
        session.state.history.update_latest_matching(lambda kept: kept.id == record.id, mistakes=count)
    return count
