"""The rules for claiming and changing a name, logging in and logging out.

A login has two sessions: the asker's, which is on the connection, and the one that the key or ticket belongs
to. Only one of them goes on. Usually the connection moves to the owner's session. When that has nothing to
resume and the asker is in a room, `marks` or `dig`, the name moves to the asker's session instead.
"""

from collections.abc import Awaitable, Callable
from functools import partial

from ..events.games import ResultNotSaved
from ..events.players import AlreadyLoggedIn, EarlierWinsRanked, LoggedIn, LoggedOut, NameClaimed
from ..hub import Hub, store_errors_as_refusals
from ..interfaces import StoreError
from ..language.text import ban_sentence
from ..message import Offer
from ..persistence.archive import GameArchive
from ..persistence.data import Player
from ..persistence.rating_ledger import RatingLedger
from ..persistence.saved_tickets import load_restored_guest_games
from ..refusals import ErrorCode, RefusedError
from ..replies import Reply
from ..session import Session, Sessions
from . import names, tokens
from .bans import Bans
from .rate_limits import RateLimits

WRONG_KEY_DELAY_SECONDS = 2  # Every try waits this long once an address has sent too many wrong keys.


def login_offer(sentence: str) -> Offer:
    """Return an offer of `login`, which reads as `sentence` at a prompt."""
    return Offer("Log in", "login", argument="KEY", sentence=sentence)


async def claim_name(session: Session, name: str) -> Reply:
    """Give the session a new name, which takes over its games, and return the reply with the key."""
    key = tokens.new_key()
    former = session.player
    if former and names.casefold_name(former.name) == names.casefold_name(name):
        raise RefusedError(ErrorCode.NAME_TAKEN, f"You are already {former.name}.")
    claim = partial(
        session.hub.store.claim_name, key_hash=tokens.hash_key_or_ticket(key), state=session.state_to_save()
    )
    player = await _store_new_name(session, name, claim)
    if former:  # Unfinished games move to the new name.
        session.hub.store.save_player_state(former, session.state_to_save().without_unfinished_games())
    session.hub.singleton(RatingLedger).transfer_guest_rating(session, player)
    session.become_named_player(player)
    session.secret = key
    if guest_id := session.state.guest_id:
        session.state = session.state._replace(guest_id=None)
        session.hub.store.move_guest_matches_to_player(guest_id, player)
    win = None if former else session.activity.rank_win_after_naming()
    earlier_wins = _rankings_awaiting_a_name(session, skip_latest=win is not None)
    had_games = session.hub.singleton(GameArchive).adopt_guest_games(session)
    # Nothing has waited since `become_named_player`, so one transaction ends the ticket and adopts its games
    # and seat.
    saved = await session.flush() or not had_games
    return Reply(
        await win.build_win_event(saved=saved) if win else None,
        NameClaimed(name, key, former.name if former else None),
        EarlierWinsRanked(earlier_wins) if earlier_wins and saved else None,
        None if saved else ResultNotSaved(),
    )


async def rename(session: Session, player: Player, name: str) -> Player:
    """Change the name of the session's player, and return them under the new one."""
    if name == player.name:
        raise RefusedError(ErrorCode.NAME_TAKEN, f"You are already {name}.")
    renamed = await _store_new_name(session, name, partial(session.hub.store.rename_player, player))
    session.rename(renamed)
    return renamed


async def log_in(asker: Session, secret: str) -> Reply:
    """Give the asker's connection to the player whose key or ticket `secret` is."""
    owner = await _authenticate(asker, secret)
    player = owner.player
    name = player.name if player else None
    if owner is asker:
        return Reply(AlreadyLoggedIn(name))
    link = asker.link
    activity_before = asker.activity
    owner.activity.check_player_allowed(asker)
    resumed = _is_worth_resuming(owner, asker)
    is_redial = _is_redial(owner, asker)
    owner.state = owner.state.with_daily_seen_by(asker.state)
    if not resumed:
        owner.close_activity()
    left_room = None
    if player and not resumed and _may_stay(asker, owner):
        asker.adopt_state(owner.state)
        owner.end()
        asker.become_named_player(player)
    else:
        if activity_before.room_code != owner.activity.room_code:
            left_room = activity_before.room_code
        owner.attach(link)  # This comes first, so that a room which both are in is never empty.
        asker.revoke_ticket()
        asker.detach(dropped=False)
    session = link.session
    session.secret = tokens.format_key(secret)
    session.unrank_if_ineligible()
    await session.activity.finish_restoring()
    resumed = resumed and not session.in_lobby
    await session.flush()
    ending = await session.activity.repeat_ending() if resumed and is_redial else ()
    return Reply(
        LoggedIn(name, resumed, left_room), *ending, look=link.session.activity is not activity_before
    )


def reword_for_automatic_login(refusal: RefusedError, secret: str) -> RefusedError:
    """Return a refusal of `login` in words for a player whose page or client sent the secret for them.

    Such a player never saw their ticket, and cannot have mistyped it.
    """
    if refusal.code in (ErrorCode.WRONG_KEY, ErrorCode.TOO_FAST) and tokens.looks_like_a_ticket(secret):
        return RefusedError(refusal.code, "You were away too long, so any game or room you were in is gone.")
    return refusal


