"""Being in a room, as a player or a watcher."""

from collections.abc import Hashable
from functools import cache

from ..engine.grid import Cell
from ..play.activity import Activity
from ..play.events.base import Event
from ..play.events.rooms import Invitation, LeftRoom
from ..play.grammar import read_moves
from ..play.refusals import Cause, RefusedError
from ..play.replies import Reply
from ..play.scene import Action, Phase, Presence, Scene
from ..play.session import Session
from ..play.shortcuts import DETAILS, TALK, with_shortcuts
from .room import Room


class Seat(Activity):
    """One member's side of a room."""

    __slots__ = ("_stage", "invitation", "member", "room")
    waits_unheld = False

    def __init__(self, room: Room, session: Session, seated: bool) -> None:
        self.room, self.member = room, room.admit(session, seated)
        self.invitation = Invitation(room.code, *session.link.dialled())
        self._stage = object()

    def handle(self, line: str) -> Reply | None:
        current = self.room.round
        if (moves := read_moves(current.level.grid, line)) is None:
            return None
        if not self.member.seated:
            raise RefusedError(Cause.NOT_PLAYING, f"You are watching. To play, type join {self.room.code}.")
        return current.move(self.member, moves)

    def scene(self) -> Scene:
        room, member = self.room, self.member
        current, view = room.round, room.view()
        board = current.board(member)
        return Scene(
            (self._stage, view.round, board is None),
            f"{view.kind} {view.code}",
            _actions(member is room.roster.host, member.seated, view.phase),
            board,
            current.is_playing(member),
            presence=Presence(view, member.name, member.seated, self.invitation, current.cursors()),
        )

    def leave(self) -> Event:
        self.drop()
        return LeftRoom(self.room.code)

    def hold(self, dropped: bool) -> bool:
        if self.member.seated:
            self.room.keep_seat(self.member)
        return self.member.seated

    def drop(self) -> None:
        self.room.remove(self.member)

    def reattached(self) -> None:
        self.invitation = Invitation(self.room.code, *self.member.session.link.dialled())
        self.room.reseat(self.member)

    def renamed(self) -> None:
        if player := self.member.session.player:
            self.room.roster.rename(self.member, player.name)

    def take_news(self) -> list[Event]:
        return self.room.feed.catch_up(self.member)

    def point(self, cell: Cell) -> None:
        self.room.round.point(self.member, cell)

    def is_entertaining(self) -> bool:
        return not self.room.round.is_playing(self.member) and self.room.round.anyone_playing()

    def audience(self) -> tuple[Hashable, bool]:
        return self.room.code, not self.member.seated


@cache
def _actions(hosting: bool, seated: bool, phase: Phase) -> tuple[Action, ...]:
    doubt = "End this round for everyone?" if hosting and phase is Phase.PLAYING else ""
    start = Action("n", "start" if hosting else "", "start", doubt)
    return with_shortcuts(start, TALK, DETAILS, Action("m", "leave", "leave", "Give up your seat?" * seated))
