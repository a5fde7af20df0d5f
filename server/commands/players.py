"""Claiming a name, and taking it back."""

from ..games.solo import Solo
from ..play import names, tokens
from ..play.events.players import AlreadyLoggedIn, LoggedIn, NameClaimed
from ..play.grammar import tidy
from ..play.hub import Hub, reading_the_store
from ..play.ports import StoreError
from ..play.rate_limits import RateLimits
from ..play.records import Player, Progress
from ..play.refusals import Cause, RefusedError
from ..play.replies import Reply
from ..play.session import Session, Sessions
from ..rooms.seat import Seat
from .command import command


@command(
    "name NAME",
    "claim a name, and get its key",
    "A name keeps your scores, your unfinished game and your seat in a room.",
)
async def claim_name(session: Session, typed: str) -> Reply:
    hub, name, key, former = session.hub, names.read_name(typed), tokens.new_key(), session.player
    if former and names.fold(former.name) == names.fold(name):
        raise RefusedError(Cause.NAME_TAKEN, f"You are already {former.name}.")
    new_names, address = hub.shared(RateLimits).new_names, session.link.address
    new_names.spend(address)
    try:
        # The only wait, so that nothing can come between saving the name and showing its key.
        player = await hub.store.claim(name, names.fold(name), tokens.key_hash(key), session.progress())
    except StoreError:
        new_names.refund(address)
        text = "The name was not saved: the server cannot write to its disk. Try again soon."
        raise RefusedError(Cause.STORAGE, text) from None
    if not player:
        raise RefusedError(
            Cause.NAME_TAKEN, f"The name {name} is taken. If it is yours, type login and your key."
        )
    if former:
        hub.store.keep_progress(former, Progress(session.daily_seen))  # the game has moved to the new name
    session.become(player)
    return Reply(NameClaimed(name, key, former.name if former else None))


@command("login KEY", "take back your name and game")
async def login(session: Session, typed: str) -> Reply:
    player, stored = await _find(session, tidy(typed))
    if player == session.player:
        return Reply(AlreadyLoggedIn(player.name))
    link, current = session.link, session.activity
    theirs = session.hub.shared(Sessions).by_player.get(player) or _restore(session.hub, player, stored)
    resumed, left_room = _is_worth_resuming(theirs, session), None
    session.daily_seen = theirs.daily_seen = max(session.daily_seen, theirs.daily_seen)
    if not resumed:
        theirs.vacate()
    if resumed or not _may_stay(session, player):
        left_room = current.room.code if isinstance(current, Seat) else None
        theirs.attach(link)  # first, so that a room which both are in is never empty
        session.detach()
    else:
        theirs.end()
        session.become(player)
    link.session.mind_ranking()
    await link.session.saved()
    return Reply(LoggedIn(player.name, resumed, left_room), look=link.session.activity is not current)


def _restore(hub: Hub, player: Player, stored: Progress) -> Session:
    session = Session(hub)
    session.become(player)
    session.daily_seen = stored.daily_seen
    if stored.saved:
        session.activity = Solo.restore(session, stored.saved)
    return session


def _is_worth_resuming(theirs: Session, asker: Session) -> bool:
    kept = theirs.activity
    if isinstance(kept, Seat) and kept.member.seated:
        kept.room.roster.check_welcome(asker.link, theirs.player)
        return True
    saved = kept.saved()
    # A board that was never begun is no reason to leave a room.
    return saved is not None and (saved.started is not None or not isinstance(asker.activity, Seat))


def _may_stay(session: Session, player: Player) -> bool:
    """A guest keeps their place in a room, but no classic game passes from one player to another."""
    current = session.activity
    if isinstance(current, Seat):
        return not session.player and not current.room.roster.bars(session.link, player)
    return current.lines_only


async def _find(session: Session, key: str) -> tuple[Player, Progress]:
    wrong_keys, address = session.hub.shared(RateLimits).wrong_keys, session.link.address
    wrong_keys.spend(address)
    try:
        with reading_the_store():
            found = await session.hub.store.find(tokens.key_hash(key))
    except RefusedError:
        wrong_keys.refund(address)
        raise
    if not found:
        raise RefusedError(Cause.WRONG_KEY, "No name has that key. Check it and try again.")
    wrong_keys.refund(address)
    return found
