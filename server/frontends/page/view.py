"""Full screen in a browser: the page's requests come in, and frames of JSON go out."""

import re

from ...engine.classic import GameStatus
from ...play.language.notation import cell_name
from ...play.replies import Outcome
from ...play.scene import Scene
from ..screen.parts import ScreenParts
from ..view import SessionControls
from .base_view import BasePageView
from .fields import json_members
from .frames import FrameEncoder, encode_frame_changes

_MOVE = re.compile(r"(open|chord|flag|unflag|point) ([0-9]{1,9})")


class PageView(BasePageView):
    """The view for a browser, which takes the page's requests and sends JSON frames.

    A request that is malformed or out of date is ignored.
    """

    __slots__ = ("_encoder",)
    writes_receipts = True

    def __init__(self, controls: SessionControls) -> None:
        super().__init__(controls)
        self._encoder = FrameEncoder(controls.public_address().page or "")

    def handle_page_request(self, request: str) -> Outcome | None:
        scene = self._scene
        if not scene or scene.room_view:  # Only other people can change a scene between two requests.
            scene = self.refresh_scene()
        if move := _MOVE.fullmatch(request):
            return self._play_move(move[1], int(move[2]), scene)
        if request.startswith("answer "):  # This is a key for a sheet or a question, which a redial closes.
            request = request.replace("answer", "key", 1) if self.state.is_modal else ""
        outcome = self.handle_non_cell_request(request, scene)
        if self.state.line:  # The page takes text in a box of its own.
            self.state.close_prompt()
        return outcome

    def reset_for_new_game_or_round(self) -> None:
        self._encoder.reset_for_new_game_or_round()

    def render(self, parts: ScreenParts) -> str:
        assert self._scene
        changes = self._encoder.encode_changed_fields(parts, self._scene, self.state)
        receipt = self.controls.take_input_receipt()
        if len(receipt) == 1 and "ack" in receipt:
            # This is a measured hot path: most moves need no more, and no encoder.
            changes.append(f'"receipt":{{"ack":{receipt["ack"]}}}')
        elif receipt:
            self.one_offs["receipt"] = receipt
        if self.one_offs:
            changes += json_members(self.one_offs)
            self.one_offs.clear()
        return encode_frame_changes(changes)

    def odds_legend(self, *, exact: bool) -> str:
        return f"The {'chance' if exact else 'estimated chance'} of a mine in each cell, in percent."

    def close(self) -> str:
        return encode_frame_changes(json_members({"lines": True})) + super().close()

    def _play_move(self, intent: str, cell: int, scene: Scene) -> Outcome | None:
        """Move the cursor to a cell and act on it. Playing the same move twice changes nothing more."""
        board = scene.board
        if self.state.is_modal or not (board and board.level.grid.all_cells >> cell & 1):
            return None
        self.handler.move_cursor(cell)
        if intent == "point" or board.state is not GameStatus.PLAYING:
            return None
        name = cell_name(board.level.grid, cell)
        if intent in ("flag", "unflag"):
            return self.controls.run_input_line(f"{intent[0]} {name}")
        row, column = board.level.grid.row_and_column(cell)
        is_number = board.rows[row][column].isdigit()
        return self.controls.run_input_line(name) if is_number == (intent == "chord") else None
