"""The open rooms."""

from functools import partial

from ..engine.classic import Layout
from ..engine.level import Level
from ..play.hub import Hub
from ..play.tokens import new_room_code
from .room import Room
from .round import Round


class Directory:
    def __init__(self, hub: Hub) -> None:
        self._clock = hub.clock
        self.by_code: dict[str, Room] = {}

    def open(self, kind: type[Round], level: Level, lives: int, layout: Layout) -> Room:
        while (code := new_room_code()) in self.by_code:
            pass
        self.by_code[code] = Room(
            self._clock, code, kind, level, lives, layout, partial(self.by_code.pop, code)
        )
        return self.by_code[code]
