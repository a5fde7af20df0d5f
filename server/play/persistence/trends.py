"""How a player is getting on, from their latest games."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date

from ..events.records import Streak
from ..hub import refusing_store_errors
from ..jobs import find_review
from ..language.notation import PRESETS_BY_SIZE
from ..refusals import RefusedError
from ..session import Session
from .archive import Archive
from .data import Result
from .rankings import FROM_CODE

GAMES_LOOKED_AT = 200
CHARTED_GAMES = 20
CHARTED_CATEGORIES = 3


def streak(wins: Collection[str], today: str) -> Streak:
    """Today's board may still be won, so a streak lives on until a whole day has been missed."""
    lengths: dict[int, int] = {}  # of the streak that ends on each day
    for day in sorted(date.fromisoformat(win).toordinal() for win in wins):
        lengths[day] = lengths.get(day - 1, 0) + 1
    now = date.fromisoformat(today).toordinal()
    return Streak(lengths.get(now) or lengths.get(now - 1, 0), max(lengths.values(), default=0))


def times(latest: Sequence[Result]) -> dict[str, list[float]]:
    """Of the categories won most lately. `latest` is newest first, and each list oldest first."""
    won: dict[str, list[float]] = {}
    for result in _comparable(latest):
        if result.won and result.is_solo:
            won.setdefault(result.category, []).append(result.seconds)
    charted = [(category, seconds[:CHARTED_GAMES][::-1]) for category, seconds in won.items() if seconds[1:]]
    return dict(charted[:CHARTED_CATEGORIES])


async def mistakes(session: Session, latest: Sequence[Result]) -> list[int]:
    """Oldest first. A game is reviewed when it is first charted, so that playing pays nothing for this."""
    counts = []
    with suppress(RefusedError):  # a busy server draws a shorter chart
        for result in [result for result in _comparable(latest) if result.id][:CHARTED_GAMES]:
            counts.append(await _count(session, result) if result.mistakes is None else result.mistakes)
    return [count for count in reversed(counts) if count is not None]


def _comparable(results: Sequence[Result]) -> list[Result]:
    return [result for result in results if result.level in PRESETS_BY_SIZE and result.category != FROM_CODE]


async def _count(session: Session, result: Result) -> int | None:
    hub = session.hub
    with refusing_store_errors():
        record = await hub.shared(Archive).load(result.id or "")
    if not record:
        return None
    review = await find_review(session, record)
    count = sum(judgement.is_mistake for judgement in review.judgements.values())
    if session.player:
        hub.store.save_mistakes(session.player, record.id, count)
    elif session.guest_history:
        session.guest_history.amend(lambda kept: kept.id == record.id, mistakes=count)
    return count
