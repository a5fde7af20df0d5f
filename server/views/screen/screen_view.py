"""The full-screen view: keys and clicks in, changed cells out."""

from collections.abc import Callable
from typing import Protocol

from ...engine.classic import Move, State, Verb
from ...play.actions import classic
from ...play.ports import Timer
from ...play.replies import Outcome, Reply
from ...play.room import Member, Phase, Topic
from ...play.solo import SoloGame
from ...play.text import harmless
from ...play.timed import Board
from ...terminal.canvas import HAND_BACK, TAKE_OVER, Display
from ...terminal.decoder import Decoder
from ...terminal.events import Click, Key, Resize
from ...terminal.lines import MAX_LINE_BYTES
from ..commands import Controls
from ..interpreter import interpret
from .frame import Frame
from .scene import LARGEST, USUAL, Scene
from .theme import Theme

ESCAPE_SECONDS = 0.15  # how long the rest of an escape sequence may take to arrive

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_STEPS |= {"k": _STEPS["up"], "j": _STEPS["down"], "h": _STEPS["left"], "l": _STEPS["right"]}
_GO = (" ", "enter")
_SHORTCUTS = {"?": "hint", "o": "odds", "s": "sweep", "t": "say "}
_EVENTS_SHOWN = 3
_LONGEST_MESSAGE = 2  # lines; a longer reply gets a page


class ScreenControls(Controls, Protocol):
    decoder: Decoder

    def leave_screen(self) -> Reply: ...


