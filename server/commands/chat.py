"""The commands for talking to a room, and for ignoring someone's chat."""

from ..play.events.rooms import ChatIgnoreChanged
from ..play.language.text import strip_controls
from ..play.message import Offer
from ..play.players.rate_limits import RateLimits
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.session import Session
from .command import command
from .rooms import find_present_or_former_person, require_seat

LONGEST_MESSAGE = 200
MOST_IDENTITIES_IGNORED = 512  # One person has a few identities.


@command("say", "talk to the room", required="TEXT")
def say(session: Session, typed: str) -> Reply:
    """Send a chat message to everyone in the player's room."""
    seat = require_seat(session)
    seat.room.moderation.check_may_chat(session, is_host=seat.is_host)
    words = strip_controls(typed).strip()
    if not words:
        offer = Offer("Say", "say", argument="TEXT", sentence="Try say good luck.")
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Say what?", offer)
    if len(words) > LONGEST_MESSAGE:
        text = f"That is too long to say: the most is {LONGEST_MESSAGE} characters."
        raise RefusedError(ErrorCode.BAD_ARGUMENT, text)
    session.hub.singleton(RateLimits).chat.consume_or_refuse(session.identities())
    seat.room.activity_count += 1
    return Reply(seat.room.feed.add_chat(seat.member, words))


@command(
    "ignore",
    "hide someone's chat, or show it again",
    "They are not told. It holds in every room.",
    required="NAME",
)
def ignore(session: Session, name: str) -> Reply:
    """Hide a person's chat from this player, or show it again if it is hidden."""
    seat = require_seat(session)
    member = find_present_or_former_person(seat.room, name)
    if member is seat.member:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "You cannot ignore yourself.")
    if not session.ignored.isdisjoint(member.identities):
        session.ignored -= member.identities
        return Reply(ChatIgnoreChanged(member.name, on=False))
    if len(session.ignored) >= MOST_IDENTITIES_IGNORED:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "You are ignoring as many people as you can.")
    session.ignored |= member.identities
    return Reply(ChatIgnoreChanged(member.name, on=True))
