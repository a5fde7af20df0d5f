"""The keys that mean the same in every game and room."""

from .scene import Action

HINT, ODDS = Action("?", "hint", "hint"), Action("o", "odds", "odds")
TALK, DETAILS = Action("t", "talk", "say ", "Type your message, then Enter."), Action("v", "room", "look")
_SHORTCUTS = HINT, ODDS, TALK, DETAILS, Action("s", "sweep", "sweep")


def with_shortcuts(*listed: Action) -> tuple[Action, ...]:
    """The actions that an activity lists, and the other shortcuts unlisted."""
    keys = {action.key for action in listed}
    return *listed, *(action._replace(label="") for action in _SHORTCUTS if action.key not in keys)
