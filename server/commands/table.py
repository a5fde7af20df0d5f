"""The table of every command, which drives parsing, help and suggestions.

Three commands that belong to no one topic are defined here too: `help` and `again`, which look other
commands up in the table, and `quit`.
"""

from types import ModuleType

from ..games.table import GAMES
from ..play.activity import Activity
from ..play.events.base import DisconnectReason, Goodbye, HelpShown
from ..play.events.rooms import LeftRoom
from ..play.language.grammar import normalise_input
from ..play.language.normalise import strip_punctuation
from ..play.message import Offer
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import Outcome, Reply
from ..play.scene import VerbatimScene
from ..play.session import Session
from ..rooms.seat import seat_of
from . import assists, chat, coach, display, ghost, hosting, players, playing, results, rooms, scores
from .command import Command, command
from .help import commands_by_name, help_overview, help_page

GOODBYE = Reply(Goodbye(DisconnectReason.QUIT), closes=True)

_NEW_GAME_KEY = "n"


@command("help", "the commands, or more on a command or topic", optional="[COMMAND]")
def _help(session: Session, typed: str) -> Reply:
    subject = strip_punctuation(normalise_input(typed))
    return Reply(
        HelpShown(help_page(TOPICS, subject) if subject else help_overview(TOPICS, session.activity))
    )


@command("again", "another game like this one")
def _again(session: Session, typed: str) -> Outcome | None:
    name, _, arguments = _new_game_command(session.activity).partition(" ")
    return COMMANDS[name].run(session, arguments)


def _new_game_command(activity: Activity) -> str:
    """Return the line that starts another game like this one, or refuse if that would cost something.

    The line is that of full screen's key for a new game, so each activity says only once what "another" is.
    """
    scene = activity.scene()
    if isinstance(scene, VerbatimScene):
        return next(f"play {name}" for name, game in GAMES.items() if isinstance(activity, game))
    action = next((action for action in scene.actions if action.key == _NEW_GAME_KEY), None)
    if not action:
        return "play"
    if action.needs_prompt and not action.loses_nothing:
        offer = Offer("Go ahead", action.command, lead="To go ahead")
        raise RefusedError(ErrorCode.GAME_IN_PLAY, "That would cut short what is being played.", offer)
    return action.command


@command("quit", "disconnect")
def _quit(session: Session, typed: str) -> Reply:
    seat = seat_of(session)
    # A named player's seat is held for them, so they do not leave the room.
    if seat and not (session.player and seat.member.seated):
        return Reply(LeftRoom(seat.room.code), *GOODBYE.events, closes=True)
    return GOODBYE


def _defined_in(*modules: ModuleType) -> list[Command]:
    """Return the commands of these modules, in the order in which they are written."""
    return [each for module in modules for each in vars(module).values() if isinstance(each, Command)]


TOPICS: dict[str, list[Command]] = {
    "solo": [*_defined_in(playing), _again, *_defined_in(assists)],
    "coach": _defined_in(coach, ghost),
    "together": _defined_in(rooms, chat, results),
    "hosting": _defined_in(hosting),
    "names": _defined_in(players, scores),
    "display": [*_defined_in(display), _help, _quit],
}
COMMANDS = commands_by_name(TOPICS)
