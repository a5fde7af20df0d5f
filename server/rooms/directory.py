"""The open rooms."""

from functools import partial
from itertools import count
from random import Random
from typing import TypeVar

from ..engine.classic import Layout
from ..play.hub import Hub
from ..play.players.tokens import new_room_code
from .options import RoomOptions
from .room import Room
from .round import Round

R = TypeVar("R", bound=Room)

_NO_LINK = 0  # connections count from 1


class Directory:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self.by_code: dict[str, Room] = {}
        self._draws = count(1)

    def open(
        self, style: type[R], kind: type[Round], options: RoomOptions, layout: Layout, code: str = ""
    ) -> R:
        while not code or code in self.by_code:
            code = new_room_code()
        room = style(self._hub, code, kind, options, layout, partial(self.by_code.pop, code))
        self.by_code[code] = room
        return room

    def public(self) -> list[Room]:
        """Those that a stranger could enter and find company in, busiest first."""
        rooms = [room for room in self.by_code.values() if room.options.public and not room.sanctions.locked]
        return sorted(
            (room for room in rooms if not room.roster.deserted), key=lambda r: -len(r.roster.people)
        )

    def random(self) -> Random:
        """For what no player asked for, so that it leaves their own run of seeded boards alone."""
        return self._hub.board_random(_NO_LINK, next(self._draws))
