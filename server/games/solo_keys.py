"""The keys and the menu of a solo game. One that would cost the player something asks first."""

from functools import lru_cache

from ..engine.classic import State
from ..play.scene import Action, Board
from ..play.shortcuts import HINT, HISTORY, MENU, NAME, ODDS, RULES, TICKET, with_shortcuts

WORTH_KEEPING_SECONDS = 30  # `n` asks before it gives up a game that has run this long

_UNDO = Action("u", "undo", "undo", note="take back the last move")
_PAUSE = Action("p", "pause", "pause", note="stop the clock and hide the board")
_RESUME = Action("p", "resume", "resume", note="go on"), Action(" ", "", "resume")
_RETRY = Action("r", "retry", "retry", note="this board again")
_REVIEW = Action("e", "review", "review", note="a coach's verdict on each move")
_REPLAY = Action("p", "replay", "replay", note="watch it again")
_DESCRIBE = Action("", "Describe a cell", "look ", "Type a cell like c4, or a row's letter, then Enter.")
MORE_FOR_A_NAME = _DESCRIBE, RULES, HISTORY
MORE_FOR_A_GUEST = NAME, TICKET, *MORE_FOR_A_NAME


def keys_for(
    board: Board, settings: str, is_daily: bool, is_named: bool, can_rank: bool
) -> tuple[Action, ...]:
    is_long = board.seconds >= WORTH_KEEPING_SECONDS
    return _keys(settings, is_daily, is_named, can_rank, board.state, board.paused, board.ticking, is_long)


@lru_cache(maxsize=1024)  # a level has a few dozen sets of keys, and all its players share them
def _keys(
    settings: str,
    is_daily: bool,
    is_named: bool,
    can_rank: bool,
    state: State,
    paused: bool,
    ticking: bool,
    is_long: bool,
) -> tuple[Action, ...]:
    begun, worth_keeping = ticking or paused, is_daily or is_long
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
    at_stake = ticking and can_rank
    warning = "Advice spends today's only ranked try. Take it? (For the keys, press i.)" * (
        at_stake and is_daily
    )
    unranking = "That unranks this game. Go ahead?" * (at_stake and (is_named or is_daily))
    advice = (action._replace(question=warning) for action in (HINT, ODDS))
    unlisted = (
        action._replace(label="", button=action.label, question=unranking) for action in (_UNDO, _PAUSE)
    )
    return with_shortcuts(*advice, *onward, *unlisted)
