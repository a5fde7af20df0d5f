"""Every command, by name. It drives parsing, `help` and the suggestions."""

from types import ModuleType

from ..play.events.base import Goodbye, Parting, Text
from ..play.events.rooms import LeftRoom
from ..play.replies import Outcome, Reply
from ..play.session import Session
from ..rooms.seat import Seat
from . import (
    advice,
    chat,
    display,
    ghost,
    hosting,
    learning,
    looking,
    players,
    playing,
    replays,
    rooms,
    scores,
    second_chances,
)
from .again import another_game
from .command import Command, command
from .help import explain
from .pages import RULES

GOODBYE = Reply(Goodbye(Parting.QUIT), closes=True)


@command("help [COMMAND]", "the commands, or more on one command or topic")
def _help(session: Session, typed: str) -> Reply:
    return explain(TOPICS, session, typed)


@command("rules", "how the game is played")
def _rules(session: Session, typed: str) -> Reply:
    return Reply(Text(session.activity.about or RULES))


@command("again", "another game like this one")
def _again(session: Session, typed: str) -> Outcome | None:
    name, _, arguments = another_game(session).partition(" ")
    return COMMANDS[name].run(session, arguments)


@command("quit", "disconnect")
def _quit(session: Session, typed: str) -> Reply:
    seat = session.activity
    if isinstance(seat, Seat) and not (session.player and seat.member.seated):  # a name keeps its seat
        return Reply(LeftRoom(seat.room.code), *GOODBYE.events, closes=True)
    return GOODBYE


def _defined_in(*modules: ModuleType) -> list[Command]:
    return [each for module in modules for each in vars(module).values() if isinstance(each, Command)]


TOPICS: dict[str, list[Command]] = {
    "solo": [*_defined_in(playing), _again, *_defined_in(advice, second_chances)],
    "coach": [_rules, *_defined_in(learning, replays, ghost)],
    "together": _defined_in(rooms, chat),
    "hosting": _defined_in(hosting),
    "names": _defined_in(players, scores),
    "display": [*_defined_in(looking, display), _help, _quit],
}
COMMANDS = {each.name: each for commands in TOPICS.values() for each in commands}
