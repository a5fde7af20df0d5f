"""The keys of a solo game. One that would cost the player something asks first."""

from ..engine.classic import State
from ..play.scene import Action
from ..play.shortcuts import HINT, MENU, ODDS, with_shortcuts

_UNDO = Action("u", "undo", "undo", note="take back the last move")
_PAUSE = Action("p", "pause", "pause", note="stop the clock and hide the board")
_RESUME = Action("p", "resume", "resume", note="go on"), Action(" ", "", "resume")
_RETRY = Action("r", "retry", "retry", note="this board again")
_REVIEW = Action("e", "review", "review", note="a coach's verdict on each move")
_REPLAY = Action("p", "replay", "replay", note="watch it again")


def keys_for(
    settings: str,
    is_daily: bool,
    state: State,
    paused: bool,
    begun: bool,
    worth_keeping: bool,
    may_rank: bool,
    is_only_try: bool,
) -> tuple[Action, ...]:
    giving_up = ("Set the daily aside? Its clock runs on." if is_daily else "Give up this game?") * begun
    onward = (
        Action("n", "new", f"play {settings}", giving_up * worth_keeping, "a new game"),
        MENU._replace(question=giving_up),
    )
    if state is not State.PLAYING:
        second_chances = () if is_daily else (_RETRY, _UNDO) if state is State.LOST else (_RETRY,)
        return with_shortcuts(*second_chances, _REVIEW, _REPLAY, *onward)
    if paused:
        return with_shortcuts(*_RESUME, *onward)
    warning = "Advice spends today's only ranked try. Take it? (For the keys, press i.)" * is_only_try
    unranking = "That unranks this game. Go ahead?" * (may_rank or is_only_try)
    advice = (action._replace(question=warning) for action in (HINT, ODDS))
    unlisted = (action._replace(label="", question=unranking) for action in (_UNDO, _PAUSE))
    return with_shortcuts(*advice, *onward, *unlisted)
