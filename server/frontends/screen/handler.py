"""What keys and picks mean. Each one changes the state, or becomes a command that line mode has too."""

from enum import Enum, auto

from ...engine.classic import State
from ...engine.grid import Cell
from ...play.language.notation import cell_name
from ...play.language.text import strip_controls
from ...play.replies import Outcome
from ...play.scene import Action, Board, Scene
from ...play.symbols import FLAG
from ...protocols.editor import LineEditor
from ...protocols.events import Key
from ...protocols.keyboards import latin_key
from ..view import Controls
from . import menu
from .cursor import LEAPS, STEPS, leapt, stepped
from .key_help import key_help_sheet
from .state import NO_MESSAGE, ScreenState
from .switches import MORE, switches

_GO = (" ", "enter")
_HELP = ("i", "f1")
_MENU_STEPS = STEPS | {"home": STEPS["pageup"], "end": STEPS["pagedown"], "tab": (1, 0), "backtab": (-1, 0)}


class Intent(Enum):
    """What a pick on a cell is for."""

    OPEN = auto()  # or chord, if it is open
    CHORD = auto()
    FLAG = auto()  # or unflag


class Handler:
    """One player's input. A layout turns a click or a tap into one of the `pick` methods."""

    __slots__ = ("_actions", "_by_key", "_controls", "_lines", "_state")

    def __init__(self, controls: Controls, state: ScreenState) -> None:
        self._controls, self._state = controls, state
        self._actions: tuple[Action, ...] = ()
        self._by_key: dict[str, Action] = {}
        self._lines: dict[str, LineEditor] = {}  # by stem, so that chat and commands each have a history

    def press(self, event: Key, scene: Scene) -> Outcome | None:
        state, key = self._state, latin_key(event.name)
        if state.line:
            return self._type(event, state.line)
        if event.pasted:  # or its letters would be played as keys
            return None
        if key == "q":
            return self._controls.leave_screen() if state.can_leave else self._controls.run("quit")
        if key == ":":
            self._open_line(None)
        elif key in _HELP and not (state.page and state.page.secret):
            state.asking, state.page = None, key_help_sheet(scene, state)
        elif state.asking:
            return self._answer(key, state.asking)
        elif state.page:
            # Enter may still be repeating from `name`, and a secret is never shown again.
            if key in (" ", "escape") or (key == "enter" and not state.page.secret):
                state.close_page()
        else:
            return self._play(key, scene)
        return None

    def point(self, cell: Cell) -> None:
        self._state.cursor = cell
        self._controls.point(cell)

    def pick_cell(self, cell: Cell, board: Board, intent: Intent) -> Outcome | None:
        self.point(cell)
        return self._move(board, intent)

    def pick_entry(self, index: int, scene: Scene) -> Outcome | None:
        state = self._state
        state.entry = index
        action = menu.chosen(state.menu_on_show(scene), state)
        state.show_more(False)
        return self._act(action)

    def pick_level(self, index: int, scene: Scene) -> None:
        """The next level, for that entry of the menu."""
        self._state.entry = index
        menu.move_in(self._state.menu_on_show(scene), self._state, 0, 1)

    def pick_elsewhere(self) -> None:
        """Outside a question or over a page, which closes it unless something would be lost."""
        state = self._state
        if state.asking or state.line:
            if not (state.line and state.line.text):
                state.stop_asking()
        elif state.page and not state.page.secret:
            state.close_page()

    def _open_line(self, action: Action | None) -> None:
        state = self._state
        state.asking = action
        state.line = self._lines.setdefault(state.stem, LineEditor())
        state.line.begin()

    def _type(self, key: Key, line: LineEditor) -> Outcome | None:
        state = self._state
        if key.name == "enter" and not key.pasted:
            command = state.stem + line.text
            line.submit(remember="login" not in command.lower().split()[:1])  # a key is for nobody's eyes
            state.stop_asking()
            return self._controls.run(command.rstrip())
        if key.name == "escape" or (key.name == "backspace" and not line.text):
            state.stop_asking()
        elif len(key.name) > 1 or strip_controls(key.name):
            line.press(key)
        return None

    def _answer(self, key: str, action: Action) -> Outcome | None:
        if key in ("enter", "y", "escape", "n"):
            self._state.stop_asking()
        return self._controls.run(action.command) if key in ("enter", "y") else None

    def _play(self, key: str, scene: Scene) -> Outcome | None:
        state = self._state
        if state.shows_more:
            return self._choose(key, scene)
        if scene.actions is not self._actions:
            self._actions, self._by_key = scene.actions, {each.key: each for each in reversed(scene.actions)}
        if key in self._by_key:
            return self._act(self._by_key[key])
        board = state.board_on_show(scene)
        if board and key in STEPS:
            self.point(stepped(board, state.cursor, key))
        elif board and (key in _GO or key == "f"):
            return self._move(board, Intent.FLAG if key == "f" else Intent.OPEN)
        elif board and key in LEAPS:
            self.point(leapt(board, state.cursor, key))
        elif key == "escape":
            state.message, state.advice = NO_MESSAGE, None
        elif key == "?":  # where it is not a hint
            state.page = key_help_sheet(scene, state)
        elif any(key == switch.key for switch in switches(scene, state)):
            self._switch(key, scene)
        elif scene.menu:
            return self._choose(key, scene)
        return None

    def _switch(self, key: str, scene: Scene) -> None:
        if key == MORE.key:
            self._state.show_more(True)
        else:
            self._state.overview = not self._state.wants_overview(scene)

    def _choose(self, key: str, scene: Scene) -> Outcome | None:
        state = self._state
        if not (entries := state.menu_on_show(scene)) or key in ("escape", MORE.key):
            state.show_more(False)
        elif key in _GO:
            return self.pick_entry(state.entry, scene)
        else:
            menu.move_in(entries, state, *_MENU_STEPS.get(key, (0, 0)))
        return None

    def _move(self, board: Board, intent: Intent) -> Outcome | None:
        if board.state is not State.PLAYING:
            return None  # a key pressed once too often must not wipe out the result
        grid, cell, sight = board.level.grid, self._state.cursor, self._state.sight
        row, column = grid.locate(cell)
        sign, name = board.rows[row][column], cell_name(grid, cell)
        if intent is Intent.FLAG:
            seen = sight.touch(board, cell, self._controls.clock.now()) if sight else sign
            return self._controls.run(f"{'u' if seen == FLAG else 'f'} {name}")
        return self._controls.run(name) if intent is Intent.OPEN or sign.isdigit() else None

    def _act(self, action: Action) -> Outcome | None:
        if action.command.endswith(" "):
            self._open_line(action)
        elif action.question:
            self._state.asking = action
        else:
            return self._controls.run(action.command)
        return None
