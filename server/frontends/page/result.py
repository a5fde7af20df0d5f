"""Describes the page's result card, which ends a solo game.

The card has two halves. The outcome, the time and the buttons come from the scene, so any frame can give
them. The summary, such as a place in the scores, comes with the last move or a redial, and the page
keeps it.
"""

from collections.abc import Sequence

from ...engine.classic import GameStatus
from ...play.events.base import Event
from ...play.events.games import BoardCodeShown, GameEndStats, Lost, Won
from ...play.events.learning import LossSummary, WinReplaySaved
from ...play.language.text import ordinal
from ...play.message import Figure, Figures, Message
from ...play.persistence.data import UnrankedReason
from ...play.scene import Scene
from ..words import message_for_events
from ..words.games import WHY_UNRANKED, count_figures, duration_text, rate_figures
from .addresses import scores_address
from .messages import JsonObject, message_json

ON_THE_CARD = (Won, Lost, LossSummary, GameEndStats, WinReplaySaved, BoardCodeShown)


def has_result_card(scene: Scene) -> bool:
    """Return whether the scene is a solo game that has ended. Lessons, puzzles and replays have captions."""
    board = scene.board
    return (
        board is not None and board.state is not GameStatus.PLAYING and not (scene.room_view or scene.caption)
    )


def has_button_on_result_card(command_name: str) -> bool:
    """Return whether the card has the button for one of a finished game's commands."""
    return command_name in ("play", "review", "replay", "retry", "undo")


def result_card_json(scene: Scene) -> JsonObject | None:
    """Return a finished solo game's outcome, time and buttons, or None in any other scene."""
    if not (scene.board and has_result_card(scene)):
        return None
    buttons = [
        {"label": action.label, "key": action.key, "command": action.command}
        for action in scene.actions
        if has_button_on_result_card(action.command_name)
    ]
    return {
        "won": scene.board.state is GameStatus.WON,
        "time": duration_text(scene.board.seconds),
        "buttons": buttons,
    }


def result_summary_json(events: Sequence[Event]) -> JsonObject:
    """Return what a reply adds to the card, which is only a standing if a new name has made a win rank."""
    summary: JsonObject = {}
    figures: list[Figure] = []
    for event in events:
        match event:
            case Won():
                summary |= _standing(event)
            case Lost():
                summary["standing"] = message_json(message_for_events(event))
            case LossSummary():
                figures.append(Figure("Solved", f"{event.solved / max(event.bbbv, 1):.0%}"))
            case GameEndStats():
                figures += count_figures(event)
                if event.won:
                    figures += rate_figures(event)
                summary["figures"] = message_json(Message(Figures(tuple(figures))))
    return summary


def _standing(won: Won) -> JsonObject:
    if won.unranked is UnrankedReason.NO_NAME:
        words = "Take a name, and this win goes into the scores."
    elif won.unranked:
        words = f"Unranked: {WHY_UNRANKED[won.unranked]}."
    elif not won.saved:
        words = "It will rank once it is saved."
    elif not won.best:
        words = "It ranks."
    elif won.is_best:
        words = f"{ordinal(won.best.place)} in {won.ranking}."
    else:
        best = duration_text(won.best.seconds)
        words = f"Your best is still {best}, {ordinal(won.best.place)} in {won.ranking}."
    scores = None if won.unranked else scores_address(won.ranking)
    return {"standing": message_json(Message(words)), "isBest": won.is_best, "scores": scores}
