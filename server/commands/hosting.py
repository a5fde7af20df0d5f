"""The commands that only a room's host may give."""

from contextlib import suppress

from ..play import jobs
from ..play.events.rooms import (
    ComputerSeated,
    HostChanged,
    KickConfirmed,
    MuteChanged,
    RoomChatToggled,
    RoomLockChanged,
    RoundEndedByHost,
)
from ..play.language.grammar import normalise_input
from ..play.language.normalise import strip_punctuation
from ..play.message import Offer
from ..play.players.tokens import hash_key_or_ticket
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.scene import RoundPhase
from ..play.session import Session, Sessions
from ..rooms.bot import MEDIUM, SKILLS
from ..rooms.directory import RoomDirectory
from ..rooms.match_archive import MatchArchive
from ..rooms.member import Member
from ..rooms.seat import Seat, seat_of
from .arguments import read_on_off
from .command import command
from .room_options import read_room_options
from .rooms import enter_room, find_present_or_former_person, require_not_computer, require_seat


@command(
    "start",
    "as host, begin a round",
    "A level, lives N, limit SECONDS, limit off, show and show off hold from this round on. A round "
    "that is running is scored first.",
    "Between matches, rounds N begins a match with no points, and after ID continues that match's league.",
    optional="[LEVEL] [OPTIONS]",
)
async def start(session: Session, typed: str) -> Reply:
    """Begin the room's next round, with any changes to its level and options."""
    room = _require_ready_to_start(session).room
    options, after, begins_match = read_room_options(
        typed, room.round.start_form, room.options, "In this room, start"
    )
    _require_ready_to_start(session, begins_match=begins_match)
    league = await session.hub.singleton(MatchArchive).find_league_points(after) if after else None
    layout = room.reusable_layout(options.level)
    layout = layout or await jobs.no_guess_layout(session, options.level, session.board_random())
    # The host may have returned, and replaced this stand-in, while the board was being made.
    seat = _require_ready_to_start(session, begins_match=begins_match)
    match = room.match.next_match(options.rounds) if begins_match else None
    if match and after:
        match.league_before = league
    return Reply(room.start_round(seat.member, options, layout, match), look=room.round.starts_at_once)


@command("end", "as host, end the round now", "Those who have not finished are placed by cells opened.")
def end(session: Session, typed: str) -> Reply:
    """End the round that is being played, for everyone."""
    seat = _require_host(session, "end a round")
    if seat.room.round.phase is RoundPhase.COUNTDOWN:
        raise RefusedError(ErrorCode.WRONG_PHASE, "The round has not begun: wait for the countdown.")
    if seat.room.round.phase is not RoundPhase.PLAYING:
        offer = Offer("Start", "start", lead="To begin one")
        raise RefusedError(ErrorCode.WRONG_PHASE, "No round is running.", offer)
    seat.room.feed.announce(RoundEndedByHost(seat.member.name), seat.member)
    seat.room.round.end()
    return Reply(RoundEndedByHost(None), look=True)


@command(
    "bot",
    "as host, seat a computer",
    "It sees only what a player sees, and plays at a human pace. kick removes it.",
    optional="[easy|medium|hard]",
)
def bot(session: Session, typed: str) -> Reply:
    """Seat a computer racer of the typed skill."""
    seat = _require_host(session, "seat a computer")
    room = seat.room
    if not room.round.seats_computers:
        offer = Offer("Open a race", "race", lead="To open a race")
        raise RefusedError(ErrorCode.NOT_A_RACE, "Computers only race.", offer)
    skill = SKILLS.get(strip_punctuation(normalise_input(typed))) if typed else MEDIUM
    if not skill:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "Expected bot easy, bot medium or bot hard.")
    directory = session.hub.singleton(RoomDirectory)
    directory.check_computer_limits(room)
    room.roster.check_space(room.code, seated=True)
    member = room.add_member(directory.new_bot_member(room, skill), seated=True, added_by=seat.member)
    return Reply(ComputerSeated(member.name, skill.name, mid_round=room.round.phase is RoundPhase.PLAYING))


@command(
    "kick",
    "as host, remove someone",
    "It bars their name, ticket and connection. To keep out new guests too, lock.",
    required="NAME",
)
def kick(session: Session, name: str) -> Reply:
    """Remove a member from the room, and bar them from returning."""
    seat = _require_host(session, "kick")
    member = seat.room.roster.find_by_name(name)
    _check_may_sanction(seat, member, "kick", Offer("Leave", "leave", "instead"))
    seat.room.kick(member)
    return Reply(
        KickConfirmed(member.name, computer=bool(member.computer), locked=seat.room.moderation.locked)
    )


@command(
    "mute",
    "as host, stop someone talking",
    "It also clears their words from every full screen.",
    required="NAME",
)
def mute(session: Session, name: str) -> Reply:
    """Stop a person from chatting in the room, and erase what they have said."""
    seat = _require_host(session, "mute")
    member = find_present_or_former_person(seat.room, name)
    _check_may_sanction(seat, member, "mute")
    seat.room.moderation.muted |= member.identities
    seat.room.erase_chat_of(member)
    return _report_mute(member, on=True)