def log_out(session: Session) -> Reply:
    """End the session, and make a new guest of its connection."""
    event = LoggedOut(session.player.name if session.player else None, session.activity.room_code)
    session.replace_with_guest(same_person=False)
    return Reply(event, look=True)


async def _store_new_name(
    session: Session, name: str, write: Callable[[str, str], Awaitable[Player | None]]
) -> Player:
    """Return the player whom `write` stores, given a name and its folded form, or refuse the name."""
    allowance = session.hub.singleton(RateLimits).new_names
    address = session.link.address
    allowance.consume_or_refuse(address)
    try:
        player = await write(name, names.casefold_name(name))
    except StoreError:
        allowance.refund(address)
        text = "The name was not saved: the server cannot write to its disk. Try again soon."
        raise RefusedError(ErrorCode.STORAGE, text) from None
    if not player:
        offer = login_offer("If it is yours, type login and your key.")
        raise RefusedError(ErrorCode.NAME_TAKEN, f"The name {name} is taken.", offer)
    return player


def _rankings_awaiting_a_name(session: Session, *, skip_latest: bool) -> tuple[str, ...]:
    """Return the list of best times for each of a guest's wins that lacks only a name, oldest first."""
    games = session.state.history.entries if session.state.history else []
    rankings = tuple(ranking for game in games if (ranking := game.result.ranking_if_named))
    return rankings[:-1] if skip_latest else rankings


def _is_worth_resuming(owner: Session, asker: Session) -> bool:
    """Return whether the asker should be taken to the owner's activity."""
    activity = owner.activity
    if activity.room_code:
        return True
    if not owner.player:
        can_show = asker.link.display.is_line_mode or not activity.needs_line_mode
        return can_show and not owner.in_lobby
    if asker.activity.room_code:  # Only a begun game is a reason to leave a room.
        return activity.is_solo_game_running
    if activity.is_finished:  # Only the page or the client that was showing it goes back to it.
        return _is_redial(owner, asker)
    return activity.snapshot() is not None or owner.has_memory_only_activity


def _is_redial(owner: Session, asker: Session) -> bool:
    """Return whether the asker is the page or the client that the owner last played on."""
    shown_on = owner.state.inputs
    asked_on = asker.state.inputs
    return bool(shown_on and asked_on and shown_on.stream == asked_on.stream)


def _may_stay(asker: Session, owner: Session) -> bool:
    """Return whether the asker keeps their activity under the name. A classic game never changes hands."""
    activity = asker.activity
    if activity.room_code:
        return not asker.player and activity.is_player_allowed(owner)
    return activity.needs_line_mode


async def _authenticate(asker: Session, secret: str) -> Session:
    """Return the session that a key or ticket belongs to, or refuse it.

    Wrong tries from an address slow the next ones, but never lock out a classmate's right one.
    """
    wrong_keys = asker.hub.singleton(RateLimits).wrong_keys
    address = asker.link.address
    paid = wrong_keys.try_consume(address)
    if not paid:
        await asker.hub.clock.sleep(WRONG_KEY_DELAY_SECONDS)
    wrong = False
    try:
        if owner := await _find_owner(asker.hub, secret):
            return owner
        wrong = True
    finally:
        if paid and not wrong:  # A try that was cancelled or hit a bad disk is not counted either.
            wrong_keys.refund(address)
    if not paid:
        raise wrong_keys.refusal()
    if tokens.looks_like_a_ticket(secret):
        text = "That ticket is wrong, or has ended: after 10 minutes its game or room is gone."
        raise RefusedError(ErrorCode.WRONG_KEY, text)
    raise RefusedError(ErrorCode.WRONG_KEY, "No name has that key. Check it and try again.")


async def _find_owner(hub: Hub, secret: str) -> Session | None:
    """Return the session of a key or ticket. A name that has none gets one, restored from the store."""
    sessions = hub.singleton(Sessions)
    secret_hash = tokens.hash_key_or_ticket(secret)
    if tokens.looks_like_a_ticket(secret):
        if guest := sessions.by_ticket.get(secret_hash):
            await load_restored_guest_games(guest)
        return sessions.by_ticket.get(secret_hash)  # The ticket may have ended meanwhile.
    with store_errors_as_refusals():
        found = await hub.store.find_by_key(secret_hash)
    if not found:
        return None
    player, state = found
    if ban := hub.singleton(Bans).find_for_name(player.name):
        raise RefusedError(ErrorCode.BANNED, ban_sentence(f"The name {player.name} is banned", ban.until))
    if player not in sessions.by_player:
        Session.restore(hub, state).become_named_player(player)
    owner = sessions.by_player[player]
    if owner.player and owner.player.name != player.name:
        owner.rename(player)  # A `rename` was cut short, or a backup with another name has been restored.
    return owner
