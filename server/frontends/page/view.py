"""Full screen in a browser: the page's requests come in, and frames of JSON go out."""

import re

from ...engine.classic import GameStatus
from ...play.language.notation import PRESETS, cell_name
from ...play.replies import Outcome
from ...play.scene import Action, Scene
from ...play.shortcuts import MENU
from ...protocols.events import Key
from ..screen.parts import ScreenParts
from ..screen.presenter import Presenter
from ..view import Controls
from .fields import json_members
from .frames import FrameEncoder, encode_frame
from .messages import JsonObject

_MOVE = re.compile(r"(open|chord|flag|unflag|point) (?:[0-9]+ )?([0-9]{1,9})")
_PICK = re.compile(r"(entry) ([0-9]{1,9}) ([0-9]{1,9})")
_LINKED_COMMANDS = ("join", "watch", "replay")


class PageView(Presenter):
    """The view for a browser, which takes the page's requests and sends JSON frames.

    A request that is malformed or out of date is ignored.
    """

    __slots__ = ("_framer", "_one_offs")
    writes_receipts = True

    def __init__(self, controls: Controls) -> None:
        super().__init__(controls, can_leave=True)
        self._framer = FrameEncoder(controls.public_address().page or "")
        self._one_offs: JsonObject = {}  # These fields go out once, with the next frame.

    def obey(self, request: str) -> Outcome | None:
        scene = self._scene
        if not scene or scene.room_view:  # Only other people can change a scene between two requests.
            scene = self.current_scene()
        if move := _MOVE.fullmatch(request):
            return self._play_move(move[1], int(move[2]), scene)
        if request.startswith("answer "):  # This is a key for a sheet or a question, which a redial closes.
            request = request.replace("answer", "key", 1) if self.state.is_modal else ""
        if not (pick := _PICK.fullmatch(request)):
            outcome = self._press_or_follow(request, scene)
        elif self.state.is_modal:
            return None
        else:
            outcome = self._choose(int(pick[2]), int(pick[3]), scene)
        if self.state.line:  # The page takes text in a box of its own.
            self.state.stop_asking()
        return outcome

    def begin_stage(self) -> None:
        self._framer.begin_stage()

    def render(self, parts: ScreenParts) -> str:
        assert self._scene
        changes = self._framer.changes(parts, self._scene, self.state)
        if receipt := self.controls.take_receipt():
            self._one_offs["receipt"] = receipt
        if self._one_offs:
            changes += json_members(self._one_offs)
            self._one_offs.clear()
        return encode_frame(changes)

    def odds_legend(self, *, exact: bool) -> str:
        return f"The {'chance' if exact else 'estimated chance'} of a mine in each cell, in percent."

    def close(self) -> str:
        return encode_frame(json_members({"lines": True})) + super().close()

    def _press_or_follow(self, request: str, scene: Scene) -> Outcome | None:
        verb, _, rest = request.partition(" ")
        if verb == "key" and rest:
            return self.handler.press(Key(rest), scene)
        return self._follow(verb, rest, scene) if verb in _LINKED_COMMANDS else None

    def _play_move(self, intent: str, cell: int, scene: Scene) -> Outcome | None:
        """Move the cursor to a cell and act on it. Playing the same move twice changes nothing more."""
        board = scene.board
        if self.state.is_modal or not (board and board.level.grid.all_cells >> cell & 1):
            return None
        self.handler.point(cell)
        if intent == "point" or board.state is not GameStatus.PLAYING:
            return None
        name = cell_name(board.level.grid, cell)
        if intent in ("flag", "unflag"):
            return self.controls.run(f"{intent[0]} {name}")
        row, column = board.level.grid.locate(cell)
        return self.controls.run(name) if board.rows[row][column].isdigit() == (intent == "chord") else None

    def _choose(self, entry: int, level: int, scene: Scene) -> Outcome | None:
        if entry >= len(self.state.menu_on_show(scene)) or level >= len(PRESETS):
            return None
        self.state.level = level
        return self.handler.choose_entry(entry, scene)

    def _follow(self, command: str, code: str, scene: Scene) -> Outcome | None:
        """Run a link's command. Anyone can send a link, so ask first wherever leaving would."""
        room_view = scene.room_view
        line = f"{command} {code}"
        self._one_offs["followed"] = True
        self.state.sheet = None
        if (
            room_view
            and code.upper() == room_view.room.code.upper()
            and room_view.seated == (command == "join")
        ):
            return None  # The player is there already.
        if any(action.key == MENU.key and action.question for action in scene.actions):
            question = f"Leave {'this room' if room_view else 'your game'}, and {line}?"
            self.state.asking = Action("", "", line, question)
            return None
        return self.controls.run(line)
