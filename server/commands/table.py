"""Every command, by name. It drives parsing, `help` and the suggestions."""

from ..play.events.base import Goodbye, Parting
from ..play.replies import Reply
from ..play.session import Session
from . import advice, display, players, playing, rooms, scores
from .command import Command, command
from .help import explain

GOODBYE = Reply(Goodbye(Parting.QUIT), closes=True)

_TOPICS = playing, advice, rooms, players, scores, display  # in the order of `help`


@command("help [COMMAND]", "this list, or more on one command")
def _help(session: Session, typed: str) -> Reply:
    return explain(COMMANDS, session, typed)


@command("quit", "disconnect")
def _quit(session: Session, typed: str) -> Reply:
    return GOODBYE


_DEFINED = [each for topic in _TOPICS for each in vars(topic).values() if isinstance(each, Command)]
COMMANDS: dict[str, Command] = {each.name: each for each in (*_DEFINED, _help, _quit)}
