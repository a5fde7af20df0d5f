"""Starting a game alone."""

from ..engine.classic import ClassicGame
from ..engine.level import INTERMEDIATE
from ..games.scorecard import Scorecard
from ..games.solo import Solo
from ..games.table import GAMES
from ..play import jobs
from ..play.events.games import DailyBegun, DailyResumed
from ..play.events.rooms import LeftRoom
from ..play.hub import Hub, refusing_store_errors, unpredictable_random
from ..play.language.grammar import normalise_input
from ..play.language.normalise import find_board_code, strip_punctuation
from ..play.language.notation import board_code, read_board_code
from ..play.persistence.archive import Archive
from ..play.persistence.rankings import DAILY
from ..play.players import tokens
from ..play.replies import MOVED, Outcome, Reply, await_reply
from ..play.run import Run
from ..play.session import Session
from .arguments import read_settings
from .command import command
from .help import LEVEL_TABLE


@command(
    "play",
    "a classic game; or play CODE, marks or dig",
    LEVEL_TABLE,
    "Logic alone can finish the board, unless you add random.",
    "play CODE or play ID plays a board again.",
    "play marks and play dig are two small exercises.",
    optional="[LEVEL] [random]",
)
def play(session: Session, typed: str) -> Outcome:
    words = strip_punctuation(normalise_input(typed))
    if game := GAMES.get(words):
        if game.needs_line_mode:
            session.link.display.require_line_mode(words)
        left = session.begin(game(session))
        return Reply(left, look=True) if isinstance(left, LeftRoom) else MOVED
    if code := find_board_code(words):
        return Solo.from_code(session, *read_board_code(code)).begin()
    if tokens.is_record_id(tokens.normalise_token(words)):
        return _play_record(session, words)
    settings = read_settings(words)
    return Solo.fresh(session, settings.level, settings.no_guess).begin()


async def _play_record(session: Session, record_id: str) -> Reply:
    record = (await session.hub.shared(Archive).find(session, record_id)).public()
    return await await_reply(Solo.from_record(session, record).begin())


@command(
    "daily",
    "today's board, the same for everyone",
    "It changes at midnight UTC. Only your first try ranks.",
    "If you leave it, daily returns to it, with the clock running.",
)
async def daily(session: Session, typed: str) -> Reply:
    hub, day, current = session.hub, session.hub.clock.today(), session.activity
    if isinstance(current, Solo) and current.card.day == day and not current.run.over:
        return Reply(DailyResumed(), look=True)
    if session.set_aside and session.set_aside.day == day:
        outcome = _take_out(session).begin(DailyResumed())
    else:
        game = ClassicGame.opened_at_first(*read_board_code(await hub.shared(DailyBoard).code(session, day)))
        first_try, session.daily_seen = session.daily_seen < day, max(day, session.daily_seen)
        unranked = None if first_try else "it was not your first try at this board"
        solo = Solo(session, Scorecard(session, Run(hub.clock, game), True, DAILY, day, unranked))
        outcome = solo.begin(DailyBegun(first_try, named=session.player is not None))
        if session.set_aside:  # an earlier day's
            _take_out(session).run.resign()
    await session.saved()  # or a crash would give the name a second first try
    return await await_reply(outcome)


def _take_out(session: Session) -> Solo:
    saved, session.set_aside = session.set_aside, None
    assert saved
    return Solo.restore(session, saved)


class DailyBoard:
    """Today's board, which is made on first need and then kept in the store."""

    def __init__(self, hub: Hub) -> None:
        self._store = hub.store
        self._latest: dict[str, str] = {}  # the latest day, and the code to offer the store for it

    async def code(self, asker: Session, day: str) -> str:
        """The store is asked every time, so a restored backup gets the board that is being played."""
        if day not in self._latest:
            candidate = await jobs.no_guess_layout(asker, INTERMEDIATE, unpredictable_random())
            self._latest = {day: board_code(candidate)}
        with refusing_store_errors():  # the disk may hold another board, and one day must not have two
            code = self._latest[day] = await self._store.daily(day, self._latest[day])
        return code
