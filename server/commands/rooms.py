"""Opening, finding, entering and leaving rooms."""

from ..engine.level import BEGINNER
from ..play import jobs
from ..play.events.base import Event
from ..play.events.games import LeftGame
from ..play.events.rooms import AlreadyHere, Entered, RoomListing, RoomOpened, RoomsListed
from ..play.language.notation import PRESET_NAMES, PRESETS
from ..play.language.text import listed, quoted
from ..play.players import tokens
from ..play.players.rate_limits import RateLimits
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Outcome, Reply
from ..play.scene import Phase
from ..play.session import Session
from ..rooms.coop import Coop
from ..rooms.directory import RoomDirectory
from ..rooms.member import Member
from ..rooms.quick import quick_room
from ..rooms.race import Race
from ..rooms.room import Room
from ..rooms.round import RoomOptions, Round
from ..rooms.seat import Seat
from .arguments import read_options
from .command import command
from .help import LEVELS

MOST_ROOMS_LISTED = 100

_RACE_OPTIONS = """\
Friends join with the room's code, and you type start. Options, in any order:
  lives N         one by default
  rounds N        a match of up to 50 rounds, with a podium at the end
  limit SECONDS   a round ends after this long
  show            watchers, and racers who have finished, see every board
  public          anyone can find the room with rooms"""


@command(
    "quick [LEVEL]",
    "race whoever is here, at once",
    "A public race that runs by itself. Computers make up the numbers.\n"
    f"The levels are {listed(list(PRESETS))}.",
)
def quick(session: Session, typed: str) -> Reply:
    level, current = read_options(typed, RoomOptions(BEGINNER, 1), (), "quick").level, session.activity
    if level not in PRESET_NAMES:
        text = f"A quick race is {', '.join(PRESETS)}. For another size, open a room with race."
        raise RefusedError(ErrorCode.BAD_LEVEL, text)
    stays = isinstance(current, Seat) and current.room.runs_itself and current.room.options.level == level
    return _enter(session, seat_of(session).room if stays else quick_room(session, level), seated=True)


@command("race [LEVEL] [OPTIONS]", "open a room and race on one layout", f"{_RACE_OPTIONS}\n{LEVELS}")
def race(session: Session, typed: str) -> Outcome:
    return _open(session, Race, typed, "lives", "rounds", "limit", "show", "public")


@command(
    "coop [LEVEL] [lives N] [public]",
    "open a room and share one board",
    f"Friends can join at any time. Three shared lives by default.\n{LEVELS}",
)
def coop(session: Session, typed: str) -> Outcome:
    return _open(session, Coop, typed, "lives", "public")


@command("rooms", "the public rooms, and how many are online")
def rooms(session: Session, typed: str) -> Reply:
    listings = tuple(
        RoomListing(
            room.code,
            room.round.kind,
            room.options.level,
            room.round.phase,
            len(room.roster.seats),
            room.runs_itself,
        )
        for room in session.hub.shared(RoomDirectory).public()[:MOST_ROOMS_LISTED]
    )
    return Reply(RoomsListed(listings, session.hub.online))


@command("join [CODE]", "take a seat in a room", "With no code, in the room that you are watching.")
def join(session: Session, typed: str) -> Reply:
    return _enter(session, _find(session, typed, "join"), seated=True)


@command("watch [CODE]", "look on in a room", "With no code, give up your seat here. A host stays host.")
def watch(session: Session, typed: str) -> Reply:
    return _enter(session, _find(session, typed, "watch"), seated=False)


@command("leave", "go to the lobby")
def leave(session: Session, typed: str) -> Reply:
    if session.in_lobby:
        raise RefusedError(ErrorCode.NO_GAME, "You are in the lobby already. To disconnect, type quit.")
    return Reply(session.begin() or LeftGame(), look=True)


def seat_of(session: Session) -> Seat:
    if not isinstance(session.activity, Seat):
        text = "You are not in a room. Try quick, open one with race or coop, or join one."
        raise RefusedError(ErrorCode.NOT_IN_ROOM, text)
    return session.activity


def a_person(member: Member, otherwise: str) -> Member:
    if member.computer:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"{member.name} is a computer, and {otherwise}.")
    return member


def sit(session: Session, room: Room, seated: bool = True) -> tuple[Seat, Event | None]:
    """Also returns what to say of whatever they have left."""
    seat = Seat(room, room.admit(session, seated), session)
    return seat, session.begin(seat)


def advice_for(session: Session, seat: Seat) -> tuple[Event | None, ...]:
    """How to come back, and how to move unless they must sit this round out."""
    current = seat.room.round
    sits_out = current.phase is Phase.PLAYING and not current.is_playing(seat.member)
    return session.offer_ticket(), None if sits_out else session.instructions()


async def _open(session: Session, kind: type[Round], typed: str, *offered: str) -> Reply:
    options = read_options(typed, RoomOptions(BEGINNER, kind.default_lives), offered, kind.kind)
    layout = await jobs.no_guess_layout(session, options.level, session.board_random())
    seat, left = sit(session, session.hub.shared(RoomDirectory).open(Room, kind, options, layout))
    if not kind.waits_for_start:
        seat.room.start(seat.member, options, layout)
    return Reply(left, RoomOpened(seat.invitation), *advice_for(session, seat), look=True)


def _find(session: Session, typed: str, command: str) -> Room:
    if not typed:
        if isinstance(session.activity, Seat):
            return session.activity.room
        raise RefusedError(
            ErrorCode.BAD_ARGUMENT, f"Expected {command} CODE. For the public rooms, type rooms."
        )
    wrong_codes, address = session.hub.shared(RateLimits).wrong_codes, session.link.address
    wrong_codes.spend(address)
    if not (room := session.hub.shared(RoomDirectory).by_code.get(tokens.canonical(typed))):
        text = f"There is no room {quoted(typed.upper())}. Check the code with its host."
        raise RefusedError(ErrorCode.NO_ROOM, text)
    wrong_codes.refund(address)
    return room


def _enter(session: Session, room: Room, seated: bool) -> Reply:
    seat, left = session.activity, None
    if not (isinstance(seat, Seat) and seat.room is room):
        seat, left = sit(session, room, seated)
    elif seat.member.seated != seated:
        room.change_sides(seat.member)
    else:
        room.deal_in_latecomer(seat.member)
        return Reply(AlreadyHere(), look=True)
    entered = Entered(room.code, seat.member.name, seated, on_show=seated and room.options.show)
    return Reply(left, entered, *(advice_for(session, seat) if seated else ()), look=True)
