"""What keys and picks mean. Each one changes the state, or becomes a command that line mode has too."""

from ...engine.classic import State
from ...engine.grid import Cell
from ...play.notation import cell_name
from ...play.replies import Outcome
from ...play.scene import Action, Board, Scene
from ...play.signs import FLAG
from ...play.text import harmless
from ...protocols.events import Key
from ...protocols.lines import MAX_LINE_BYTES
from ..view import Controls
from . import menu
from .state import NO_MESSAGE, ScreenState

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
STEPS |= {"k": STEPS["up"], "j": STEPS["down"], "h": STEPS["left"], "l": STEPS["right"]}
_GO = (" ", "enter")
_LISTED_AS = {"space": " ", "esc": "escape"}


class Handler:
    """One player's input. A layout turns a click or a tap into one of the `pick` methods."""

    __slots__ = ("_controls", "_state")

    def __init__(self, controls: Controls, state: ScreenState) -> None:
        self._controls, self._state = controls, state

    def press(self, event: Key, scene: Scene) -> Outcome | None:
        state, key = self._state, event.name.lower()
        if state.typed is not None:
            return self._type(event, state.typed)
        if event.pasted:  # or its letters would be played as keys
            return None
        if key == "q":
            return self._controls.leave_screen() if state.can_leave else self._controls.run("quit")
        if key == ":":
            state.asking, state.typed = None, ""
        elif state.asking:
            return self._answer(key, state.asking)
        elif state.page:
            # Enter may still be repeating from `name`, and a secret is never shown again.
            if key in (" ", "escape") or (key == "enter" and not state.page.secret):
                state.close_page()
        else:
            return self._play(key, scene)
        return None

    def pick_action(self, key: str, scene: Scene) -> Outcome | None:
        """One of the listed actions, by its key."""
        return self.press(Key(_LISTED_AS.get(key, key)), scene)

    def pick_cell(self, cell: Cell, board: Board, flag: bool) -> Outcome | None:
        self._point(cell)
        return self._move(board, flag)

    def pick_entry(self, index: int, scene: Scene) -> Outcome | None:
        self._state.entry = index
        return self._act(menu.chosen(scene.menu, self._state))

    def pick_level(self, index: int, scene: Scene) -> None:
        """The next level, for that entry of the menu."""
        self._state.entry = index
        menu.move_in(scene.menu, self._state, 0, 1)

    def pick_elsewhere(self) -> None:
        """Outside a question or over a page, which closes it unless something would be lost."""
        state = self._state
        if state.asking or state.typed is not None:
            if not state.typed or (state.asking and state.typed == state.asking.command):
                state.stop_asking()
        elif state.page and not state.page.secret:
            state.close_page()

    def _type(self, key: Key, typed: str) -> Outcome | None:
        state = self._state
        if key.name == "enter" and not key.pasted:
            state.stop_asking()
            return self._controls.run(typed.rstrip())
        if key.name == "escape" or (key.name == "backspace" and not typed):
            state.stop_asking()
        elif key.name == "backspace":
            state.typed = typed[:-1]
        elif len(key.name) == 1 and len((typed + key.name).encode()) <= MAX_LINE_BYTES:
            state.typed = typed + harmless(key.name)
        return None

    def _answer(self, key: str, action: Action) -> Outcome | None:
        if key in ("enter", "y", "escape"):
            self._state.stop_asking()
        return self._controls.run(action.command) if key in ("enter", "y") else None

    def _play(self, key: str, scene: Scene) -> Outcome | None:
        state, board = self._state, scene.board
        for action in scene.actions:
            if action.key == key:
                return self._act(action)
        if key == "escape":
            state.message, state.advice = NO_MESSAGE, None
        elif scene.menu:
            if key in _GO:
                return self._act(menu.chosen(scene.menu, state))
            menu.move_in(scene.menu, state, *STEPS.get(key, (0, 0)))
        elif board and key in STEPS:
            grid, (down, right) = board.level.grid, STEPS[key]
            row, column = grid.locate(state.cursor)
            if grid.contains(row + down, column + right):
                self._point(grid.cell(row + down, column + right))
        elif board and (key in _GO or key == "f"):
            return self._move(board, flag=key == "f")
        return None

    def _point(self, cell: Cell) -> None:
        self._state.cursor = cell
        self._controls.point(cell)

    def _move(self, board: Board, flag: bool) -> Outcome | None:
        if board.state is not State.PLAYING:
            return None  # a key pressed once too often must not wipe out the result
        grid, cell = board.level.grid, self._state.cursor
        row, column = grid.locate(cell)
        verb = "" if not flag else "u " if board.rows[row][column] == FLAG else "f "
        return self._controls.run(verb + cell_name(grid, cell))

    def _act(self, action: Action) -> Outcome | None:
        if action.command.endswith(" "):
            self._state.asking, self._state.typed = action, action.command
        elif action.question:
            self._state.asking = action
        else:
            return self._controls.run(action.command)
        return None
