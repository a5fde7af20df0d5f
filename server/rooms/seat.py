"""Being in a room, as a player or a watcher."""

from collections.abc import Hashable
from functools import cache
from typing import NoReturn

from ..engine.grid import Cell
from ..play.activity import Activity
from ..play.events.base import Event
from ..play.events.games import NotSaved
from ..play.events.rooms import Invitation, LeftRoom, PublicAddress, RacersBoard
from ..play.language.grammar import read_moves
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Outcome, Reply
from ..play.scene import Action, Phase, PlayerRoomView, Scene
from ..play.session import Session
from ..play.shortcuts import DETAILS, NAME, TALK, TICKET, with_shortcuts
from .bot import SKILLS
from .member import Member
from .room import Room

_ASK_NAME = "Type their name, then Enter."
_END_FOR_ALL = "End this round for everyone?"
_ASK_OPTIONS = "Type any of: a level, lives N, limit SECONDS, limit off, show, show off."


@cache
def _keys(hosting: bool, seated: bool, phase: Phase) -> tuple[Action, ...]:
    doubt = _END_FOR_ALL if hosting and phase is Phase.PLAYING else ""
    start = Action("n", "start" if hosting else "", "start", doubt)
    return with_shortcuts(start, TALK, DETAILS, Action("m", "leave", "leave", "Give up your seat?" * seated))


@cache
def _menu(
    hosting: bool, seated: bool, phase: Phase, race: bool, locked: bool, guest: bool
) -> tuple[Action, ...]:
    """The most needed first, since `help` opens with the first few."""
    playing = phase is Phase.PLAYING
    watch = Action("", "Watch", "watch", "Give up your seat?" * playing, "and give up your seat")
    entries = [
        (hosting and playing, Action("", "End the round", "end", _END_FOR_ALL)),
        (hosting, Action("", "Start on a level", "start {level}", _END_FOR_ALL * playing)),
        (hosting and race, Action("", "Start with options", "start ", _ASK_OPTIONS, "lives, limit, show")),
        *((hosting and race, Action("", f"Add a computer: {name}", f"bot {name}")) for name in SKILLS),
        (True, watch if seated else Action("", "Take a seat", "join")),
        (hosting and locked, Action("", "Unlock the room", "unlock")),
        (hosting and not locked, Action("", "Lock the room", "lock", note="nobody new may enter")),
        (hosting, Action("", "Remove someone", "kick ", _ASK_NAME)),
        (hosting, Action("", "Mute someone", "mute ", _ASK_NAME)),
        (hosting, Action("", "Unmute someone", "unmute ", _ASK_NAME)),
        (hosting, Action("", "Hand the room over", "host ", _ASK_NAME)),
        (race, Action("", "See a racer's board", "look ", _ASK_NAME)),
        (True, Action("", "Ignore someone", "ignore ", _ASK_NAME, "or stop ignoring them")),
        (guest, NAME),
        (guest, TICKET),
    ]
    return tuple(action for offered, action in entries if offered)


class Seat(Activity):
    """One member's side of a room."""

    __slots__ = ("_activity_seen", "_session", "_stage", "invitation", "member", "room")
    waits_unheld = False

    def __init__(self, room: Room, member: Member, session: Session) -> None:
        self.room, self.member, self._session = room, member, session
        self.invitation = (
            self._invitation() if session.connected else Invitation(room.code, PublicAddress("", None))
        )
        self._stage = object()
        self._activity_seen = room.activity_count

    @property
    def kind(self) -> str:
        return self.room.round.kind if self.member.seated else "watching"

    @property
    def hosting(self) -> bool:
        return self.member is self.room.hosting.acting

    def handle(self, line: str) -> Outcome | None:
        room, member = self.room, self.member
        current, member.heard_at = room.round, room.hub.clock.now()
        if (moves := read_moves(current.level.grid, line)) is None:
            return None
        if not member.seated:
            raise RefusedError(ErrorCode.NOT_PLAYING, f"You are watching. To play, type join {room.code}.")
        reply = current.move(member, moves)
        room.activity_count += 1
        return self._once_saved(reply) if member.player and not current.is_playing(member) else reply

    async def _once_saved(self, reply: Reply) -> Reply:
        """A record that the player is told of must survive a crash."""
        if self.room.round.shares_a_board or await self._session.saved():
            return reply
        return Reply(*reply.events, NotSaved(), look=True)

    def scene(self) -> Scene:
        room, member = self.room, self.member
        current, seated, hosting = room.round, member.seated, self.hosting
        view = room.view(current.shows_boards_to(member))
        board = current.board(member) if seated or view.shares_a_board else None
        chat = room.feed.chat.latest(self._session.ignored)
        return Scene(
            (self._stage, room.rounds_begun, seated, board is None),
            f"{view.kind} {view.code}",
            _keys(hosting, seated, view.phase),
            board,
            current.is_playing(member),
            room_view=PlayerRoomView(
                view, member.name, seated, self.invitation, current.cursors(), room.seconds_left, chat
            ),
            more=_menu(hosting, seated, view.phase, not view.shares_a_board, view.locked, not member.player),
        )

    def look_at(self, name: str) -> Reply:
        current = self.room.round
        racer = self.room.roster.named(name, *current.racers())
        if current.shares_a_board or racer is self.member:
            return Reply(look=True)
        if not (board := current.board(racer)):
            raise RefusedError(ErrorCode.NOT_PLAYING, f"{racer.name} has no board in this round.")
        if not current.shows_boards_to(self.member):
            whose = "your" if current.options.show else "the"
            raise RefusedError(
                ErrorCode.SECRET, f"The others' boards are secret until {whose} round is over."
            )
        return Reply(RacersBoard(racer.name, board.level.grid, board.rows))

    # What happens to the player

    def leave(self) -> Event:
        self.drop()
        return LeftRoom(self.room.code)

    def hold(self, dropped: bool) -> bool:
        if (held := self.member.seated or dropped) and not self.room.closed:
            self.room.hold(self.member, dropped)
        return held

    def drop(self) -> None:
        if not self.room.closed:
            self.room.remove(self.member)

    def reattached(self) -> None:
        self.invitation = self._invitation()
        self.room.welcome_back(self.member)

    def renamed(self) -> None:
        room, guest, player = self.room, self.member, self._session.player
        if room.roster.former_of(player):  # the name has results here, and may have had this round's board
            self.member = room.add(room.roster.member_for(self._session), guest.seated)
            if guest is room.hosting.acting:
                room.hosting.hand_over(self.member)
            room.remove(guest)
        elif player:
            room.roster.rename(guest, player)

    def run_to_advise(self) -> NoReturn:
        raise RefusedError(ErrorCode.NO_ADVICE, "There are no hints or odds in a room.")

    @property
    def room_code(self) -> str:
        return self.room.code

    def take_news(self) -> list[Event]:
        return self.room.feed.catch_up(self.member)

    def point(self, cell: Cell) -> None:
        self.member.heard_at = self.room.hub.clock.now()
        self.room.round.point(self.member, cell)

    def suppresses_idle_timeout(self) -> bool:
        current, seen, self._activity_seen = self.room.round, self._activity_seen, self.room.activity_count
        return seen != self._activity_seen or (
            not current.is_playing(self.member) and current.anyone_playing()
        )

    def audience(self) -> tuple[Hashable, bool]:
        return self.room.code, not self.member.seated

    def _invitation(self) -> Invitation:
        return Invitation(self.room.code, self._session.link.public_address())
