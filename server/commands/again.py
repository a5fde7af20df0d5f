"""What `again` stands for."""

from ..games.table import GAMES
from ..play.refusals import Cause, RefusedError
from ..play.scene import Transcript
from ..play.session import Session


def another_game(session: Session) -> str:
    """The command of full screen's `n` key, so that each activity says only once what "another" is."""
    scene = session.activity.scene()
    if isinstance(scene, Transcript):
        return next(f"play {name}" for name, game in GAMES.items() if isinstance(session.activity, game))
    action = next((action for action in scene.actions if action.key == "n"), None)
    if not action:
        return "play"
    if action.question:
        raise RefusedError(Cause.GAME_IN_PLAY, f"{action.question} If so, type {action.command}.")
    return action.command
