"""Boards, as the page is told of them. A cell is known by the server's own number for it."""

from collections.abc import Mapping

from ...engine.grid import Cell, Grid
from ...play.events.base import Mark
from ...play.language.notation import ROW_LETTERS
from ...play.language.text import percent
from ..screen.parts import BoardPart, Parts, Shade
from ..screen.state import ScreenState
from .encoding import Fields

MOST_BOARDS = 24  # on a projector. More could not be made out.


def shape(grid: Grid) -> Fields:
    return {"width": grid.width, "stride": grid.stride, "letters": ROW_LETTERS[: grid.height]}


def picture(
    grid: Grid, rows: tuple[str, ...], marks: Mapping[Cell, Mark | Shade], cursor: Cell | None
) -> Fields:
    return {"shape": shape(grid), "rows": rows, "marks": dict(marks), "cursor": cursor}


def others(board: BoardPart) -> dict[Cell, int]:
    return {cell: seat for seat, cell in enumerate(board.others) if cell is not None}


def chances(state: ScreenState) -> dict[Cell, str]:
    """Percentages to print in the cells. A certainty has a sign instead."""
    odds = state.advice.chances if state.advice else {}
    return {cell: percent(chance).rstrip("%") for cell, chance in odds.items() if 0 < chance < 1}


def gallery(parts: Parts) -> dict[int, tuple[str, ...]]:
    """The leaders' boards, by their index in the standings, for someone who is shown none of their own."""
    if not parts.standings or parts.board or parts.menu:
        return {}
    leaders = parts.standings.contest.contestants[:MOST_BOARDS]
    return {index: each.rows for index, each in enumerate(leaders) if each.rows}
