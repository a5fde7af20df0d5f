"""Names and tickets: getting one, and coming back with it."""

from dataclasses import replace

from ..games.solo import Solo
from ..play.events.games import NotSaved
from ..play.events.players import AlreadyLoggedIn, LoggedIn, LoggedOut, NameClaimed, TicketShown
from ..play.events.records import Forgotten
from ..play.events.rooms import LeftRoom
from ..play.hub import Hub, refusing_store_errors
from ..play.interfaces import StoreError
from ..play.language.grammar import normalise_input
from ..play.persistence.archive import Archive
from ..play.persistence.data import Player, Progress
from ..play.players import names, tokens
from ..play.players.bans import Bans
from ..play.players.rate_limits import RateLimits
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.session import Session, Sessions
from ..rooms.erasing import erase_names
from ..rooms.seat import Seat
from .command import command

WRONG_KEY_DELAY_SECONDS = 2  # for every try from an address that has sent too many wrong ones


@command(
    "name NAME",
    "claim a name, and get its key",
    "A name keeps your scores, your unfinished game and your seat in a room.",
)
async def claim_name(session: Session, typed: str) -> Reply:
    hub, name, key, former = session.hub, names.read_name(typed), tokens.new_key(), session.player
    if former and names.casefold_name(former.name) == names.casefold_name(name):
        raise RefusedError(ErrorCode.NAME_TAKEN, f"You are already {former.name}.")
    new_names, address = hub.shared(RateLimits).new_names, session.link.address
    new_names.consume(address)
    try:
        player = await hub.store.claim(
            name, names.casefold_name(name), tokens.key_hash(key), session.progress()
        )
    except StoreError:
        new_names.refund(address)
        text = "The name was not saved: the server cannot write to its disk. Try again soon."
        raise RefusedError(ErrorCode.STORAGE, text) from None
    if not player:
        raise RefusedError(
            ErrorCode.NAME_TAKEN, f"The name {name} is taken. If it is yours, type login and your key."
        )
    if former:
        # Its unfinished games have moved to the new name.
        hub.store.save_progress(former, replace(session.progress(), saved=None, set_aside=None))
    session.become(player)
    session.secret = key
    claimed = NameClaimed(name, key, former.name if former else None)
    solo = session.activity
    ranked = solo.card if not former and isinstance(solo, Solo) and solo.card.rank_now_named() else None
    saved = not hub.shared(Archive).adopt(session) or await session.saved()
    return Reply(await ranked.win(saved) if ranked else None, claimed, None if saved else NotSaved())


@command(
    "ticket",
    "a guest's key, for coming back after a drop",
    "login TICKET takes back your game or seat, until 10 minutes after a drop.",
)
def ticket(session: Session, typed: str) -> Reply:
    if session.player:
        raise RefusedError(
            ErrorCode.HAS_NAME, "A ticket is for guests. Your name's key brings you back: login KEY."
        )
    return Reply(TicketShown(session.ticket(), asked=True))


@command("login KEY", "take back your name and game", "It also takes a guest's ticket.")
async def login(session: Session, typed: str) -> Reply:
    secret = normalise_input(typed)
    theirs = await _find(session, secret)
    player, link, current = theirs.player, session.link, session.activity
    name = player.name if player else None
    if theirs is session:
        return Reply(AlreadyLoggedIn(name))
    resumed, left_room = _is_worth_resuming(theirs, session), None
    session.daily_seen = theirs.daily_seen = max(session.daily_seen, theirs.daily_seen)
    if not resumed:
        theirs.vacate()
    if player and not resumed and _may_stay(session, theirs):
        session.load_progress(theirs.progress())
        theirs.end()
        session.become(player)
    else:
        left_room = current.room_code if current.room_code != theirs.activity.room_code else None
        theirs.attach(link)  # first, so that a room which both are in is never empty
        session.end_ticket()
        session.detach(dropped=False)
    link.session.secret = tokens.format_key(secret)
    link.session.unrank_if_ineligible()
    await link.session.saved()
    return Reply(LoggedIn(name, resumed, left_room), look=link.session.activity is not current)


