"""Parts of a board, put into words that can be read aloud."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from ...play.events.games import BoardDescribed, CellChangesDescribed, CellDescribed, RowDescribed
from ...play.language.notation import ROW_LETTERS
from ...play.language.text import pluralise
from ...play.message import Message, Offer, Paragraph
from ...play.symbols import BLAST, FLAG, HIDDEN, MINE, RIGHT_FLAG, WRONG_FLAG
from .dispatch import event_wording

_STATES = {
    HIDDEN: "hidden",
    FLAG: "flagged",
    BLAST: "exploded",
    MINE: "mined",
    RIGHT_FLAG: "rightly flagged",
    WRONG_FLAG: "wrongly flagged",
}
_UNREVEALED = {MINE: HIDDEN, RIGHT_FLAG: FLAG}
_SHORTEST_RUN = 3
_MOST_INTRODUCED = 110  # This covers any lesson or puzzle. More cells would take minutes to hear.


@event_wording.register
def _(event: CellDescribed) -> str:
    rows = event.rows
    row, column = event.row, event.column
    around = [
        (y, x)
        for y in range(max(row - 1, 0), min(row + 2, len(rows)))
        for x in range(max(column - 1, 0), min(column + 2, len(rows[0])))
        if (y, x) != (row, column)
    ]
    each = ", ".join(_cells(rows, [place]) for place in around)
    return f"{_cells(rows, [(row, column)])}. Around it: {each}."


@event_wording.register
def _(event: RowDescribed) -> str:
    cells = _cells(event.rows, ((event.row, x) for x in range(len(event.rows[0]))))
    return f"Row {ROW_LETTERS[event.row]}: {cells}."


@event_wording.register
def _(event: BoardDescribed) -> Message:
    rows = event.rows
    size = f"The board has rows a to {ROW_LETTERS[len(rows) - 1]}, and columns 1 to {len(rows[0])}."
    shown = [(y, x) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != HIDDEN]
    if not shown:
        return Message(f"{size} Every cell is hidden.")
    if len(shown) <= _MOST_INTRODUCED:
        return Message(size, f"{_cells(rows, shown)}. Any other cell is hidden.")
    opened = sum(rows[y][x].isdigit() for y, x in shown)
    hear_a_row = Offer("Describe a row", "look", "to hear one", argument="ROW")
    return Message(size, Paragraph(f"It has {pluralise(opened, 'open cell')}.", hear_a_row))


@event_wording.register
def _(event: CellChangesDescribed) -> str:
    """Name the cells that changed, but not the mines that a loss shows, since there may be hundreds."""
    rows = event.rows
    changed = [
        (y, x)
        for y, (old, new) in enumerate(zip(event.before, rows, strict=True))
        if old != new
        for x, symbol in enumerate(new)
        if _UNREVEALED.get(symbol, symbol) != _UNREVEALED.get(old[x], old[x])
    ]
    opened = sum(rows[y][x].isdigit() for y, x in changed)
    heading = f"Opened {pluralise(opened, 'cell')}: " if opened else ""
    return f"{heading}{_cells(rows, changed)}." if changed else ""


def _cells(rows: tuple[str, ...], places: Iterable[tuple[int, int]]) -> str:
    """Describe cells that come in reading order, as in "c1 to c4 are hidden, c5 is 1"."""
    return ", ".join(_phrases(rows, places))


def _phrases(rows: tuple[str, ...], places: Iterable[tuple[int, int]]) -> Iterator[str]:
    # Along a run, the column and the place in the list rise together.
    keyed = ((y, rows[y][x], x - at, x) for at, (y, x) in enumerate(places))
    for (y, symbol, _), run in groupby(keyed, key=lambda each: each[:3]):
        names = [f"{ROW_LETTERS[y]}{each[-1] + 1}" for each in run]
        state = _STATES.get(symbol, symbol)
        if len(names) >= _SHORTEST_RUN:
            yield f"{names[0]} to {names[-1]} are {state}"
        else:
            yield from (f"{name} is {state}" for name in names)
