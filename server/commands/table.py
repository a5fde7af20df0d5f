"""Every command, by name. It drives parsing, `help` and the suggestions."""

from ..games.game import Game
from ..play.events.base import Goodbye, Parting, Text
from ..play.replies import Outcome, Reply
from ..play.session import Session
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

_TOPICS = (
    playing,
    advice,
    second_chances,
    learning,
    replays,
    rooms,
    hosting,
    chat,
    ghost,
    players,
    scores,
    looking,
    display,
)  # in the order of `help`


@command("help [COMMAND]", "this list, or more on one command")
def _help(session: Session, typed: str) -> Reply:
    return explain(COMMANDS, session, typed)


@command("rules", "how the game is played")
def _rules(session: Session, typed: str) -> Reply:
    return Reply(Text(session.activity.about if isinstance(session.activity, Game) else RULES))


@command("again", "another game like this one")
def _again(session: Session, typed: str) -> Outcome | None:
    name, _, arguments = another_game(session).partition(" ")
    return COMMANDS[name].run(session, arguments)


@command("quit", "disconnect")
def _quit(session: Session, typed: str) -> Reply:
    return GOODBYE


_DEFINED = [each for topic in _TOPICS for each in vars(topic).values() if isinstance(each, Command)]
COMMANDS: dict[str, Command] = {each.name: each for each in (*_DEFINED, _again, _rules, _help, _quit)}
