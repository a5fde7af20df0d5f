"""Being in a room, as a player or a watcher."""

from collections.abc import Hashable
from typing import NoReturn

from ..engine.grid import Cell
from ..play.activity import Activity
from ..play.events.base import Event
from ..play.events.games import NotSaved
from ..play.events.rooms import Directions, Invitation, LeftRoom, RacersBoard
from ..play.language.grammar import read_moves
from ..play.refusals import Cause, RefusedError
from ..play.replies import Outcome, Reply
from ..play.scene import Presence, Scene
from ..play.session import Session
from . import actions
from .member import Member
from .room import Room


class Seat(Activity):
    """One member's side of a room."""

    __slots__ = ("_session", "_stage", "_stirs", "invitation", "member", "room")
    waits_unheld = False

    def __init__(self, room: Room, member: Member, session: Session) -> None:
        self.room, self.member, self._session = room, member, session
        self.invitation = (
            self._invitation() if session.connected else Invitation(room.code, Directions("", None))
        )
        self._stage = object()
        self._stirs = room.stirs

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
            raise RefusedError(Cause.NOT_PLAYING, f"You are watching. To play, type join {room.code}.")
        reply = current.move(member, moves)
        room.stirs += 1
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
            actions.keys(hosting, seated, view.phase),
            board,
            current.is_playing(member),
            presence=Presence(
                view, member.name, seated, self.invitation, current.cursors(), room.seconds_left, chat
            ),
            more=actions.menu(
                hosting, seated, view.phase, not view.shares_a_board, view.locked, not member.player
            ),
        )

    def look_at(self, name: str) -> Reply:
        current = self.room.round
        racer = self.room.roster.named(name, *current.racers())
        if current.shares_a_board or racer is self.member:
            return Reply(look=True)
        if not (board := current.board(racer)):
            raise RefusedError(Cause.NOT_PLAYING, f"{racer.name} has no board in this round.")
        if not current.shows_boards_to(self.member):
            whose = "your" if current.options.show else "the"
            raise RefusedError(Cause.SECRET, f"The others' boards are secret until {whose} round is over.")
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
        raise RefusedError(Cause.NO_ADVICE, "There are no hints or odds in a room.")

    @property
    def room_code(self) -> str:
        return self.room.code

    def take_news(self) -> list[Event]:
        return self.room.feed.catch_up(self.member)

    def point(self, cell: Cell) -> None:
        self.member.heard_at = self.room.hub.clock.now()
        self.room.round.point(self.member, cell)

    def is_entertaining(self) -> bool:
        current, seen, self._stirs = self.room.round, self._stirs, self.room.stirs
        return seen != self._stirs or (not current.is_playing(self.member) and current.anyone_playing())

    def audience(self) -> tuple[Hashable, bool]:
        return self.room.code, not self.member.seated

    def _invitation(self) -> Invitation:
        return Invitation(self.room.code, self._session.link.dialled())
