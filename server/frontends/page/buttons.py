"""Describes a scene's actions as the page's buttons, and says where each one goes."""

from ...engine.classic import GameStatus
from ...play.events.learning import ReplayStep
from ...play.message import Form, Message
from ...play.room_forms import LEVEL
from ...play.scene import Action, Scene
from ...play.shortcuts import HISTORY, MENU, NAME, RENAME, RULES, SWEEP, TICKET
from ..screen.keys import BOARD_KEYS, COMMAND_KEY, HELP_KEY, LINES_KEY, MENU_KEYS, MORE, action_for_offer
from ..screen.parts import ScreenParts
from .messages import JsonObject, form_json
from .result import has_button_on_result_card, has_result_card

# The account and the help dialogs stand in for these.
_IN_THE_HEADER = (HISTORY, NAME, RENAME, RULES, TICKET)
_REPLAY_BUTTONS = ("next mistake", "retry", "review")  # The slider stands in for a replay's other actions.


def buttons_json(parts: ScreenParts, scene: Scene) -> list[JsonObject]:
    """Describe the actions on offer. One whose place is "keys" has its button elsewhere, or needs none."""
    offers = Message(parts.caption).offers
    in_caption = [action_for_offer(offer, parts.actions) for offer in offers]
    buttons = []
    for action in parts.actions:
        if action in BOARD_KEYS + MENU_KEYS:
            continue
        button = _choice(action) | {"key": action.key, "place": "actions"}
        if action in in_caption or not _is_in_bar(action, scene):
            button["place"] = "keys"
        elif not action.label and action.button:
            button |= {"label": action.button, "minor": True}
        if action is COMMAND_KEY:
            button |= {"stem": "", "question": "Command"}
        buttons.append(button)
    return buttons


def more_menu_json(scene: Scene) -> list[JsonObject]:
    """Describe the entries of a scene's menu of further commands."""
    entries = []
    for action in scene.more:
        if action in _IN_THE_HEADER:
            continue
        form = action.form
        if action.takes_level:
            form = Form(action.label, action.command_name, (LEVEL,))
        details = {"command": action.command, "note": action.note, "form": form and form_json(form)}
        entries.append(_choice(action) | details)
    return entries


def _choice(action: Action) -> JsonObject:
    """Describe a button or a menu entry. The page itself asks for any text, and sends the whole command."""
    typed = {"stem": action.command, "question": action.question} if action.takes_text else {}
    return {"label": action.label} | typed


def _is_in_bar(action: Action, scene: Scene) -> bool:
    if action in (HELP_KEY, COMMAND_KEY, LINES_KEY) or action.key == MENU.key:
        return False
    if action.key == MORE.key:
        return bool(scene.room_view)
    if isinstance(scene.caption, ReplayStep):
        return action.command.startswith(_REPLAY_BUTTONS)
    if action is SWEEP:
        if scene.caption:  # Lessons and puzzles are about single moves.
            return False
        return scene.takes_moves and scene.board is not None and scene.board.state is GameStatus.PLAYING
    return not (has_result_card(scene) and has_button_on_result_card(action.command_name))
