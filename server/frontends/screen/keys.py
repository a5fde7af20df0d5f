"""The keys of full screen itself: where they move the cursor, which are on offer, and how they are named."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

from ...engine.grid import Cell
from ...engine.level import WIDTHS
from ...play.message import Heading, Message, Offer, Table
from ...play.scene import Action, BoardView, Scene
from ...play.shortcuts import KEY_HELP
from ...play.symbols import HIDDEN
from ..plain_text import message_as_text
from .parts import Sheet
from .state import ScreenState

_FAR = WIDTHS.stop  # This is further than any board goes.
# Each key moves the cursor this many rows down and columns right.
CURSOR_STEPS = {
    **dict.fromkeys(("up", "k"), (-1, 0)),
    **dict.fromkeys(("down", "j"), (1, 0)),
    **dict.fromkeys(("left", "h"), (0, -1)),
    **dict.fromkeys(("right", "l"), (0, 1)),
    "pageup": (-_FAR, 0),
    "pagedown": (_FAR, 0),
    "home": (0, -_FAR),
    "end": (0, _FAR),
}
FRONTIER_KEYS = {"tab": 1, "backtab": -1}


def step_cursor(board: BoardView, cursor: Cell, key: str) -> Cell:
    """Return the cell that an arrow or paging key moves the cursor to, stopping at the board's edges."""
    grid = board.level.grid
    down, right = CURSOR_STEPS[key]
    row, column = divmod(cursor, grid.stride)
    row, column = row + down, column + right
    if not (0 <= row < grid.height and 0 <= column < grid.width):
        row, column = min(max(row, 0), grid.height - 1), min(max(column, 0), grid.width - 1)
    return row * grid.stride + column


def next_frontier_cell(board: BoardView, cursor: Cell, key: str) -> Cell:
    """Return the cell that Tab or Shift-Tab moves the cursor to: the next hidden one beside a number.

    The search goes in reading order, wraps round, and passes over flags.
    """
    grid = board.level.grid
    frontier = grid.with_neighbours(_cells(board, "012345678")) & _cells(board, HIDDEN)
    end = frontier.bit_length()
    order = [*chain(range(cursor + 1, end), range(cursor))][:: FRONTIER_KEYS[key]]
    return next((cell for cell in order if frontier >> cell & 1), cursor)


def _cells(board: BoardView, symbols: str) -> int:
    """Return the cells that show one of these symbols, as a bit set. A space pads each row to the stride."""
    return int("".join(["1" if symbol in symbols else "0" for symbol in " ".join(board.rows)[::-1]]), 2)


# These actions have no command, because the input handler carries them out itself.
BOARD_KEYS = Action(" ", "open", ""), Action("f", "flag", "")
MENU_KEYS = Action("arrows", "choose", ""), Action("enter", "go", "")
HELP_KEY = Action("i", "keys", "")
COMMAND_KEY = Action(":", "command", "")
LINES_KEY = Action("q", "lines", "")
MORE = Action("c", "more", "", note="a menu of the commands that have no key")
_ANSWER_KEYS = Action("enter", "yes", ""), Action("escape", "no", "")
_CLOSE_KEY = Action(" ", "close", "")
_BACK_KEY = Action("escape", "back", "")
_QUIT_KEY = Action("q", "quit", "")
_UNLISTED_MORE = MORE._replace(label="")  # A solo game's own keys fill the bottom line.
_OVERVIEW = Action("b", "boards", "", note="everyone's boards")
_PODIUM = Action("b", "podium", "", note="the podium")
_OWN_BOARD = Action("b", "my board", "", note="your own board")

_KEY_NAMES = {" ": "space", "escape": "esc"}


def key_name(action: Action) -> str:
    """Return the name of an action's key as the player reads it, such as "space"."""
    return _KEY_NAMES.get(action.key, action.key)


def available_actions(scene: Scene, state: ScreenState) -> tuple[Action, ...]:
    """Return every action whose key works at the moment, in the order of the bottom line."""
    always = HELP_KEY, COMMAND_KEY, LINES_KEY if state.can_leave else _QUIT_KEY
    if state.is_confirmation_open:
        return _ANSWER_KEYS + always
    if state.sheet:
        return _CLOSE_KEY, *always
    if state.is_more_menu_open:
        return *MENU_KEYS, _BACK_KEY, *always
    pointing = MENU_KEYS if scene.menu else BOARD_KEYS if scene.takes_moves else ()
    return pointing + view_switching_actions(scene, state) + scene.actions + always


def view_switching_actions(scene: Scene, state: ScreenState) -> tuple[Action, ...]:
    """Return the actions that switch to another view, such as everyone's boards, and run no command."""
    more = (_UNLISTED_MORE if scene.board and not scene.room_view else MORE,) if scene.more else ()
    if not scene.room_view or not scene.board or scene.takes_moves:
        return more
    room = scene.room_view.room
    if not any(standing.rows for standing in room.standings):
        return more
    if state.should_show_room_overview(scene):
        return *more, _OWN_BOARD
    return *more, _PODIUM if room.podium else _OVERVIEW


def key_help_sheet(scene: Scene, state: ScreenState) -> Sheet:
    """Return the sheet that explains the keys: this scene's first, then those that never change."""
    actions = view_switching_actions(scene, state) + scene.actions
    rows = tuple((key_name(each), each.note or each.label) for each in actions if each.note or each.label)
    here = Message(Heading("Here"), Table((), rows)) if rows else None
    return Sheet(Message(here, KEY_HELP))


def action_for_offer(offer: Offer, actions: Iterable[Action]) -> Action | None:
    """Return the action whose key runs an offer's command, if there is one."""
    command = f"{offer.command} " if offer.argument else offer.command
    return next((action for action in actions if action.key and action.command == command), None)


def text_with_key_prompts(message: Message, actions: Sequence[Action]) -> str:
    """Return a message as text for full screen, where an offer names its key or what to type after `:`."""
    return message_as_text(message, partial(_word_offers, actions))


def _word_offers(actions: Sequence[Action], offers: Sequence[Offer]) -> str:
    """Return one sentence that says how to accept any of these offers."""
    first = offers[0]
    if first.sentence and not first.why and not action_for_offer(first, actions):
        return first.sentence  # Only this says what the offer is for, and it may keep a key off the screen.
    choices = []
    last_verb = ""
    for offer in offers:
        if action := action_for_offer(offer, actions):
            verb = "press"
            choice = f"{key_name(action)} {offer.why or f'({offer.label.lower()})'}"
        else:
            verb = "type"
            choice = f":{offer.usage} {offer.why}".rstrip()
        choices.append(choice if verb == last_verb else f"{verb} {choice}")
        last_verb = verb
    *others, last = choices
    sentence = f"{', '.join(others)}, or {last}" if others else last
    if first.lead:
        return f"{first.lead}, {sentence}."
    return f"{sentence[0].upper()}{sentence[1:]}."
