"""The addresses of the page's screens. Each address stands for a command, so a link has no rules of its own.

The help, settings, account and lessons dialogs have addresses too, which the page opens by itself.
"""

import re
from urllib.parse import unquote

from ...play.events.learning import LessonShown, PuzzleShown, ReplayStep
from ...play.scene import Scene

HOME = "/"
_SOLO_GAME = "/play"  # This stands for no command, since a link must not start a game that is timed.

_PATH = re.compile(r"/([a-z]+)((?:/[^/]{1,120}){0,2})/?")
_COMMANDS = {
    "j": "join",
    "w": "watch",
    "r": "replay",
    "m": "results",
    "matches": "results all",
    **{name: name for name in ("history", "learn", "puzzle", "review", "rooms", "scores", "stats")},
}


def command_for_page_address(address: str) -> str | None:
    """Return the command that shows the screen at an address, or None if there is none."""
    if address == HOME:
        return "leave"
    if not (path := _PATH.fullmatch(address)) or path[1] not in _COMMANDS:
        return None
    return _COMMANDS[path[1]] + unquote(path[2]).replace("/", " ")


def scores_address(ranking: str) -> str:
    """Return the address of a list of best times."""
    return f"/scores/{ranking.replace(' ', '/')}"


def scene_page_address(scene: Scene) -> str:
    """Return the address of a scene."""
    if room_view := scene.room_view:
        return f"/{'j' if room_view.seated else 'w'}/{room_view.room.code}"
    match scene.caption:
        case ReplayStep(game=game):
            return f"/r/{game.id}" if game.id else _SOLO_GAME
        case LessonShown(number=number):
            return f"/learn/{number}"
        case PuzzleShown(kind=kind):
            return f"/puzzle/{kind}"
    return _SOLO_GAME if scene.board else HOME
