"""Interprets keys and clicks. Each changes the screen's state, or runs a command that line mode has too."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache

from ...engine.classic import GameStatus
from ...engine.grid import Cell
from ...play.language.notation import cell_name
from ...play.language.text import strip_controls
from ...play.replies import Outcome
from ...play.scene import Action, BoardView, Scene
from ...play.shortcuts import NAME
from ...play.symbols import FLAG
from ...protocols.editor import LineEditor
from ...protocols.events import Key
from ...protocols.keyboards import latin_letter_on_same_key
from ..view import SessionControls
from . import menu
from .keys import (
    CURSOR_STEPS,
    FRONTIER_KEYS,
    MORE,
    key_help_sheet,
    next_frontier_cell,
    step_cursor,
    view_switching_actions,
)
from .state import EMPTY_STATUS, ScreenState

_CONFIRM_KEYS = (" ", "enter")
_HELP_KEYS = ("i", "f1")
_MENU_STEPS = CURSOR_STEPS | {
    "home": CURSOR_STEPS["pageup"],
    "end": CURSOR_STEPS["pagedown"],
    "tab": (1, 0),
    "backtab": (-1, 0),
}


class CellAction(Enum):
    """What a click or a key does to a cell: open, chord or flag it."""

    OPEN = auto()  # A cell that is open already is chorded.
    CHORD = auto()
    FLAG = auto()  # A cell that is flagged already is unflagged.


class InputHandler:
    """Turns one player's keys and clicks into commands, or into changes to their `ScreenState`.

    The terminal and the page each work out what was clicked, and call a method such as `click_cell`.
    """

    __slots__ = ("_actions", "_by_key", "_controls", "_lines", "_state")

    def __init__(self, controls: SessionControls, state: ScreenState) -> None:
        self._controls = controls
        self._state = state
        self._actions: tuple[Action, ...] = ()
        self._by_key = _actions_by_key(())
        self._lines: dict[str, LineEditor] = {}  # Each command prefix, such as chat's, has its own history.

    def press_key(self, event: Key, scene: Scene) -> Outcome | None:
        """Handle a key, and return the outcome of the command that it ran, if any."""
        state = self._state
        key = latin_letter_on_same_key(event.name)
        if state.line:
            return self._press_in_line(event, state.line)
        if event.pasted:  # The letters of pasted text must not be played as keys.
            return None
        if key == "q":
            if state.can_leave:
                return self._controls.leave_full_screen()
            return self._controls.run_input_line("quit")
        if key == ":":
            self._open_line(None)
        elif key in _HELP_KEYS and not (state.sheet and state.sheet.secret):
            state.asking = None
            state.sheet = key_help_sheet(scene, state)
        elif state.asking:
            return self._answer(key, state.asking)
        elif state.sheet:
            # Enter may still be repeating from `name`, and a secret is never shown again.
            if key in (" ", "escape") or (key == "enter" and not state.sheet.secret):
                state.close_sheet()
        else:
            return self._press_in_scene(key, scene)
        return None

    def move_cursor(self, cell: Cell) -> None:
        """Move the cursor to a cell, and tell the game so that other players can see it."""
        self._state.cursor = cell
        self._controls.report_cursor(cell)

    def click_cell(self, cell: Cell, board: BoardView, intent: CellAction) -> Outcome | None:
        """Move the cursor to a clicked cell, and open, chord or flag it."""
        self.move_cursor(cell)
        return self._move(board, intent)

    def choose_menu_entry(self, index: int, scene: Scene) -> Outcome | None:
        """Run the menu entry at this index, or open its question."""
        state = self._state
        state.entry = index
        action = menu.selected_action(state.menu_on_show(scene), state)
        state.close_more_menu()
        return self._run_action(action)

    def cycle_level(self, index: int, scene: Scene) -> None:
        """Select the menu entry at this index, and switch it to the next level."""
        self._state.entry = index
        menu.move_menu_selection(self._state.menu_on_show(scene), self._state, 0, 1)

    def handle_background_click(self) -> None:
        """Handle a click on nothing: close the open question or sheet, unless something would be lost."""
        state = self._state
        if state.asking or state.line:
            if not (state.line and state.line.text):
                state.close_prompt()
        elif state.sheet and not state.sheet.secret:
            state.close_sheet()

    def _open_line(self, action: Action | None) -> None:
        state = self._state
        state.asking = action
        state.line = self._lines.setdefault(state.command_prefix, LineEditor())
        state.line.start_new_line()

    def _press_in_line(self, key: Key, line: LineEditor) -> Outcome | None:
        state = self._state
        if key.name == "enter" and not key.pasted:
            command = state.command_prefix + line.text
            # A login key must stay out of the history.
            line.submit(remember="login" not in command.lower().split()[:1])
            state.close_prompt()
            return self._run_typed(command.rstrip())
        if key.name == "escape" or (key.name == "backspace" and not line.text):
            state.close_prompt()
        elif len(key.name) > 1 or strip_controls(key.name):
            line.press(key)
        return None

    def _run_typed(self, command: str) -> Outcome | None:
        """Run a command line, but ask first if it would make a second player of one who has a name."""
        words = command.lower().split()
        name = self._controls.player_name
        if name and len(words) > 1 and words[0] == NAME.command_name:
            question = f"Make a separate player? To keep {name}'s scores, use rename."
            return self._run_action(Action("", "", command, question))
        return self._controls.run_input_line(command)

    def _answer(self, key: str, action: Action) -> Outcome | None:
        if key in ("enter", "y", "escape", "n"):
            self._state.close_prompt()
        return self._controls.run_input_line(action.command) if key in ("enter", "y") else None

    def _press_in_scene(self, key: str, scene: Scene) -> Outcome | None:
        state = self._state
        if state.is_more_menu_open:
            return self._press_in_menu(key, scene)
        if scene.actions is not self._actions:
            self._actions = scene.actions
            self._by_key = _actions_by_key(scene.actions)
        if key in self._by_key:
            return self._run_action(self._by_key[key])
        board = state.board_on_show(scene)
        if board and key in CURSOR_STEPS:
            self.move_cursor(step_cursor(board, state.cursor, key))
        elif board and (key in _CONFIRM_KEYS or key == "f"):
            return self._move(board, CellAction.FLAG if key == "f" else CellAction.OPEN)
        elif board and key in FRONTIER_KEYS:
            self.move_cursor(next_frontier_cell(board, state.cursor, key))
        elif key == "escape":
            state.status = EMPTY_STATUS
            state.advice = None
        elif key == "?":  # This scene has no hint, or its action would have taken the key.
            state.sheet = key_help_sheet(scene, state)
        elif any(key == toggle.key for toggle in view_switching_actions(scene, state)):
            self._toggle_view(key, scene)
        elif scene.menu:
            return self._press_in_menu(key, scene)
        return None

    def _toggle_view(self, key: str, scene: Scene) -> None:
        if key == MORE.key:
            self._state.open_more_menu()
        else:
            self._state.overview = not self._state.should_show_room_overview(scene)

    def _press_in_menu(self, key: str, scene: Scene) -> Outcome | None:
        state = self._state
        if not (entries := state.menu_on_show(scene)) or key in ("escape", MORE.key):
            state.close_more_menu()
        elif key in _CONFIRM_KEYS:
            return self.choose_menu_entry(state.entry, scene)
        else:
            menu.move_menu_selection(entries, state, *_MENU_STEPS.get(key, (0, 0)))
        return None

    def _move(self, board: BoardView, intent: CellAction) -> Outcome | None:
        if board.state is not GameStatus.PLAYING:
            return None  # A key pressed once too often must not wipe out the result.
        grid = board.level.grid
        cell = self._state.cursor
        row, column = grid.row_and_column(cell)
        symbol = board.rows[row][column]
        name = cell_name(grid, cell)
        if intent is CellAction.FLAG:
            if frames := self._state.recent_boards:
                symbol = frames.symbol_seen_before_click(board, cell, self._controls.clock.now())
            return self._controls.run_input_line(f"{'u' if symbol == FLAG else 'f'} {name}")
        return self._controls.run_input_line(name) if intent is CellAction.OPEN or symbol.isdigit() else None

    def _run_action(self, action: Action) -> Outcome | None:
        if action.takes_text:
            self._open_line(action)
        elif action.question:
            self._state.asking = action
        else:
            return self._controls.run_input_line(action.command)
        return None


# Every key is looked up here, and a table that players share stays in the CPU's cache.
@lru_cache(maxsize=1024)
def _actions_by_key(actions: tuple[Action, ...]) -> Mapping[str, Action]:
    """Return the first action for each key."""
    return {action.key: action for action in reversed(actions)}
