"""The keys and the menu of a solo game. A key that would cost the player something asks first."""

from dataclasses import dataclass
from functools import lru_cache

from ..engine.classic import GameStatus
from ..play.scene import Action, BoardView
from ..play.shortcuts import (
    HINT,
    HISTORY,
    MENU,
    NAME,
    ODDS,
    RENAME,
    REVIEW,
    RULES,
    TICKET,
    with_standard_keys,
)

WORTH_KEEPING_SECONDS = 30  # The key for a new game asks before it gives up one that has run this long.

_UNDO = Action("u", "undo", "undo", note="take back the last move")
_PAUSE = Action("p", "pause", "pause", note="stop the clock and hide the board")
_RESUME = Action("p", "resume", "resume", note="go on"), Action(" ", "", "resume")
_RETRY = Action("r", "retry", "retry", note="this board again")
_REPLAY = Action("p", "replay", "replay", note="watch it again")
_DESCRIBE = Action("", "Describe a cell", "look ", "Which cell, like c4, or which row?")
MORE_FOR_A_NAME = _DESCRIBE, RULES, HISTORY, RENAME
MORE_FOR_A_GUEST = NAME, TICKET, _DESCRIBE, RULES, HISTORY


@dataclass(frozen=True, eq=False)
class SoloKeyRules:
    """The questions that a kind of solo game asks before a costly key, and whether it allows a retry."""

    leave_question: str = "Give up this game?"
    advice_question: str = ""
    has_one_try: bool = False


def solo_key_actions(
    board: BoardView, settings: str, rules: SoloKeyRules, *, is_named: bool, can_rank: bool
) -> tuple[Action, ...]:
    """Return the keys on offer in a solo game whose board is `board`."""
    is_long = board.seconds >= WORTH_KEEPING_SECONDS
    # Every frame comes here, and the cache looks up positional arguments fastest.
    return _keys(settings, rules, is_named, can_rank, board.state, board.paused, board.ticking, is_long)


@lru_cache(maxsize=1024)  # A level has a few dozen sets of keys, and all its players share them.
def _keys(
    settings: str,
    rules: SoloKeyRules,
    is_named: bool,
    can_rank: bool,
    state: GameStatus,
    paused: bool,
    ticking: bool,
    is_long: bool,
) -> tuple[Action, ...]:
    leave_question = rules.leave_question if ticking or paused else ""
    new_game_question = leave_question if rules.has_one_try or is_long else ""
    onward = (
        Action("n", "new", f"play {settings}", new_game_question, "a new game"),
        MENU._replace(question=leave_question),
    )
    if state is not GameStatus.PLAYING:
        if rules.has_one_try:
            return with_standard_keys(REVIEW, _REPLAY, *onward)
        second_chances = (_RETRY, _UNDO) if state is GameStatus.LOST else (_RETRY,)
        return with_standard_keys(*second_chances, REVIEW, _REPLAY, *onward)
    if paused:
        return with_standard_keys(*_RESUME, *onward)
    at_stake = ticking and can_rank
    unrank_question = (
        "That unranks this game. Go ahead?" if at_stake and (is_named or rules.has_one_try) else ""
    )
    advice_question = (rules.advice_question or unrank_question) if at_stake else ""
    advice = (action._replace(question=advice_question) for action in (HINT, ODDS))
    unlisted = (
        action._replace(label="", button=action.label, question=unrank_question) for action in (_UNDO, _PAUSE)
    )
    return with_standard_keys(*advice, *onward, *unlisted)