@command(
    "logout", "become a new guest", "It leaves any room. A name keeps its scores and its unfinished game."
)
def logout(session: Session, typed: str) -> Reply:
    event = LoggedOut(session.player.name if session.player else None, session.activity.room_code)
    session.replace_with_guest()
    return Reply(event, look=True)


@command(
    "forget NAME",
    "erase your name and all its games, for good",
    "Type your own name, to show that you mean it. Anyone can then claim it.\n"
    "The server's logs and backups are not changed.",
)
async def forget(session: Session, typed: str) -> Reply:
    player, store = session.player, session.hub.store
    if not player:
        raise RefusedError(ErrorCode.NO_NAME, "You are a guest. To erase a name, first log in with its key.")
    if names.casefold_name(typed) != names.casefold_name(player.name):
        raise RefusedError(ErrorCode.BAD_ARGUMENT, f"You can erase only your own name: forget {player.name}")
    try:
        await store.forget(player)
    except StoreError:
        text = "Nothing was erased: the server cannot write to its disk. Try again soon."
        raise RefusedError(ErrorCode.STORAGE, text) from None
    left_room = session.activity.room_code
    session.replace_with_guest()
    erase_names(session.hub, {player})
    await store.scrub()
    return Reply(Forgotten(player.name), LeftRoom(left_room) if left_room else None, look=True)


def _restore(hub: Hub, player: Player, stored: Progress) -> Session:
    session = Session(hub)
    session.become(player)
    session.load_progress(stored)
    if stored.saved:
        session.activity = Solo.restore(session, stored.saved)
    return session


def _is_worth_resuming(theirs: Session, asker: Session) -> bool:
    kept = theirs.activity
    if isinstance(kept, Seat):
        kept.check_welcome(asker)
        return True
    if not theirs.player:
        return not theirs.in_lobby and (asker.link.display.shows_lines or not kept.needs_line_mode)
    saved = kept.saved()
    if asker.activity.room_code:  # only a begun game is a reason to leave a room
        return saved is not None and saved.started is not None
    return saved is not None or kept.waits_for_a_name


def _may_stay(session: Session, theirs: Session) -> bool:
    """A guest keeps their place in a room, but no classic game passes from one player to another."""
    current = session.activity
    if isinstance(current, Seat):
        return not session.player and not current.room.sanctions.bars(theirs)
    return current.needs_line_mode


async def _find(asker: Session, secret: str) -> Session:
    """Wrong tries from an address slow the next, but never lock a classmate's right one out."""
    wrong_keys, address = asker.hub.shared(RateLimits).wrong_keys, asker.link.address
    if not (paid := wrong_keys.try_consume(address)):
        await asker.hub.clock.sleep(WRONG_KEY_DELAY_SECONDS)
    wrong = False
    try:
        if found := await _session_of(asker.hub, secret):
            return found
        wrong = True
    finally:
        if paid and not wrong:
            wrong_keys.refund(address)
    if not paid:
        raise wrong_keys.refusal()
    if tokens.looks_like_a_ticket(secret):
        raise RefusedError(
            ErrorCode.WRONG_KEY, "That ticket is wrong, or has ended. One lasts 10 minutes after a drop."
        )
    raise RefusedError(ErrorCode.WRONG_KEY, "No name has that key. Check it and try again.")


async def _session_of(hub: Hub, secret: str) -> Session | None:
    sessions, secret_hash = hub.shared(Sessions), tokens.key_hash(secret)
    if tokens.looks_like_a_ticket(secret):
        return sessions.by_ticket.get(secret_hash)
    with refusing_store_errors():
        found = await hub.store.find(secret_hash)
    if found and hub.shared(Bans).is_name_banned(found[0].name):
        raise RefusedError(ErrorCode.BANNED, f"The name {found[0].name} is banned from this server.")
    return (sessions.by_player.get(found[0]) or _restore(hub, *found)) if found else None
