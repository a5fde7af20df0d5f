"""`scores` and `stats`."""

from ...engine.level import Level
from ..notation import PRESET_NAMES, PRESETS
from ..ports import UNREADABLE, StoreError
from ..records import Tally
from ..replies import RefusedError, Reply
from ..session import Session
from ..solo import category_of, daily_ranking

SCORES_SHOWN = 20


async def level_scores(session: Session, level: Level, no_guess: bool) -> Reply:
    if level not in PRESET_NAMES:
        raise RefusedError(f"Only {', '.join(PRESETS)} and daily have scores.")
    return await _scores(session, category_of(level, no_guess))


async def daily_scores(session: Session) -> Reply:
    return await _scores(session, daily_ranking(session.hub.clock.today()))


async def stats(session: Session) -> Reply:
    try:
        tallies = await session.hub.store.tallies(session.player) if session.player else session.guest_tallies
    except StoreError:
        raise RefusedError(UNREADABLE) from None
    total = Tally.total(tallies.values())
    who = session.player.name if session.player else "On this connection, as a guest"
    lines = [f"{who}: played {total.played}, won {total.won}."]
    for category, tally in sorted(tallies.items()):
        best = "" if tally.best is None else f", best ranked time {tally.best:.2f} s"
        lines.append(f"  {category:20} played {tally.played}, won {tally.won}{best}")
    return Reply("\n".join(lines), tallies=tallies)


async def _scores(session: Session, ranking: str) -> Reply:
    try:
        scores = await session.hub.store.scores(ranking, SCORES_SHOWN, session.player)
    except StoreError:
        raise RefusedError(UNREADABLE) from None
    lines = [f"Best times, {ranking}:" if scores else f"No times yet for {ranking}. Take a name, and win!"]
    for score in scores:
        lines.append(f"{score.place:3}. {score.seconds:8.2f} s  3BV {score.bbbv:<3}  {score.name}")
    return Reply("\n".join(lines), scores=scores)
