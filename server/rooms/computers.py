"""Giving computers their names and their seats."""

from ..play.refusals import Cause, RefusedError
from .bot import Bot, Skill
from .directory import Directory
from .member import Member
from .room import Room

MOST_COMPUTERS_IN_A_ROOM = 20
MOST_COMPUTERS = 2000  # on the server. Past it, only the few that fill a quick race are seated.

_WORDS = """Fern Flint Moss Wren Birch Clay Dune Ember Frost Gale Heath Jade
Kelp Lark Maple Newt Opal Pike Reed Slate Thorn Vale Wisp Zinc"""
_NAMES = [f"{word}[bot]" for word in _WORDS.split()]  # no person's name can hold a bracket


def check_computer_fits(directory: Directory, room: Room | None = None) -> None:
    if room and len(room.roster.computers) >= MOST_COMPUTERS_IN_A_ROOM:
        text = f"A room takes at most {MOST_COMPUTERS_IN_A_ROOM} computers. To remove one, type kick NAME."
        raise RefusedError(Cause.TOO_MANY_COMPUTERS, text)
    if sum(len(each.roster.computers) for each in directory.by_code.values()) >= MOST_COMPUTERS:
        text = f"This server runs at most {MOST_COMPUTERS} computers, and all are in use. Try again later."
        raise RefusedError(Cause.TOO_MANY_COMPUTERS, text)


def new_bot(room: Room, skill: Skill) -> Member:
    """Its name is none that the standings still show."""
    random, shown = room.hub.shared(Directory).random(), {each.name for each in room.view().standings}
    names = [name for name in _NAMES if name not in shown]
    if not names:
        raise RefusedError(Cause.TOO_MANY_COMPUTERS, "No more computers can be seated until the next round.")
    return Member(random.choice(names), Bot(skill, random))
