"""What keys and clicks mean. Each one moves the cursor, or becomes a command that line mode has too."""

from typing import Protocol

from ...engine.classic import Move, State, Verb
from ...engine.grid import Cell
from ...play.actions import classic
from ...play.replies import Outcome, Reply
from ...play.room import Member, Phase
from ...play.solo import SoloGame
from ...play.text import harmless
from ...play.timed import Board
from ...protocols.decoder import Decoder
from ...protocols.events import Click, Key
from ...protocols.lines import MAX_LINE_BYTES
from ..commands import Controls
from ..interpreter import interpret
from . import legend
from .scene import Scene

DOUBLE_CLICK_SECONDS = 0.5
WORTH_KEEPING_SECONDS = 30  # `n` asks before it gives up a game that has run this long

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_STEPS |= {"k": _STEPS["up"], "j": _STEPS["down"], "h": _STEPS["left"], "l": _STEPS["right"]}
_GO = (" ", "enter")
_SHORTCUTS = {"?": "hint", "o": "odds", "s": "sweep", "t": "say ", "v": "look"}
_QUESTIONS = {
    "join ": "Type the room's code, then Enter.",
    "watch ": "Type the room's code, then Enter.",
    "name ": "Type the name that you want, then Enter.",
    "login ": "Type or paste your key, then Enter.",
    "say ": "Type your message, then Enter.",
}


class ScreenControls(Controls, Protocol):
    decoder: Decoder

    def leave_screen(self) -> Reply: ...


class Handler:
    def __init__(self, controls: ScreenControls, scene: Scene) -> None:
        self._controls, self._session, self._scene = controls, controls.session, scene
        self._menu_click: tuple[Click, float] | None = None

    def key(self, event: Key, board: Board | None) -> Outcome | None:
        scene, key = self._scene, event.name.lower()
        if scene.typed is not None:
            return self._type(event, scene.typed)
        if event.pasted:  # or its letters would be played as keys
            return None
        if key == "q":
            return self._run("quit") if scene.raw else self._controls.leave_screen()
        if key == ":":
            scene.stop_asking()
            scene.typed = ""
        elif scene.unconfirmed:
            return self._answer(key, scene.unconfirmed)
        elif scene.page:
            self._turn_page(key, scene.page)
        elif not scene.too_small:
            return self._play(key, board)
        return None

    def click(self, click: Click, board: Board | None) -> Outcome | None:
        scene, now = self._scene, self._session.hub.clock.now()
        if scene.too_small:
            return None
        if (
            self._menu_click
            and self._menu_click[0] == click
            and now - self._menu_click[1] < DOUBLE_CLICK_SECONDS
        ):
            return None  # or it would dig blind on the board that the first click began
        if click.row == scene.height - 1 and scene.typed is None:
            key = legend.key_at(legend.entries(self._session, scene), scene.width, click.column)
            return self.key(Key(key), board)
        if scene.question or scene.typed is not None:
            if not scene.typed or scene.typed in _QUESTIONS:  # a click must not wipe out what was typed
                scene.stop_asking()
        elif scene.page:
            self._turn_page("enter", scene.page)
        elif self._session.activity is None and scene.menu.click(click.row, click.column):
            self._menu_click = click, now
            return self._run(scene.menu.command)
        elif board and scene.viewport:
            cell = scene.viewport.cell_at(click.row, click.column, scene.cursor)
            if cell is not None:
                self._point(cell, clicked=True)
                return self._move(board, flag=click.secondary)
        return None

    def _type(self, key: Key, typed: str) -> Outcome | None:
        scene = self._scene
        if key.name == "enter" and not key.pasted:
            scene.stop_asking()
            return self._run(typed.rstrip())
        if key.name == "escape" or (key.name == "backspace" and not typed):
            scene.stop_asking()
        elif key.name == "backspace":
            scene.typed = typed[:-1]
        elif len(key.name) == 1 and len((typed + key.name).encode()) <= MAX_LINE_BYTES:
            scene.typed = typed + harmless(key.name)
        return None

    def _answer(self, key: str, command: str) -> Outcome | None:
        if key in ("enter", "y", "escape"):
            self._scene.stop_asking()
        return self._run(command) if key in ("enter", "y") else None

    def _turn_page(self, key: str, page: Reply) -> None:
        # Enter may still be repeating from `name`, and the key on that page is never shown again.
        if key in (" ", "escape") or (key == "enter" and not page.key):
            self._scene.page = None
            if page.key:
                self._scene.unread_key = ""
        elif key in _STEPS:
            self._scene.page_top += _STEPS[key][0]

    def _play(self, key: str, board: Board | None) -> Outcome | None:
        scene = self._scene
        if key == "escape":
            scene.message, scene.advice = "", None
        elif key == "n":
            return self._another_game()
        elif self._session.activity is None:
            if key in _GO:
                return self._run(scene.menu.command)
            scene.menu.move(*_STEPS.get(key, (0, 0)))
        elif key == "m":
            return self._leave(board)
        elif key in _SHORTCUTS:
            return self._run(_SHORTCUTS[key])
        elif board and key in _STEPS:
            grid, (down, right) = board.level.grid, _STEPS[key]
            row, column = grid.locate(scene.cursor)
            if grid.contains(row + down, column + right):
                self._point(grid.cell(row + down, column + right), clicked=False)
        elif board and key in (*_GO, "f"):
            return self._move(board, flag=key == "f")
        return None

    def _point(self, cell: Cell, clicked: bool) -> None:
        self._scene.cursor, self._scene.clicked = cell, clicked
        if isinstance(member := self._session.activity, Member):
            member.room.point(member, cell)

    def _move(self, board: Board, flag: bool) -> Outcome | None:
        if board.state is not State.PLAYING:
            return None  # a key pressed once too often must not wipe out the result
        cell = self._scene.cursor
        verb = Verb.DIG if not flag else Verb.UNFLAG if board.flags >> cell & 1 else Verb.FLAG
        return classic.move(self._session, [Move(verb, cell)])

    def _another_game(self) -> Outcome | None:
        match self._session.activity:
            case Member(room=room) as member if member is room.host and room.phase is Phase.PLAYING:
                return self._confirm("start", "End this round for everyone?")
            case Member():
                return self._run("start")
            case SoloGame(timed=timed) as solo:
                if not timed.over and (solo.day or timed.seconds >= WORTH_KEEPING_SECONDS):
                    return self._confirm(solo.another, "Give up this game?")
                return self._run(solo.another)
        return self._run("play")

    def _leave(self, board: Board | None) -> Outcome | None:
        activity = self._session.activity
        if isinstance(activity, Member):
            return self._confirm("leave", "Give up your seat?") if activity.seated else self._run("leave")
        return self._confirm("leave", "Give up this game?") if board and board.ticking else self._run("leave")

    def _confirm(self, command: str, question: str) -> Outcome | None:
        """So that one slip of a finger costs nothing."""
        self._scene.unconfirmed, self._scene.question = command, question
        return None

    def _run(self, command: str) -> Outcome | None:
        if command in _QUESTIONS:
            self._scene.typed, self._scene.question = command, f"{_QUESTIONS[command]} Esc cancels."
            return None
        return interpret(self._controls, command)
