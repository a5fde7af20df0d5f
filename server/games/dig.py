"""`dig`: open cells one at a time, with no flood fill and no safe first move.

Scripts depend on every byte of its text.
"""

from collections.abc import Iterable

from ..engine.grid import Cells, grid_of
from ..engine.minefield import random_minefield
from ..engine.position import visible_position
from ..play.board_rows import render_rows
from ..play.events.base import VerbatimText
from ..play.language.grammar import read_one_or_two_numbers, split_command
from ..play.message import Paragraph
from ..play.refusals import ErrorCode, RefusedError
from ..play.replies import MOVED, Reply
from ..play.scene import VerbatimScene
from ..play.session import Session
from ..play.symbols import BLAST, HIDDEN, colorize_cells
from .text_game import TextGame

GRID = grid_of(9, 9)
MINES = 10
PROMPT = "Please enter coordinates:\n"

_ERROR = "Coordinate error, please re-enter"
# Scripts expect every other word to be an error, so no command is ever added here.
_COMMANDS = """help look quit play hint odds race coop join watch start say kick leave
    name login daily scores stats screen json color ascii"""
_FIRST_WORDS = frozenset(("", *_COMMANDS.split()))
_MINES_AS_ONES = str.maketrans(HIDDEN + BLAST, "01")


class DigGame(TextGame):
    """The game `dig`, in which the player opens one cell at a time by its row and column."""

    __slots__ = ("_field", "_opened")
    kind = "dig"
    needs_line_mode = True
    about = "play dig is a 9x9 game in which you dig with a row, then a column, like 3 2."
    how_to_move = "Dig with a row and then a column, like 3 2."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._field = random_minefield(GRID, MINES, session.board_random())
        self._opened: Cells = 0

    def play_input_line(self, line: str) -> Reply | None:
        if not (numbers := read_one_or_two_numbers(line)) and split_command(line)[0] in _FIRST_WORDS:
            return None
        if len(numbers) != 2 or not GRID.contains(row := numbers[0] - 1, column := numbers[1] - 1):
            raise RefusedError(ErrorCode.BAD_MOVE, _ERROR)
        if self._field.is_mine(cell := GRID.cell_at(row, column)):
            mines = render_rows(visible_position(self._field, 0, exploded=self._field.mines))
            board = self._drawn(row.translate(_MINES_AS_ONES) for row in mines)
            return self._session.finish_text_game(VerbatimText("You were killed\n" + board))
        self._opened |= 1 << cell
        if self._opened == self._field.safe:
            return self._session.finish_text_game(
                VerbatimText(self.scene().text + "There are no mined areas")
            )
        return MOVED

    def scene(self) -> VerbatimScene:
        return VerbatimScene(self._drawn(render_rows(visible_position(self._field, self._opened))), PROMPT)

    def reword_refusal(self, refusal: RefusedError) -> Paragraph:
        return Paragraph(_ERROR) if refusal.code is ErrorCode.BAD_LINE else refusal.paragraph

    def _drawn(self, rows: Iterable[str]) -> str:
        text = "0 1 2 3 4 5 6 7 8 9 \n"
        color = self._session.link.preferences.color
        for number, row in enumerate(rows, 1):
            cells = " ".join(row)
            text += f"{number} {(colorize_cells(cells) if color else cells).replace(HIDDEN, '*')} \n"
        return text
