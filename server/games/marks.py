"""`marks`: every number is shown from the start, and the player marks the mines.

Scripts depend on every byte of its text.
"""

import re

from ..engine.grid import Cells, cells_in, grid_of
from ..engine.minefield import random_minefield
from ..engine.position import visible_position
from ..play.board_rows import render_rows
from ..play.events.base import VerbatimText
from ..play.language.grammar import read_one_or_two_numbers
from ..play.message import Message, Offer, Paragraph
from ..play.refusals import RULES_OFFER, ErrorCode, NotUnderstoodError, RefusedError
from ..play.replies import MOVED, Reply
from ..play.scene import VerbatimScene
from ..play.session import Session
from ..play.symbols import HIDDEN, colorize_cells
from .text_game import TextGame

GRID = grid_of(9, 9)
MOST_MINES = GRID.width * GRID.height
MINES_PROMPT = "How many mines do you want on the field? "
MARKS_PROMPT = "Set/delete mines marks (x and y coordinates): "

_HELP = Offer("Help", "help", lead="For commands")
_RULES = Message(
    "In marks, mines are hidden on a 9x9 field. First say how many you want.",
    "A number says how many of the eight cells around it hold a mine.",
    "Every number is shown from the start, and a dot is either empty or a mine.",
    "Mark a mine with x (column), then y (row), like 3 2. The same move unmarks it.",
    "You win when the marks are exactly the mines.",
    Paragraph(
        "The classic game is here too.",
        Offer("Lessons", "learn", "for lessons"),
        Offer("Play", "play", "for a game"),
        Offer("Quick race", "quick", "to race whoever is here"),
    ),
)
_NUMBER_HERE = Reply(VerbatimText("There is a number here!"))
_TOGGLED = {HIDDEN: "*", "*": HIDDEN}
_RULE = "—│—————————│\n"
_FIELD = "\n │123456789│\n" + _RULE + "".join(f"{y}│%s│\n" for y in range(1, 10)) + _RULE
_ROW = re.compile(r"(?<=[1-9]│).{9}")
_PLACES = [at for at, sign in enumerate(_FIELD % ((HIDDEN * 9,) * 9)) if sign == HIDDEN]
# This maps each "x y" to the cell as a set, and to its index in the field's text.
_MOVES = {
    f"{GRID.row_and_column(cell)[1] + 1} {GRID.row_and_column(cell)[0] + 1}": (1 << cell, at)
    for cell, at in zip(cells_in(GRID.all_cells), _PLACES, strict=True)
}


class MarksGame(TextGame):
    """The game `marks`, in which every number is shown and the player marks the mines."""

    __slots__ = ("_field", "_wrong")
    kind = "marks"
    needs_line_mode = True
    about = _RULES
    how_to_move = "Give a number of mines, then mark each with x (column) and y (row), like 3 2."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._field = ""  # The field's text, which is empty until the player has said how many mines.
        self._wrong: Cells = 0  # The mines with no mark, and the marks with no mine.

    def play_input_line(self, line: str) -> Reply | None:
        # This is a hot path, so a cleanly typed move is looked up unparsed, and edits the text in place.
        field = self._field
        move = _MOVES.get(line)
        if not (field and move):
            numbers = read_one_or_two_numbers(line)
            if not (field and (move := _MOVES.get(" ".join(map(str, numbers))))):
                return self._lay_mines(numbers) if numbers else None
        cell, at = move
        if not (sign := _TOGGLED.get(field[at])):
            return _NUMBER_HERE
        self._field = f"{field[:at]}{sign}{field[at + 1 :]}"
        self._wrong ^= cell
        if self._wrong:
            return MOVED
        return self._session.finish_text_game(
            VerbatimText(self.scene().text + "Congratulations! You found all the mines!")
        )

    def scene(self) -> VerbatimScene:
        field = self._field
        if self._session.link.preferences.color:
            field = _ROW.sub(lambda row: colorize_cells(row[0]), field)
        return VerbatimScene(field, MARKS_PROMPT if field else MINES_PROMPT)

    def reword_refusal(self, refusal: RefusedError) -> Paragraph:
        """Add a pointer to `help`, since nothing else here tells a newcomer that there are commands."""
        paragraph = refusal.paragraph
        if isinstance(refusal, NotUnderstoodError):
            paragraph = Paragraph(self._expected(), refusal.suggestion)
        if refusal.code is ErrorCode.NO_HELP or RULES_OFFER in refusal.offers:
            return paragraph
        return Paragraph(*paragraph.spans, _HELP)

    def _lay_mines(self, numbers: tuple[int, ...]) -> Reply:
        if self._field or len(numbers) != 1 or not 1 <= numbers[0] <= MOST_MINES:
            raise RefusedError(ErrorCode.BAD_MOVE, self._expected())
        field = random_minefield(GRID, numbers[0], self._session.board_random())
        self._field = _FIELD % render_rows(visible_position(field, field.safe & ~field.zeros))
        self._wrong = field.mines
        return MOVED

    def _expected(self) -> str:
        if self._field:
            return "Expected x and y from 1 to 9, like 3 2."
        return f"Expected a number of mines from 1 to {MOST_MINES}."
