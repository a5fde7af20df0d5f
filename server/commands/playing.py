"""The commands that start a solo game."""

from ..games.daily import play_daily, read_day
from ..games.numbered import play_numbered
from ..games.solo import Solo
from ..games.table import GAMES
from ..play.events.rooms import LeftRoom
from ..play.language.grammar import normalise_input
from ..play.language.normalise import clean_board_code, strip_punctuation
from ..play.language.notation import read_board_code
from ..play.persistence.archive import GameArchive
from ..play.players import tokens
from ..play.replies import MOVED, Outcome, Reply, await_reply
from ..play.session import Session
from .arguments import read_solo_settings, split_board_number
from .command import command
from .help import LEVEL_TABLE


@command(
    "play",
    "a classic game; or play CODE, marks or dig",
    LEVEL_TABLE,
    "Logic alone can finish the board, unless you add random.",
    "play CODE or play ID plays a board again.",
    "Add number N for the same board as on any other server. It does not rank.",
    "play marks and play dig are two small exercises.",
    optional="[LEVEL] [random]",
)
def play(session: Session, typed: str) -> Outcome:
    """Start the solo game that `typed` names: a small game, a board code, a record's id or a level."""
    words = strip_punctuation(normalise_input(typed))
    if game := GAMES.get(words):
        if game.needs_line_mode:
            session.link.display.require_line_mode(words)
        left = session.switch_activity(game(session))
        return Reply(left, look=True) if isinstance(left, LeftRoom) else MOVED
    if code := clean_board_code(words):
        return Solo.from_layout(session, *read_board_code(code)).start_as_activity()
    if tokens.is_record_id(tokens.normalise_token(words)):
        return _play_record(session, words)
    words, number = split_board_number(words)
    settings = read_solo_settings(words)
    if number:
        return play_numbered(session, settings.level, number, no_guess=settings.no_guess)
    return Solo.with_new_board(session, settings.level, no_guess=settings.no_guess).start_as_activity()


async def _play_record(session: Session, record_id: str) -> Reply:
    found = await session.hub.singleton(GameArchive).find_typed_or_last(session, record_id)
    record = found.require_not_secret()
    return await await_reply(Solo.from_record(session, record).start_as_activity())


@command(
    "daily",
    "today's board, the same for everyone",
    "It changes at midnight UTC. Only your first try ranks.",
    "If you leave it, daily returns to it, with the clock running.",
    "daily yesterday, or a date such as 2026-12-24, plays that day's board, unranked.",
    optional="[DATE]",
)
async def daily(session: Session, typed: str) -> Reply:
    """Start today's daily, or return to it. With a day, play that day's board."""
    day = read_day(strip_punctuation(normalise_input(typed)), session.hub.clock.today(), "daily")
    return await play_daily(session, day)
