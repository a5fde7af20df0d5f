"""The commands that open, list, enter and leave rooms, and what the other room commands share."""

from ..engine.level import BEGINNER
from ..play import jobs
from ..play.events.base import Event
from ..play.events.games import LeftGame
from ..play.events.rooms import (
    AlreadyHere,
    EnteredRoom,
    RoomListing,
    RoomOpened,
    RoomsListed,
    TicketOnScreenWarning,
)
from ..play.language.notation import PRESET_NAMES, PRESETS
from ..play.language.text import join_with_and, quote_input
from ..play.message import Offer, Table
from ..play.players import tokens
from ..play.players.rate_limits import RateLimits
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Outcome, Reply
from ..play.room_forms import JOIN_QUICK, OPEN_RACE, keyword_fields, option_usage
from ..play.scene import RoundPhase
from ..play.session import Session
from ..rooms.coop import CoopRound
from ..rooms.directory import RoomDirectory
from ..rooms.match_archive import MatchArchive
from ..rooms.member import Member
from ..rooms.quick import find_or_open_quick_room
from ..rooms.quick_round import QuickRaceRound
from ..rooms.race import RaceRound
from ..rooms.room import Room
from ..rooms.round import RoomOptions, Round
from ..rooms.seat import Seat, seat_of
from .command import command
from .help import LEVEL_TABLE
from .room_options import read_room_options

MOST_ROOMS_LISTED = 100

_RACE_OPTIONS = Table((), tuple((option_usage(field), field.note) for field in keyword_fields(OPEN_RACE)))


@command(
    "quick",
    "race whoever is here, at once",
    "A public race that runs by itself. Computers make up the numbers.",
    f"The levels are {join_with_and(list(PRESETS))}.",
    optional="[LEVEL]",
)
def quick(session: Session, typed: str) -> Reply:
    """Seat the player in a quick race on a preset level."""
    defaults = RoomOptions(BEGINNER, QuickRaceRound.default_lives)
    level = read_room_options(typed, JOIN_QUICK, defaults).options.level
    if level not in PRESET_NAMES:
        offer = Offer("Open a race", "race", sentence="For another size, open a room with race.")
        raise RefusedError(ErrorCode.BAD_LEVEL, f"A quick race is {', '.join(PRESETS)}.", offer)
    seat = seat_of(session)
    if seat and seat.room.starts_automatically and seat.room.options.level == level:
        return _join_or_watch(session, seat.room, seated=True)
    return _join_or_watch(session, find_or_open_quick_room(session, level), seated=True)


@command(
    "race",
    "open a room and race on one layout",
    "Friends join with the room's code, and the host starts. Options, in any order:",
    _RACE_OPTIONS,
    LEVEL_TABLE,
    optional="[LEVEL] [OPTIONS]",
)
def race(session: Session, typed: str) -> Outcome:
    """Open a room for races, with the player as its host."""
    return _open_room(session, RaceRound, typed)


@command(
    "coop",
    "open a room and share one board",
    "Friends can join at any time. Three shared lives by default.",
    LEVEL_TABLE,
    optional="[LEVEL] [lives N] [public]",
)
def coop(session: Session, typed: str) -> Outcome:
    """Open a co-op room, with the player as its host."""
    return _open_room(session, CoopRound, typed)


@command("rooms", "the public rooms, and how many are online")
async def rooms(session: Session, typed: str) -> Reply:
    """List the public rooms, busiest first."""
    listed = session.hub.singleton(RoomDirectory).joinable_public_rooms()[:MOST_ROOMS_LISTED]
    listings = tuple(
        RoomListing(
            room.code,
            room.round.kind,
            room.options.level,
            room.round.phase,
            len(room.roster.seats),
            room.starts_automatically,
        )
        for room in listed
    )
    if any(room.unsaved_ends for room in listed):
        await session.hub.store.flush()
    return Reply(RoomsListed(listings, session.hub.online))


@command(
    "join", "take a seat in a room", "With no code, in the room that you are watching.", optional="[CODE]"
)
def join(session: Session, typed: str) -> Reply:
    """Seat the player in the room with the typed code, or in the one that they are watching."""
    return _join_or_watch(session, _find_room(session, typed, "join"), seated=True)


@command(
    "watch",
    "look on in a room",
    "With no code, give up your seat here. A host stays host.",
    optional="[CODE]",
)
def watch(session: Session, typed: str) -> Reply:
    """Make the player a watcher of the room with the typed code, or of the one that they are in."""
    return _join_or_watch(session, _find_room(session, typed, "watch"), seated=False)


