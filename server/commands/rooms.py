"""Opening, entering, running and leaving rooms."""

from ..play import thinking, tokens
from ..play.events.games import LeftGame
from ..play.events.rooms import AlreadyHere, Entered, Kicked, RoomOpened
from ..play.grammar import tidy
from ..play.rate_limits import RateLimits
from ..play.refusals import Cause, RefusedError
from ..play.replies import Outcome, Reply
from ..play.scene import Phase
from ..play.session import Session
from ..play.text import harmless, quoted
from ..rooms.coop import Coop
from ..rooms.directory import Directory
from ..rooms.race import Race
from ..rooms.round import Round
from ..rooms.seat import Seat
from .arguments import read_settings
from .command import command
from .pages import LEVELS

LONGEST_MESSAGE = 200


@command(
    "race [LEVEL] [lives N]",
    "open a room and race on one layout",
    f"Friends join with the room's code, and you type start. One life by default.\n{LEVELS}",
)
def race(session: Session, typed: str) -> Outcome:
    return _open(session, Race, typed)


@command(
    "coop [LEVEL] [lives N]",
    "open a room and share one board",
    f"Friends can join at any time. Three shared lives by default.\n{LEVELS}",
)
def coop(session: Session, typed: str) -> Outcome:
    return _open(session, Coop, typed)


@command("join CODE", "take a seat in a room")
def join(session: Session, typed: str) -> Reply:
    return _enter(session, tidy(typed), seated=True)


@command("watch CODE", "look on in a room")
def watch(session: Session, typed: str) -> Reply:
    return _enter(session, tidy(typed), seated=False)


@command("start", "as host, begin a round")
async def start(session: Session, typed: str) -> Reply:
    seat = _hosts_seat(session, "start a round")
    room, layout = seat.room, None
    if room.round.phase is Phase.COUNTDOWN:
        raise RefusedError(Cause.WRONG_PHASE, "The countdown is already running.")
    if room.round.phase is not Phase.WAITING:
        layout = await thinking.no_guess_layout(session, room.round.level, session.board_random())
    return Reply(room.start(seat.member, layout), look=room.round.board(seat.member) is not None)


@command("say TEXT", "talk to the room")
def say(session: Session, typed: str) -> Reply:
    seat, words = _seat(session), harmless(typed).strip()
    if not words:
        raise RefusedError(Cause.BAD_ARGUMENT, "Say what? Try say good luck.")
    if len(words) > LONGEST_MESSAGE:
        raise RefusedError(
            Cause.BAD_ARGUMENT, f"That is too long to say: the most is {LONGEST_MESSAGE} characters."
        )
    session.hub.shared(RateLimits).chat.spend(session.identities())
    return Reply(seat.room.feed.say(seat.member, words))


@command("kick NAME", "as host, remove someone for good")
def kick(session: Session, name: str) -> Reply:
    seat = _hosts_seat(session, "kick")
    member = seat.room.roster.find(name)
    if not member:
        raise RefusedError(Cause.NO_PLAYER, f"Nobody here is called {quoted(name)}. Type look to see who is.")
    if member is seat.member:
        raise RefusedError(Cause.BAD_ARGUMENT, "You cannot kick yourself. Type leave instead.")
    seat.room.kick(member)
    return Reply(Kicked(member.name))


@command("leave", "go to the lobby")
def leave(session: Session, typed: str) -> Reply:
    if session.in_lobby:
        raise RefusedError(Cause.NO_GAME, "You are in the lobby already. To disconnect, type quit.")
    return Reply(session.begin() or LeftGame(), look=True)


async def _open(session: Session, kind: type[Round], typed: str) -> Reply:
    settings = read_settings(typed, "lives")
    layout = await thinking.no_guess_layout(session, settings.level, session.board_random())
    room = session.hub.shared(Directory).open(
        kind, settings.level, settings.lives or kind.default_lives, layout
    )
    seat = Seat(room, session, seated=True)
    if not kind.waits_for_start:
        room.start(seat.member)
    session.begin(seat)
    return Reply(RoomOpened(seat.invitation), session.offer_ticket(), session.instructions(), look=True)


def _enter(session: Session, code: str, seated: bool) -> Reply:
    hub, current, address = session.hub, session.activity, session.link.address
    wrong_codes = hub.shared(RateLimits).wrong_codes
    wrong_codes.spend(address)
    room = hub.shared(Directory).by_code.get(tokens.canonical(code))
    if not room:
        raise RefusedError(
            Cause.NO_ROOM, f"There is no room {quoted(code.upper())}. Check the code with its host."
        )
    wrong_codes.refund(address)
    if isinstance(current, Seat) and current.room is room and current.member.seated == seated:
        return Reply(AlreadyHere(), look=True)
    seat = Seat(room, session, seated)
    session.begin(seat)  # only now, so that moving between a seat and the gallery cannot empty the room
    entered = Entered(room.code, seat.member.name, seated)
    return Reply(entered, *((session.offer_ticket(), session.instructions()) if seated else ()), look=True)


def _seat(session: Session) -> Seat:
    if not isinstance(session.activity, Seat):
        raise RefusedError(
            Cause.NOT_IN_ROOM, "You are not in a room. Open one with race or coop, or join one."
        )
    return session.activity


def _hosts_seat(session: Session, deed: str) -> Seat:
    seat = _seat(session)
    if seat.member is not seat.room.roster.host:
        raise RefusedError(Cause.NOT_HOST, f"Only the host can {deed}.")
    return seat
