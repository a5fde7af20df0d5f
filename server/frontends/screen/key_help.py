"""The page that explains the keys: those of the moment first, then those that never change."""

from ...play.scene import Action, Scene
from ...play.shortcuts import STANDING_KEYS
from .parts import Sheet
from .state import ScreenState
from .switches import switches

_NAMES = {" ": "space", "escape": "esc"}


def key_name(action: Action) -> str:
    return _NAMES.get(action.key, action.key)


def key_help_sheet(scene: Scene, state: ScreenState) -> Sheet:
    told = [
        (key_name(action), action.note or action.label) for action in switches(scene, state) + scene.actions
    ]
    here = [f"  {key:16}{meaning}" for key, meaning in told if meaning]
    return Sheet("\n".join([*["Here"] * bool(here), *here, STANDING_KEYS]))