@command("leave", "go to the lobby")
def leave(session: Session, typed: str) -> Reply:
    """Take the player from their room or game to the lobby."""
    if session.in_lobby:
        offer = Offer("Quit", "quit", lead="To disconnect")
        raise RefusedError(ErrorCode.NO_GAME, "You are in the lobby already.", offer)
    return Reply(session.switch_activity() or LeftGame(), look=True)


def require_seat(session: Session) -> Seat:
    """Return the player's `Seat`, or refuse the command if they are in no room."""
    if not (seat := seat_of(session)):
        raise RefusedError(
            ErrorCode.NOT_IN_ROOM,
            "You are not in a room.",
            Offer("Quick race", "quick", sentence="Try quick, open one with race or coop, or join one."),
            Offer("Open a race", "race"),
            Offer("Open a co-op room", "coop"),
            Offer("Join a room", "join", argument="CODE"),
        )
    return seat


def require_not_computer(member: Member, why_not_a_computer: str) -> Member:
    """Return the member, or refuse the command if they are a computer."""
    if member.computer:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"{member.name} is a computer, and {why_not_a_computer}.")
    return member


def find_present_or_former_person(room: Room, name: str) -> Member:
    """Return the person with this name who is in the room or has left it, or else refuse the command."""
    return require_not_computer(room.roster.find_by_name(name, *room.roster.former), "never talks")


def enter_room(
    session: Session, room: Room, *, seated: bool = True, invited: bool = False
) -> tuple[Seat, Event | None]:
    """Move a player into a room. Return their seat, and what to say of the game or room that they left."""
    seat = Seat(room, room.admit(session, seated=seated, invited=invited), session)
    return seat, session.switch_activity(seat)


def events_for_new_seat(session: Session, seat: Seat) -> tuple[Event | None, ...]:
    """Return what a newly seated player should know: their ticket, and how to move if they can play."""
    current = seat.room.round
    sits_out = current.phase is RoundPhase.PLAYING and not current.is_playing(seat.member)
    ticket = session.unprompted_ticket_event()
    warning = TicketOnScreenWarning() if ticket and seat.is_host else None
    return ticket, warning, None if sits_out else session.take_move_instructions()


async def _open_room(session: Session, round_class: type[Round], typed: str) -> Reply:
    defaults = RoomOptions(BEGINNER, round_class.default_lives)
    options, after, _ = read_room_options(typed, round_class.open_form, defaults)
    league = await session.hub.singleton(MatchArchive).find_league_points(after) if after else None
    layout = await jobs.no_guess_layout(session, options.level, session.board_random())
    room = session.hub.singleton(RoomDirectory).open_room(Room, round_class, options, layout)
    seat, farewell = enter_room(session, room)
    room.match.opener = seat.member
    room.match.league_before = league
    if round_class.starts_at_once:
        room.start_round(seat.member, options, layout)
    return Reply(farewell, RoomOpened(seat.invitation), *events_for_new_seat(session, seat), look=True)


def _find_room(session: Session, typed: str, command_name: str) -> Room:
    """Return the room with the typed code, or with no code the player's own. Wrong codes are rate limited."""
    if not typed:
        if seat := seat_of(session):
            return seat.room
        offer = Offer("Public rooms", "rooms", lead="For the public rooms")
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"Expected {command_name} CODE.", offer)
    wrong_codes = session.hub.singleton(RateLimits).wrong_codes
    wrong_codes.consume_or_refuse(session.link.address)
    if not (room := session.hub.singleton(RoomDirectory).by_code.get(tokens.normalise_token(typed))):
        text = f"There is no room {quote_input(typed.upper())}. Check the code with its host."
        raise RefusedError(ErrorCode.NO_ROOM, text)
    wrong_codes.refund(session.link.address)
    return room


def _join_or_watch(session: Session, room: Room, *, seated: bool) -> Reply:
    seat = seat_of(session)
    farewell = None
    if not (seat and seat.room is room):
        seat, farewell = enter_room(session, room, seated=seated)
    elif seat.member.seated != seated:
        room.toggle_seated(seat.member)
    else:
        starts_a_round = seated and room.postponed_round_command is not None
        room.give_latecomer_a_board(seat.member)
        return Reply(None if starts_a_round else AlreadyHere(), look=True)
    entered = EnteredRoom(room.code, seat.member.name, seated, on_show=seated and room.options.show)
    tips = events_for_new_seat(session, seat) if seated else ()
    return Reply(farewell, entered, *tips, look=True)
