"""The commands for names and tickets. Their rules are in `play/players/accounts.py`."""

from ..play.events.players import NameChanged, TicketShown
from ..play.events.records import OwnNameErased
from ..play.events.rooms import LeftRoom, TicketOnScreenWarning
from ..play.interfaces import StoreError
from ..play.language.grammar import normalise_input
from ..play.message import Offer
from ..play.players import accounts, names
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Reply
from ..play.session import Session
from ..rooms.names import (
    InterruptedErasureFinisher,
    finish_erasing_players,
    pass_guest_places_to_name,
    rename_in_rooms,
)
from ..rooms.seat import seat_of
from .command import command


@command(
    "name",
    "claim a name, and get its key",
    "A name keeps your scores, your unfinished game and your seat in a room.",
    "If you have one already, this makes a separate player. rename changes yours.",
    required="NAME",
)
async def claim_name(session: Session, typed: str) -> Reply:
    """Give the player the name that they typed, and show them its key."""
    guest_id = session.state.guest_id
    reply = await accounts.claim_name(session, names.read_name(typed))
    if guest_id and session.player:
        pass_guest_places_to_name(session.hub, guest_id, session.player)
    return reply


@command(
    "rename",
    "change your name",
    "You keep your key, scores, games and seat. Anyone can then claim the old name.",
    required="NAME",
)
async def rename(session: Session, typed: str) -> Reply:
    """Change the player's name to the one that they typed."""
    if not (former := session.player):
        offer = Offer("Take a name", "name", "to take one", argument="NAME")
        raise RefusedError(ErrorCode.NO_NAME, "You are a guest, with no name to change.", offer)
    player = await accounts.rename(session, former, names.read_name(typed))
    rename_in_rooms(session.hub, player)
    await session.flush()  # Otherwise a crash could bring a room back with the old name.
    return Reply(NameChanged(player.name, former.name))


@command(
    "ticket",
    "a guest's key, for coming back after a drop",
    "login TICKET takes back your game or seat, until 10 minutes after a drop.",
)
def show_ticket(session: Session, typed: str) -> Reply:
    """Show a guest the ticket with which they can log in again."""
    if session.player:
        offer = accounts.login_offer("Your name's key brings you back: login KEY.")
        raise RefusedError(ErrorCode.HAS_NAME, "A ticket is for guests.", offer)
    seat = seat_of(session)
    warning = TicketOnScreenWarning() if seat and seat.is_host else None
    return Reply(TicketShown(session.ticket(), asked=True), warning)


@command("login", "take back your name and game", "It also takes a guest's ticket.", required="KEY")
async def login(session: Session, typed: str) -> Reply:
    """Log in with the key or ticket that the player typed."""
    return await accounts.log_in(session, normalise_input(typed))


@command(
    "logout", "become a new guest", "It leaves any room. A name keeps its scores and its unfinished game."
)
def logout(session: Session, typed: str) -> Reply:
    """Make the player a new guest."""
    return accounts.log_out(session)


@command(
    "forget",
    "erase your name and all its games, for good",
    "Give your own name, to show that you mean it. Anyone can then claim it.",
    "The server's logs and backups are not changed.",
    required="NAME",
)
async def forget_name(session: Session, typed: str) -> Reply:
    """Erase the player's name and all its games, and make them a new guest."""
    player = session.player
    store = session.hub.store
    if not player:
        offer = accounts.login_offer("To erase a name, first log in with its key.")
        raise RefusedError(ErrorCode.NO_NAME, "You are a guest.", offer)
    if names.casefold_name(typed) != names.casefold_name(player.name):
        offer = Offer("Erase your name", "forget", argument="NAME", sentence=f"forget {player.name}")
        raise RefusedError(ErrorCode.BAD_ARGUMENT, "You can erase only your own name:", offer)
    try:
        await store.erase_player(player)
    except StoreError:
        text = "Nothing was erased: the server cannot write to its disk. Try again soon."
        raise RefusedError(ErrorCode.STORAGE, text) from None
    except BaseException:  # The player hung up, but a write that has started goes ahead.
        session.hub.singleton(InterruptedErasureFinisher).is_pending = True
        raise
    left_room = session.activity.room_code
    session.replace_with_guest(same_person=True)
    await finish_erasing_players(session.hub, {player})
    return Reply(OwnNameErased(player.name), LeftRoom(left_room) if left_room else None, look=True)
