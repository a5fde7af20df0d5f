"""The open rooms, the seats kept in them, and when a room closes."""

from functools import partial

from ..engine.classic import Layout
from ..engine.level import Level
from .ports import Clock
from .records import Player
from .room import Attendee, Member, Room
from .tokens import new_room_code

DESERTED_ROOM_SECONDS = 600


class Lobby:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.rooms: dict[str, Room] = {}
        self.kept_seats: dict[Player, Member] = {}

    def open_room(self, kind: type[Room], level: Level, lives: int, layout: Layout) -> Room:
        while (code := new_room_code()) in self.rooms:
            pass
        room = self.rooms[code] = kind(self._clock, code, level, lives)
        room.open(layout)
        return room

    def leave(self, member: Member, news: str = "left") -> None:
        if member.player and not member.attendee:
            del self.kept_seats[member.player]
        member.room.remove(member, news)
        self.review(member.room)

    def drop(self, member: Member) -> None:
        """The member's connection has gone."""
        if not (member.player and member.seated):
            self.leave(member)
            return
        self.kept_seats[member.player] = member
        member.room.keep_seat(member)
        self.review(member.room)

    def reseat(self, member: Member, attendee: Attendee) -> None:
        """A named player has logged in again."""
        assert member.player
        self.kept_seats.pop(member.player, None)
        member.room.reseat(member, attendee)
        self.review(member.room)

    def review(self, room: Room) -> None:
        """Call after anyone comes or goes."""
        if room.closing:
            room.closing.cancel()
            room.closing = None
        if room.deserted and room.seats:
            room.closing = self._clock.call_later(DESERTED_ROOM_SECONDS, partial(self._close, room))
        elif room.deserted:
            self._close(room)

    def _close(self, room: Room) -> None:
        room.close()
        del self.rooms[room.code]
        for seat in room.seats:
            assert seat.player, "only a named player keeps a seat"
            del self.kept_seats[seat.player]
