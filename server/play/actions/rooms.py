"""Opening, entering, running and leaving rooms."""

from ...engine.level import Level
from .. import thinking, tokens
from ..replies import RefusedError, Reply
from ..room import Member, Phase, Room, Topic
from ..session import Session
from ..text import harmless, quoted
from .classic import with_instructions

LONGEST_MESSAGE = 200
MESSAGES_IN_A_BURST, BURST_SECONDS = 5, 5


async def open_room(session: Session, kind: type[Room], level: Level, lives: int | None) -> Reply:
    layout = await thinking.no_guess_layout(session.hub, level, session.board_random())
    room = session.hub.lobby.open_room(kind, level, lives or kind.default_lives, layout)
    host = room.admit(session, session.player, seated=True)
    host.heard[Topic.EVENT] = 0  # a board can be won by its opening, before anyone is there to hear
    session.begin(host)
    text = f"Room {room.code} is open. Send a friend this:\n  {invitation(session, room)}"
    return Reply(with_instructions(session, text), look=True)


def invitation(session: Session, room: Room) -> str:
    host, port = session.link.dialled()
    return f"Run: nc {host} {port}   then type: join {room.code}"


def enter(session: Session, code: str, seated: bool) -> Reply:
    hub, current = session.hub, session.activity
    hub.wrong_codes.spend(session.address)
    room = hub.lobby.rooms.get(tokens.canonical(code))
    if not room:
        raise RefusedError(f"There is no room {quoted(code.upper())}. Check the code with its host.")
    hub.wrong_codes.refund(session.address)
    if isinstance(current, Member) and current.room is room and current.seated == seated:
        return Reply("You are already here.", look=True)
    room.check_entry(session, session.player, seated)
    member = room.admit(session, session.player, seated)
    session.begin(member)  # only now, so that moving between a seat and the gallery cannot empty the room
    hub.lobby.review(room)
    if not seated:
        return Reply(f"You are watching room {room.code} as {member.name}.", look=True)
    return Reply(with_instructions(session, f"You joined room {room.code} as {member.name}."), look=True)


async def start(session: Session) -> Reply:
    host = _host(session, "start a round")
    room, layout = host.room, None
    if room.phase is Phase.COUNTDOWN:
        raise RefusedError("The countdown is already running.")
    if room.phase is not Phase.WAITING:
        layout = await thinking.no_guess_layout(session.hub, room.level, session.board_random())
    return Reply(room.start(host, layout), look=room.board(host) is not None)


def say(session: Session, typed: str) -> Reply:
    member, words, now = _member(session), harmless(typed).strip(), session.hub.clock.now()
    if not words:
        raise RefusedError("Say what? Try say good luck.")
    if len(words) > LONGEST_MESSAGE:
        raise RefusedError(f"That is too long to say: the most is {LONGEST_MESSAGE} characters.")
    recent = tuple(at for at in session.said_at if now - at < BURST_SECONDS)
    if len(recent) >= MESSAGES_IN_A_BURST:
        raise RefusedError(f"Slow down: at most {MESSAGES_IN_A_BURST} messages in {BURST_SECONDS} seconds.")
    session.said_at = (*recent, now)
    return Reply(member.room.say(member, words))


def kick(session: Session, name: str) -> Reply:
    host = _host(session, "kick")
    room = host.room
    member = room.find(name)
    if not member:
        raise RefusedError(f"Nobody here is called {quoted(name)}. Type look to see who is.")
    if member is host:
        raise RefusedError("You cannot kick yourself. Type leave instead.")
    attendee = member.attendee
    room.bar(member)
    session.hub.lobby.leave(member, "was removed by the host")
    if attendee:
        attendee.turn_out(f"The host removed you from room {room.code}.")
    return Reply(f"{member.name} is out of the room, and cannot come back.")


def leave(session: Session) -> Reply:
    if session.activity is None:
        raise RefusedError("You are in the lobby already. To disconnect, type quit.")
    room = session.room
    session.begin(None)
    return Reply(f"You left room {room.code}." if room else "You left the game.", look=True)


def _member(session: Session) -> Member:
    if not isinstance(session.activity, Member):
        raise RefusedError("You are not in a room. Open one with race or coop, or join one.")
    return session.activity


def _host(session: Session, deed: str) -> Member:
    member = _member(session)
    if member is not member.room.host:
        raise RefusedError(f"Only the host can {deed}.")
    return member
