"""The actions on offer, as buttons. A terminal lists only those that fit a line, but a phone has no keys."""

from itertools import takewhile

from ...engine.classic import State
from ...play.scene import Action, Scene
from ...play.shortcuts import DETAILS
from ..screen.parts import Parts
from ..screen.state import ScreenState
from .encoding import Fields

_BY_POINTING = ("open", "flag", "choose", "go")  # the board and the menu are their own buttons
_STEPS = ("home", "up", "left", "right", "down", "end")  # side by side, as on a tape player
_TOOLS: dict[str, Fields] = {
    "i": {"label": "keys"},
    ":": {"label": "command", "stem": "", "question": "Type a command, such as help."},
    "q": {"label": "text"},
}


def choice(action: Action) -> Fields:
    """The page itself asks for any text, and sends the whole command."""
    typed = {"stem": action.command, "question": action.question} if action.command.endswith(" ") else {}
    return {"label": action.label} | typed


def buttons(parts: Parts, scene: Scene, state: ScreenState) -> list[Fields]:
    offered = [action for action in parts.actions if action.command or action.label not in _BY_POINTING]
    offered.sort(key=lambda action: _STEPS.index(action.key) if action.key in _STEPS else -1)
    return [choice(action) | {"key": action.key} | _placing(action, scene, state) for action in offered]


def _placing(action: Action, scene: Scene, state: ScreenState) -> Fields:
    if not action.command and action.key in _TOOLS:
        return {"place": "tools"} | _TOOLS[action.key]
    place = "answers" if state.is_modal else "steps" if action.key in _STEPS else "actions"
    if action.label or not _is_worth_a_button(action, scene):
        return {"place": place}
    words = takewhile(lambda word: word.islower() or len(word) < 4, action.command.split())  # but no id
    return {"place": place, "label": " ".join(words), "minor": True}


def _is_worth_a_button(unlisted: Action, scene: Scene) -> bool:
    """One with no note is a second key for something, or only says why it is not offered."""
    if unlisted.command == "sweep":
        return scene.takes_moves and scene.board is not None and scene.board.state is State.PLAYING
    return bool(unlisted.note) and unlisted.command != DETAILS.command
