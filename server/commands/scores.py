"""Best times, and a player's own record."""

from ..play.events.players import ScoresListed, StatsListed
from ..play.grammar import tidy
from ..play.hub import reading_the_store
from ..play.notation import PRESET_NAMES, PRESETS
from ..play.rankings import category_of, daily_ranking
from ..play.refusals import Cause, RefusedError
from ..play.replies import Outcome, Reply
from ..play.session import Session
from .arguments import read_settings
from .command import command

SCORES_SHOWN = 20


@command(
    "scores [LEVEL|daily] [random]",
    "each name's best time",
    "A win ranks if you have a name, and play a preset level alone and unaided.",
)
def scores(session: Session, typed: str) -> Outcome:
    if tidy(typed) == "daily":
        return _scores(session, daily_ranking(session.hub.clock.today()))
    if "daily" in tidy(typed).split():
        raise RefusedError(
            Cause.BAD_ARGUMENT, "Expected scores daily on its own: the daily board has one list."
        )
    settings = read_settings(typed, "random")
    if settings.level not in PRESET_NAMES:
        raise RefusedError(Cause.BAD_LEVEL, f"Only {', '.join(PRESETS)} and daily have scores.")
    return _scores(session, category_of(settings.level, settings.no_guess))


@command("stats", "your own record")
async def stats(session: Session, typed: str) -> Reply:
    if not session.player:
        return Reply(StatsListed(None, session.guest_book.tallies if session.guest_book else {}))
    with reading_the_store():
        return Reply(
            StatsListed(session.player.name, (await session.hub.store.career(session.player)).tallies)
        )


async def _scores(session: Session, ranking: str) -> Reply:
    with reading_the_store():
        return Reply(
            ScoresListed(ranking, await session.hub.store.scores(ranking, SCORES_SHOWN, session.player))
        )