@command("unmute", "as host, let them talk again", required="NAME")
def unmute(session: Session, name: str) -> Reply:
    """Let a muted person chat again."""
    room = _require_host(session, "unmute").room
    member = find_present_or_former_person(room, name)
    room.moderation.muted -= member.identities
    room.tracker.mark_changed()
    room.feed.mark_changed()
    return _report_mute(member, on=False)


@command(
    "chat", "as host, turn chat off or on", "While it is off, only the host can use say.", required="on|off"
)
def set_chat(session: Session, typed: str) -> Reply:
    """Stop everyone but the host from chatting in the room, or let them again."""
    on = read_on_off("chat", typed)
    seat = _require_host(session, "turn chat on or off")
    if seat.room.moderation.chat_on != on:
        seat.room.moderation.chat_on = on
        seat.room.feed.announce(RoomChatToggled(on), seat.member)
    return Reply(RoomChatToggled(on))


@command("lock", "as host, keep out anyone new", "Those who have been in the room can still come back.")
def lock(session: Session, typed: str) -> Reply:
    """Close the room to anyone who has not been in it."""
    return _set_lock(_require_host(session, "lock the room"), on=True)


@command("unlock", "as host, let new people in again")
def unlock(session: Session, typed: str) -> Reply:
    """Open a locked room to newcomers again."""
    return _set_lock(_require_host(session, "unlock the room"), on=False)


@command("host", "as host, hand the room over", required="NAME")
def host(session: Session, name: str) -> Reply:
    """Make another person the room's host."""
    seat = _require_host(session, "hand the room over")
    hosting = seat.room.hosting
    if hosting.owner and hosting.owner is not seat.member:
        text = f"You are only standing in for {hosting.owner.name}, so you cannot hand the room over."
        raise RefusedError(ErrorCode.NOT_HOST, text)
    successor = require_not_computer(seat.room.roster.find_by_name(name), "cannot host")
    if successor is seat.member:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "You are the host already.")
    if not successor.connected:
        text = f"{successor.name} is away, and cannot host until they are back."
        raise RefusedError(ErrorCode.NO_PLAYER, text)
    hosting.hand_over(successor, seat.member)
    return Reply(HostChanged(successor.name))


def admit_projector(session: Session, ticket: str) -> None:
    """Let the guest with this ticket watch the room that the player hosts, even if it is locked.

    The page asks for this unprompted, so a request that cannot be met is ignored. The ticket shows that the
    guest is the host's own window, and the guest gets nothing that another watcher lacks.
    """
    seat = seat_of(session)
    guest = session.hub.singleton(Sessions).by_ticket.get(hash_key_or_ticket(ticket))
    if seat and seat.is_host and guest and guest.connected and guest.in_lobby:
        with suppress(RefusedError):  # The guest has been kicked, or the room is full.
            enter_room(guest, seat.room, seated=False, invited=True)
            guest.wake()


def _require_host(session: Session, action: str) -> Seat:
    """Return the player's seat, or refuse the `action` if they are not the host of a room."""
    seat = require_seat(session)
    if seat.room.starts_automatically:
        raise RefusedError(ErrorCode.NOT_HOST, f"A quick race runs by itself, so it has no host to {action}.")
    if not seat.is_host:
        raise RefusedError(ErrorCode.NOT_HOST, f"Only the host can {action}.")
    return seat


def _require_ready_to_start(session: Session, *, begins_match: bool = False) -> Seat:
    """Return the host's seat, or refuse if the player cannot start a round, or a match, at this moment."""
    seat = _require_host(session, "start a round")
    if begins_match and seat.room.match.is_under_way:
        raise RefusedError(
            ErrorCode.WRONG_PHASE, "A match is being played. Another can begin once it is over."
        )
    if seat.room.round.phase is RoundPhase.COUNTDOWN:
        raise RefusedError(ErrorCode.WRONG_PHASE, "The countdown is already running.")
    if seat.room.round.traits.separate_boards and not seat.room.roster.seats:  # No board would be dealt.
        offers = Offer("Take a seat", "join", "to take one"), Offer("Add a computer", "bot")
        raise RefusedError(ErrorCode.WRONG_PHASE, "Nobody has a seat.", *offers)
    return seat


def _check_may_sanction(seat: Seat, member: Member, action: str, *instead: Offer) -> None:
    """Refuse a kick or a mute of the host themselves, or of the absent host for whom they stand in."""
    if member is seat.member:
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"You cannot {action} yourself.", *instead)
    if member is seat.room.hosting.owner:
        text = f"You are only standing in for {member.name}, and cannot {action} them."
        raise RefusedError(ErrorCode.NOT_HOST, text)


def _report_mute(member: Member, *, on: bool) -> Reply:
    if member.session:
        member.session.tell(MuteChanged(None, on))
    return Reply(MuteChanged(member.name, on))


def _set_lock(seat: Seat, *, on: bool) -> Reply:
    if seat.room.moderation.locked != on:
        seat.room.moderation.locked = on
        seat.room.feed.announce(RoomLockChanged(on), seat.member)
    return Reply(RoomLockChanged(on))
