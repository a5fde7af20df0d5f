"""Talking to a room, and not listening."""

from ..play.events.rooms import Ignoring
from ..play.language.text import strip_controls
from ..play.players.rate_limits import RateLimits
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.session import Session
from .command import command
from .rooms import a_person, seat_of

LONGEST_MESSAGE = 200
MOST_IDENTITIES_IGNORED = 512  # a person has a few


@command("say TEXT", "talk to the room")
def say(session: Session, typed: str) -> Reply:
    seat, words = seat_of(session), strip_controls(typed).strip()
    seat.room.sanctions.check_voice(session)
    if not words:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Say what? Try say good luck.")
    if len(words) > LONGEST_MESSAGE:
        text = f"That is too long to say: the most is {LONGEST_MESSAGE} characters."
        raise RefusedError(ErrorCode.BAD_ARGUMENT, text)
    session.hub.shared(RateLimits).chat.spend(session.identities())
    seat.room.activity_count += 1
    return Reply(seat.room.feed.say(seat.member, words))


@command("ignore NAME", "hide someone's chat, or show it again", "They are not told. It holds in every room.")
def ignore(session: Session, name: str) -> Reply:
    seat = seat_of(session)
    member = a_person(seat.room.roster.named(name, *seat.room.roster.former), "never talks")
    if member is seat.member:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "You cannot ignore yourself.")
    if not session.ignored.isdisjoint(member.identities):
        session.ignored -= member.identities
        return Reply(Ignoring(member.name, False))
    if len(session.ignored) >= MOST_IDENTITIES_IGNORED:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "You are ignoring as many people as you can.")
    session.ignored |= member.identities
    return Reply(Ignoring(member.name, True))
