"""Claiming a name, and taking it back."""

from .. import names, tokens
from ..ports import UNREADABLE, StoreError
from ..records import Player, Progress
from ..replies import RefusedError, Reply
from ..room import Member
from ..session import Activity, Original, Session
from ..solo import SoloGame
from .classic import unrank_if_assisted

_NOT_SAVED = "The name was not saved: the server cannot write to its disk. Try again soon."


async def claim_name(session: Session, typed: str) -> Reply:
    hub, name, key, former = session.hub, names.read_name(typed), tokens.new_key(), session.player
    if former and names.fold(former.name) == names.fold(name):
        raise RefusedError(f"You are already {former.name}.")
    hub.new_names.spend(session.address)
    try:
        # The only wait, so that nothing can come between saving the name and showing its key.
        player = await hub.store.claim(name, names.fold(name), tokens.key_hash(key), session.progress())
    except StoreError:
        hub.new_names.refund(session.address)
        raise RefusedError(_NOT_SAVED) from None
    if not player:
        raise RefusedError(f"The name {name} is taken. If it is yours, type login and your key.")
    lines = [
        f"You are now {name}. Keep this secret key, which is shown only once:",
        f"  {key}",
        "Next time, type login and the key to get your name and your game back.",
    ]
    if former:
        hub.store.keep_progress(former, Progress(session.daily_seen))  # the game has moved to the new name
        lines.append(f"{former.name} keeps its own scores and key.")
    session.become(player)
    return Reply("\n".join(lines), key=key)


async def login(session: Session, key: str) -> Reply:
    player, progress = await _find(session, key)
    if player == session.player:
        return Reply(f"You are already {player.name}.")
    lines, current = [f"Welcome back, {player.name}."], session.activity
    resumed, daily_seen = _take_over(session, player, progress)
    if resumed or not _may_stay(session, player):
        if isinstance(current, Member):
            lines.append(f"You left room {current.room.code}.")
        session.step_away()
        session.activity, session.closes_after_game = resumed, False
    session.daily_seen = max(session.daily_seen, daily_seen)
    session.become(player)
    unrank_if_assisted(session)
    await session.saved()
    if resumed:
        lines.append("Here is where you left off.")
    return Reply(" ".join(lines), look=session.activity is not current)


def _take_over(session: Session, player: Player, stored: Progress) -> tuple[Activity, str]:
    """Close the name's older connection. Returns its seat or its game, and the last daily board it saw."""
    hub = session.hub
    older = hub.online.get(player)
    seat = older.activity if older else hub.lobby.kept_seats.get(player)
    progress = older.progress() if older else stored
    if isinstance(seat, Member) and seat.seated:
        seat.room.check_welcome(session, player)
        # The seat passes straight across, so a race does not end and the hosting does not move.
        if older:
            older.activity = None
        hub.lobby.reseat(seat, session)
        resumed: Activity = seat
    elif progress.saved and (progress.saved.started is not None or not session.room):
        resumed = SoloGame.restore(hub.clock, progress.saved)
    else:  # a board that was never begun is no reason to leave a room
        resumed = None
    if older:
        older.step_away()
        older.link.hang_up("Your name has logged in on another connection.")
    return resumed, progress.daily_seen


def _may_stay(session: Session, player: Player) -> bool:
    """A guest keeps their place in a room, but no classic game passes from one player to another."""
    current = session.activity
    if isinstance(current, Member):
        return not session.player and not current.room.bars(session, player)
    return isinstance(current, Original)


async def _find(session: Session, key: str) -> tuple[Player, Progress]:
    wrong_keys = session.hub.wrong_keys
    wrong_keys.spend(session.address)
    try:
        found = await session.hub.store.find(tokens.key_hash(key))
    except StoreError:
        wrong_keys.refund(session.address)
        raise RefusedError(UNREADABLE) from None
    if not found:
        raise RefusedError("No name has that key. Check it and try again.")
    wrong_keys.refund(session.address)
    return found
