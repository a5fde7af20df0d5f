"""Claiming a name, and taking it back."""

from .. import names, tokens
from ..ports import StoreError
from ..records import Player, Progress
from ..replies import RefusedError, Reply
from ..room import Member
from ..session import Activity, Original, Session
from ..solo import SoloGame
from .classic import unrank_if_assisted


async def claim_name(session: Session, typed: str) -> Reply:
    hub, name, key = session.hub, names.read_name(typed), tokens.new_key()
    hub.new_names.spend(session.address)
    try:
        player = await hub.store.claim(name, names.fold(name), tokens.key_hash(key))
    except StoreError:
        hub.new_names.refund(session.address)
        raise RefusedError(
            "The name was not saved: the server cannot write to its disk. Try again soon."
        ) from None
    if not player:
        raise RefusedError(f"The name {name} is taken. If it is yours, type login and your key.")
    if session.player:  # the game moves to the new name
        hub.store.keep_progress(session.player, Progress(session.daily_seen))
        del hub.online[session.player]
    _become(session, player)
    if isinstance(session.activity, Member):
        session.activity.room.rename(session.activity, player)
    await session.saved()
    text = f"You are now {name}. Keep this secret key, which is shown only once:\n  {key}\n"
    return Reply(text + "Next time, type login and the key to get your name and your game back.", key=key)


async def login(session: Session, key: str) -> Reply:
    hub = session.hub
    player, progress = await _find(session, key)
    if player == session.player:
        return Reply(f"You are already {player.name}.")
    activity: Activity = hub.lobby.kept_seats.pop(player, None)
    older = hub.online.pop(player, None)
    if older:
        progress = older.progress()
        if isinstance(older.activity, Member) and older.activity.seated:
            # The seat passes straight across, so a race does not end and the hosting does not move.
            activity, older.activity = older.activity, None
        older.player = None
        older.link.hang_up("Your name has logged in on another connection.")
    if isinstance(activity, Member):
        activity.room.reseat(activity, session)
        hub.lobby.review(activity.room)
    elif progress.saved:
        activity = SoloGame.restore(hub.clock, progress.saved)
    resumed = activity is not None
    if not resumed and isinstance(session.activity, Original):
        activity = session.activity
    else:
        session.closes_after_game = False
    session.step_away()
    session.activity, session.daily_seen = activity, max(session.daily_seen, progress.daily_seen)
    _become(session, player)
    unrank_if_assisted(session)
    await session.saved()
    return Reply(
        f"Welcome back, {player.name}.{' Here is where you left off.' if resumed else ''}", look=resumed
    )


async def _find(session: Session, key: str) -> tuple[Player, Progress]:
    wrong_keys = session.hub.wrong_keys
    wrong_keys.spend(session.address)
    try:
        found = await session.hub.store.find(tokens.key_hash(key))
    except StoreError:
        wrong_keys.refund(session.address)
        raise RefusedError("The server cannot read its disk to check the key. Try again soon.") from None
    if not found:
        raise RefusedError("No name has that key. Check it and try again.")
    wrong_keys.refund(session.address)
    return found


def _become(session: Session, player: Player) -> None:
    session.player = player
    session.hub.online[player] = session
