"""The open rooms."""

from functools import partial
from itertools import count
from random import Random
from typing import TypeVar

from ..engine.classic import Layout
from ..play.hub import Hub
from ..play.players.tokens import new_room_code
from ..play.refusals import ErrorCode, RefusedError
from .bot import Bot, Skill
from .member import Member
from .room import Room
from .round import RoomOptions, Round

MOST_COMPUTERS_IN_A_ROOM = 20
MOST_COMPUTERS = 2000  # on the server. Past it, only the few that fill a quick race are seated.

_WORDS = """Fern Flint Moss Wren Birch Clay Dune Ember Frost Gale Heath Jade
Kelp Lark Maple Newt Opal Pike Reed Slate Thorn Vale Wisp Zinc"""
_NAMES = [f"{word}[bot]" for word in _WORDS.split()]  # no person's name can hold a bracket


R = TypeVar("R", bound=Room)

_NO_LINK = 0  # connections count from 1


class RoomDirectory:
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


def check_computer_fits(directory: RoomDirectory, room: Room | None = None) -> None:
    if room and len(room.roster.computers) >= MOST_COMPUTERS_IN_A_ROOM:
        text = f"A room takes at most {MOST_COMPUTERS_IN_A_ROOM} computers. To remove one, type kick NAME."
        raise RefusedError(ErrorCode.TOO_MANY_COMPUTERS, text)
    if sum(len(each.roster.computers) for each in directory.by_code.values()) >= MOST_COMPUTERS:
        text = f"This server runs at most {MOST_COMPUTERS} computers, and all are in use. Try again later."
        raise RefusedError(ErrorCode.TOO_MANY_COMPUTERS, text)


def new_bot(room: Room, skill: Skill) -> Member:
    """Its name is none that the standings still show."""
    random, shown = room.hub.shared(RoomDirectory).random(), {each.name for each in room.view().standings}
    names = [name for name in _NAMES if name not in shown]
    if not names:
        raise RefusedError(
            ErrorCode.TOO_MANY_COMPUTERS, "No more computers can be seated until the next round."
        )
    return Member(random.choice(names), Bot(skill, random))