class ScreenView:
    push_seconds = 0.1

    def __init__(self, controls: ScreenControls, size: Resize, raw: bool) -> None:
        self._controls, self._session = controls, controls.session
        self._scene = Scene(raw)
        self._display = Display()
        self._taken_over = False
        self._game: object = None  # tells one board from the next
        self._timers: dict[str, Timer] = {}
        self._session.knows_moves = True  # the line of keys says how
        self.resize(size)
        self._track(self._session.board())

    def resize(self, size: Resize) -> None:
        """A terminal that does not know its size says 0."""
        self._scene.width = min(size.columns or USUAL[0], LARGEST[0])
        self._scene.height = min(size.rows or USUAL[1], LARGEST[1])
        self._display.forget()

    # Output

    def reply(self, reply: Reply) -> str:
        scene, board = self._scene, self._session.board()
        self._track(board)
        scene.message, scene.is_warning = reply.text, not reply.ok
        if board and (reply.hint or reply.odds):
            scene.advice, scene.advised = reply, board.position
        if reply.hint:
            scene.cursor = reply.hint.cell
        elif reply.odds:
            legend = Theme.of(self._controls.preferences).heat_legend
            scene.message = f"{'Odds' if reply.odds.exact else 'Estimated odds'}: {legend}"
        elif not reply.look and (len(reply.text.splitlines()) > _LONGEST_MESSAGE or reply.scores):
            scene.page, scene.page_top, scene.message = reply, 0, ""
        elif (room := self._session.room) and (reply.text in room.chat or (reply.look and not board)):
            scene.message = ""  # the room's own panel says the same
        if events := [item.text for item in self._session.take_news() if item.topic is Topic.EVENT]:
            scene.message = " ".join([*scene.message.splitlines()[:1], *events[-_EVENTS_SHOWN:]])
        return self.refresh()

    def refresh(self) -> str:
        if self._controls.decoder.at_lone_escape:
            self._set_timer("escape", ESCAPE_SECONDS, self._escape_if_alone)
        if self._controls.decoder.unread:  # more keys are waiting, and one frame will do for them all
            self._session.wake()
            return ""
        return self.push()

    def push(self) -> str:
        scene, board = self._scene, self._session.board()
        self._track(board)
        news = [item for item in self._session.take_news() if item.topic is not Topic.CHAT]
        self._show_news(
            [item.text for item in news if item.topic is Topic.EVENT], [item.text for item in news]
        )
        if board and board.ticking:
            self._set_timer("clock", 1 - board.seconds % 1, self._session.wake)
        frame = Frame(self._session, scene, Theme.of(self._controls.preferences)).draw()
        opening, self._taken_over = "" if self._taken_over else TAKE_OVER, True
        return opening + self._display.update(frame)

    def farewell(self, text: str) -> str:
        return f"{self.close()}\n{text}\n"

    def close(self) -> str:
        for timer in self._timers.values():
            timer.cancel()
        taken_over, self._taken_over = self._taken_over, False
        return HAND_BACK if taken_over else ""

    def _show_news(self, events: list[str], everything: list[str]) -> None:
        """Events outrank asides, which never cover how a round ended."""
        room = self._session.room
        if events or (everything and room and room.phase is not Phase.OVER):
            self._scene.message, self._scene.is_warning = (
                " ".join(events[-_EVENTS_SHOWN:] or everything[-1:]),
                False,
            )

    def _track(self, board: Board | None) -> None:
        """Start afresh on a new board, and drop advice that a move has outdated."""
        scene, activity, room = self._scene, self._session.activity, self._session.room
        game = (activity, room and room.round, board is None)
        if game != self._game:
            self._game, scene.viewport, scene.advice = game, None, None
            if board:
                scene.cursor = board.level.grid.cell(board.level.height // 2, board.level.width // 2)
        if not board or board.position != scene.advised:
            scene.advice = None

    def _set_timer(self, name: str, seconds: float, callback: Callable[[], None]) -> None:
        if name in self._timers:
            self._timers[name].cancel()
        self._timers[name] = self._session.hub.clock.call_later(seconds, callback)

    def _escape_if_alone(self) -> None:
        if self._controls.decoder.at_lone_escape:
            self.press(Key("escape"))
            self._session.wake()

    # Input

    def press(self, event: Key | Click) -> Outcome | None:
        scene, board = self._scene, self._session.board()
        self._track(board)
        if isinstance(event, Click):
            return None if scene.too_small else self._click(event, board)
        if scene.typed is not None:
            return self._type(event, scene.typed)
        if event.pasted:  # or its letters would be played as keys
            return None
        key = event.name.lower()
        if key == "q":
            return self._run("quit") if scene.raw else self._controls.leave_screen()
        if key == "redraw":
            self._display.forget()
        elif key == ":":
            scene.typed, scene.page = "", None
        elif scene.page:
            self._turn_page(key, scene.page)
        elif not scene.too_small:
            return self._play(key, board)
        return None

    def _type(self, key: Key, typed: str) -> Outcome | None:
        scene = self._scene
        if key.name == "enter" and not key.pasted:
            scene.typed = None
            return self._run(typed.rstrip())
        if key.name == "escape" or (key.name == "backspace" and not typed):
            scene.typed = None
        elif key.name == "backspace":
            scene.typed = typed[:-1]
        elif len(key.name) == 1 and len((typed + key.name).encode()) <= MAX_LINE_BYTES:
            scene.typed = typed + harmless(key.name)
        return None

    def _turn_page(self, key: str, page: Reply) -> None:
        if key in _STEPS:
            self._scene.page_top += _STEPS[key][0]
        elif key in (" ", "escape") or (
            key == "enter" and not page.key
        ):  # a repeated Enter must not lose a key
            self._scene.page = None

    def _play(self, key: str, board: Board | None) -> Outcome | None:
        scene, activity = self._scene, self._session.activity
        if key == "escape":
            scene.message, scene.advice = "", None
        elif key == "n":
            room = self._session.room
            return self._run(self._another_game(), confirm=room is not None and room.phase is Phase.PLAYING)
        elif activity is None:
            if key in _GO:
                return self._run(scene.menu.command)
            scene.menu.move(*_STEPS.get(key, (0, 0)))
        elif key == "m":
            return self._run("leave", confirm=board is not None and board.ticking)
        elif key in _SHORTCUTS:
            return self._run(_SHORTCUTS[key])
        elif board and key in _STEPS:
            grid, (down, right) = board.level.grid, _STEPS[key]
            row, column = grid.locate(scene.cursor)
            if grid.contains(row + down, column + right):
                self._point(grid.cell(row + down, column + right))
        elif board and key in (*_GO, "f"):
            return self._move(board, flag=key == "f")
        return None

    def _click(self, click: Click, board: Board | None) -> Outcome | None:
        scene = self._scene
        if scene.typed is not None:
            return None
        if scene.page:
            self._turn_page("enter", scene.page)
        elif self._session.activity is None and scene.menu.select_row(click.row):
            return self._run(scene.menu.command)
        elif (
            board and scene.viewport and (cell := scene.viewport.cell_at(click.row, click.column)) is not None
        ):
            self._point(cell)
            return self._move(board, flag=click.secondary)
        return None

    def _point(self, cell: int) -> None:
        self._scene.cursor = cell
        if isinstance(member := self._session.activity, Member):
            member.room.point(member, cell)

    def _move(self, board: Board, flag: bool) -> Outcome | None:
        if board.state is not State.PLAYING:
            return None  # a key pressed once too often must not wipe out the result
        cell = self._scene.cursor
        verb = Verb.DIG if not flag else Verb.UNFLAG if board.flags >> cell & 1 else Verb.FLAG
        return classic.move(self._session, [Move(verb, cell)])

    def _another_game(self) -> str:
        match self._session.activity:
            case Member():
                return "start"
            case SoloGame() as solo:
                return solo.another
        return "play"

    def _run(self, command: str, confirm: bool = False) -> Outcome | None:
        """A command that needs more words, or a second thought, waits on the command line for Enter."""
        if confirm or command.endswith(" "):
            self._scene.typed = command
            return None
        return interpret(self._controls, command)
