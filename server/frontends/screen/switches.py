"""The keys that change what is on show, and nothing in the game."""

from ...play.scene import Action, Scene
from .state import ScreenState

MORE = Action("c", "more", "", note="a menu of the commands that have no key")
_UNLISTED_MORE = MORE._replace(label="")  # a solo game's own keys fill the bottom line
OVERVIEW = Action("b", "boards", "", note="everyone's boards")
_OWN_BOARD = Action("b", "my board", "", note="your own board")


def switches(scene: Scene, state: ScreenState) -> tuple[Action, ...]:
    more = (_UNLISTED_MORE if scene.board and not scene.room_view else MORE,) if scene.more else ()
    if not scene.room_view or not scene.board or scene.takes_moves:
        return more
    room = scene.room_view.room
    if not any(standing.rows for standing in room.standings):
        return more
    if state.wants_overview(scene):
        return *more, _OWN_BOARD
    return *more, OVERVIEW._replace(label="podium", note="the podium") if room.podium else OVERVIEW
