"""The server's open rooms, and the limits on the computers that they seat."""

from functools import partial
from itertools import count
from random import Random
from typing import TypeVar

from ..engine.classic import MineLayout
from ..play.hub import Hub
from ..play.message import Offer
from ..play.players.tokens import new_room_code
from ..play.refusals import ErrorCode, RefusedError
from .bot import Bot, BotSkill
from .member import Member
from .room import Room
from .round import RoomOptions, Round

R = TypeVar("R", bound=Room)

MOST_COMPUTERS_IN_A_ROOM = 20
MOST_COMPUTERS = 2000  # On the server. Past this, only the few that fill a quick race are seated.

_BOT_WORDS = """Fern Flint Moss Wren Birch Clay Dune Ember Frost Gale Heath Jade
Kelp Lark Maple Newt Opal Pike Reed Slate Thorn Vale Wisp Zinc"""
_BOT_NAMES = [f"{word}[bot]" for word in _BOT_WORDS.split()]  # No person's name can hold a bracket.
_NO_CONNECTION = 0  # Connections are numbered from 1.


class RoomDirectory:
    """All the rooms that are open on the server, by code."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self.by_code: dict[str, Room] = {}
        self._draws = count(1)

    def open_room(
        self,
        room_class: type[R],
        round_class: type[Round],
        options: RoomOptions,
        layout: MineLayout,
        code: str = "",
    ) -> R:
        """Open an empty room, under `code` if that is free and otherwise under a new one."""
        while not code or code in self.by_code:
            code = new_room_code()
        room = room_class(self._hub, code, round_class, options, layout, partial(self.by_code.pop, code))
        self.by_code[code] = room
        return room

    def joinable_public_rooms(self) -> list[Room]:
        """Return the rooms that a stranger could enter and find company in, busiest first."""
        rooms = [
            room
            for room in self.by_code.values()
            if room.options.public and not room.moderation.locked and not room.roster.has_nobody_connected
        ]
        return sorted(rooms, key=lambda room: -len(room.roster.seated_people))

    def new_random(self) -> Random:
        """Return a generator for a bot or a quick race's board, which leaves players' seeded boards alone."""
        return self._hub.board_random(_NO_CONNECTION, next(self._draws))

    def check_computer_limits(self, room: Room | None = None) -> None:
        """Refuse one more computer if the server, or the given room, has as many as it allows."""
        if room and len(room.roster.computers) >= MOST_COMPUTERS_IN_A_ROOM:
            text = f"A room takes at most {MOST_COMPUTERS_IN_A_ROOM} computers."
            kick = Offer("Remove one", "kick", argument="NAME", lead="To remove one")
            raise RefusedError(ErrorCode.TOO_MANY_COMPUTERS, text, kick)
        if sum(len(each.roster.computers) for each in self.by_code.values()) >= MOST_COMPUTERS:
            text = (
                f"This server runs at most {MOST_COMPUTERS} computers, and all are in use. Try again later."
            )
            raise RefusedError(ErrorCode.TOO_MANY_COMPUTERS, text)

    def new_bot_member(self, room: Room, skill: BotSkill) -> Member:
        """Return a bot to seat in a room, with a name that the room's standings do not already show."""
        random = self.new_random()
        shown = {standing.name for standing in room.shared_view().standings}
        names = [name for name in _BOT_NAMES if name not in shown]
        if not names:
            text = "No more computers can be seated until the next round."
            raise RefusedError(ErrorCode.TOO_MANY_COMPUTERS, text)
        return Member(random.choice(names), Bot(skill, random))
