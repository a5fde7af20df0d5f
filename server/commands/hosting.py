"""Running a room."""

from ..play import jobs
from ..play.events.rooms import ComputerSeated, HostChanged, Kicked, Locked, Muted, RoundEnded
from ..play.language.grammar import tidy
from ..play.language.normalise import bare
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.scene import Phase
from ..play.session import Session
from ..rooms.bot import MEDIUM, SKILLS
from ..rooms.directory import RoomDirectory, check_computer_fits, new_bot
from ..rooms.member import Member
from ..rooms.seat import Seat
from .arguments import read_options
from .command import command
from .rooms import a_person, seat_of


@command(
    "start [LEVEL] [OPTIONS]",
    "as host, begin a round",
    "A level, lives N, limit SECONDS, limit off, show and show off hold from this\n"
    "round on. A round that is running is scored first.",
)
async def start(session: Session, typed: str) -> Reply:
    room = _starters_seat(session).room
    if room.round.shares_a_board:
        options = read_options(typed, room.options, ["lives"], "In co-op, start")
    else:
        options = read_options(typed, room.options, ["lives", "limit", "show"], "start")
    layout = room.layout_at_hand(options.level)
    layout = layout or await jobs.no_guess_layout(session, options.level, session.board_random())
    seat = _starters_seat(session)  # again, since the host may have come back while a stand-in waited
    return Reply(room.start(seat.member, options, layout), look=room.round.shares_a_board)


@command("end", "as host, end the round now", "Those who have not finished are placed by cells opened.")
def end(session: Session, typed: str) -> Reply:
    seat = _hosts_seat(session, "end a round")
    if seat.room.round.phase is Phase.COUNTDOWN:
        raise RefusedError(ErrorCode.WRONG_PHASE, "The round has not begun: wait for the countdown.")
    if seat.room.round.phase is not Phase.PLAYING:
        raise RefusedError(ErrorCode.WRONG_PHASE, "No round is running. To begin one, type start.")
    seat.room.feed.announce(RoundEnded(seat.member.name), seat.member)
    seat.room.round.end()
    return Reply(RoundEnded(None), look=True)


@command(
    "bot [easy|medium|hard]",
    "as host, seat a computer",
    "It sees only what a player sees, and plays at a human pace. kick removes it.",
)
def bot(session: Session, typed: str) -> Reply:
    seat = _hosts_seat(session, "seat a computer")
    room, skill = seat.room, SKILLS.get(bare(tidy(typed))) if typed else MEDIUM
    if room.round.shares_a_board:
        raise RefusedError(ErrorCode.NOT_A_RACE, "Computers only race. To open a race, type race.")
    if not skill:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Expected bot easy, bot medium or bot hard.")
    check_computer_fits(session.hub.shared(RoomDirectory), room)
    room.roster.check_space(True, room.code)
    member = room.add(new_bot(room, skill), seated=True, by=seat.member)
    return Reply(ComputerSeated(member.name, skill.name, room.round.phase is Phase.PLAYING))


@command(
    "kick NAME",
    "as host, remove someone",
    "It bars their name, ticket and connection. To keep out new guests too, lock.",
)
def kick(session: Session, name: str) -> Reply:
    seat = _hosts_seat(session, "kick")
    member = _subject(seat, seat.room.roster.named(name), "kick", "Type leave instead.")
    seat.room.kick(member)
    return Reply(Kicked(member.name, bool(member.computer), seat.room.sanctions.locked))


@command("mute NAME", "as host, stop someone talking", "It also clears their words from every full screen.")
def mute(session: Session, name: str) -> Reply:
    seat = _hosts_seat(session, "mute")
    member = a_person(
        _subject(seat, seat.room.roster.named(name, *seat.room.roster.former), "mute"), "never talks"
    )
    seat.room.sanctions.muted |= member.identities
    seat.room.erase_words_of(member)
    return _tell_of_mute(member, True)


@command("unmute NAME", "as host, let them talk again")
def unmute(session: Session, name: str) -> Reply:
    room = _hosts_seat(session, "unmute").room
    member = a_person(room.roster.named(name, *room.roster.former), "never talks")
    room.sanctions.muted -= member.identities
    return _tell_of_mute(member, False)


@command("lock", "as host, keep out anyone new", "Those who have been in the room can still come back.")
def lock(session: Session, typed: str) -> Reply:
    return _set_lock(_hosts_seat(session, "lock the room"), True)


@command("unlock", "as host, let new people in again")
def unlock(session: Session, typed: str) -> Reply:
    return _set_lock(_hosts_seat(session, "unlock the room"), False)


@command("host NAME", "as host, hand the room over")
def host(session: Session, name: str) -> Reply:
    seat = _hosts_seat(session, "hand the room over")
    hosting = seat.room.hosting
    if hosting.owner and hosting.owner is not seat.member:
        text = f"You are only standing in for {hosting.owner.name}, so you cannot hand the room over."
        raise RefusedError(ErrorCode.NOT_HOST, text)
    heir = a_person(seat.room.roster.named(name), "cannot host")
    if heir is seat.member:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "You are the host already.")
    if not heir.connected:
        raise RefusedError(ErrorCode.NO_PLAYER, f"{heir.name} is away, and cannot host until they are back.")
    hosting.hand_over(heir, seat.member)
    return Reply(HostChanged(heir.name))


def _hosts_seat(session: Session, deed: str) -> Seat:
    seat = seat_of(session)
    if seat.room.runs_itself:
        raise RefusedError(ErrorCode.NOT_HOST, f"A quick race runs by itself, so it has no host to {deed}.")
    if not seat.hosting:
        raise RefusedError(ErrorCode.NOT_HOST, f"Only the host can {deed}.")
    return seat


def _starters_seat(session: Session) -> Seat:
    seat = _hosts_seat(session, "start a round")
    if seat.room.round.phase is Phase.COUNTDOWN:
        raise RefusedError(ErrorCode.WRONG_PHASE, "The countdown is already running.")
    if not (seat.room.roster.seats or seat.room.round.shares_a_board):
        raise RefusedError(ErrorCode.WRONG_PHASE, "Nobody has a seat. Type join to take one, or bot.")
    return seat


def _subject(seat: Seat, member: Member, deed: str, instead: str = "") -> Member:
    if member is seat.member:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"You cannot {deed} yourself. {instead}".strip())
    if member is seat.room.hosting.owner:
        raise RefusedError(
            ErrorCode.NOT_HOST, f"You are only standing in for {member.name}, and cannot {deed} them."
        )
    return member


def _tell_of_mute(member: Member, on: bool) -> Reply:
    if member.session:
        member.session.tell(Muted(None, on))
    return Reply(Muted(member.name, on))


def _set_lock(seat: Seat, on: bool) -> Reply:
    if seat.room.sanctions.locked != on:
        seat.room.sanctions.locked = on
        seat.room.feed.announce(Locked(on), seat.member)
    return Reply(Locked(on))
