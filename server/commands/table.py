"""Every command, by name. It drives parsing, `help` and the suggestions."""

from types import ModuleType

from ..games.table import GAMES
from ..play.events.base import DisconnectReason, Goodbye, Text
from ..play.events.rooms import LeftRoom
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Outcome, Reply
from ..play.scene import Transcript
from ..play.session import Session
from ..rooms.seat import Seat
from . import assists, chat, coach, display, ghost, hosting, players, playing, rooms, scores
from .command import Command, command
from .help import RULES, explain


def another_game(session: Session) -> str:
    """The command of full screen's `n` key, so that each activity says only once what "another" is."""
    scene = session.activity.scene()
    if isinstance(scene, Transcript):
        return next(f"play {name}" for name, game in GAMES.items() if isinstance(session.activity, game))
    action = next((action for action in scene.actions if action.key == "n"), None)
    if not action:
        return "play"
    if action.question:
        raise RefusedError(ErrorCode.GAME_IN_PLAY, f"{action.question} If so, type {action.command}.")
    return action.command


GOODBYE = Reply(Goodbye(DisconnectReason.QUIT), closes=True)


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
    "solo": [*_defined_in(playing), _again, *_defined_in(assists)],
    "coach": [_rules, *_defined_in(coach, ghost)],
    "together": _defined_in(rooms, chat),
    "hosting": _defined_in(hosting),
    "names": _defined_in(players, scores),
    "display": [*_defined_in(display), _help, _quit],
}
COMMANDS = {each.name: each for commands in TOPICS.values() for each in commands}
