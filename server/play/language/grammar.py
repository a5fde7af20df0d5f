"""Parsers for a player's line: a command's first word, numbers, and moves."""

import re
from collections.abc import Sequence

from ...engine.classic import Move, MoveKind
from ...engine.grid import Cell, Grid
from ...engine.level import HEIGHTS, WIDTHS
from ..refusals import ErrorCode, RefusedError
from .normalise import split_moves, starts_like_a_move
from .notation import ROW_LETTERS, read_cell
from .text import quote_input

MOST_MOVES_IN_A_LINE = 2000  # The largest board has fewer cells than this.
VERBS = {"dig": MoveKind.DIG, "flag": MoveKind.FLAG, "unflag": MoveKind.UNFLAG, "sweep": MoveKind.SWEEP}

_SPACES = "\t\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# NFKC is not used, because it would also read "3²" as 32.
_PLAIN_FORMS = _FULL_WIDTH | dict.fromkeys(map(ord, _SPACES), ord(" "))
_FIRST_WORD = re.compile(f"[ {_SPACES}]*([^ {_SPACES}]*)[ {_SPACES}]*(.*)", re.DOTALL)
_NUMBERS = re.compile(r"(\( ?)?([0-9]+)(?:(?: ?[,;] ?| )([0-9]+))?(?(1) ?\))")
# A measured hot path: nearly every line and key is one of these, so they are parsed once, at import.
_USUAL_NUMBERS = {f"{a} {b}": (a, b) for a in range(1, 10) for b in range(1, 10)}
_USUAL_MOVES = {
    f"{prefix}{ROW_LETTERS[row]}{column + 1}": (verb, row, column)
    for prefix, verb in (
        ("", MoveKind.DIG),
        ("d ", MoveKind.DIG),
        ("f ", MoveKind.FLAG),
        ("u ", MoveKind.UNFLAG),
    )
    for row in range(HEIGHTS[-1])
    for column in range(WIDTHS[-1])
}


def normalise_input(text: str) -> str:
    """Return typed text in lower case, with single spaces and with full-width characters made ASCII."""
    return " ".join(filter(None, text.translate(_PLAIN_FORMS).lower().split(" ")))


def split_command(line: str) -> tuple[str, str]:
    """Split a line into its first word, normalised, and the rest as it was typed."""
    match = _FIRST_WORD.fullmatch(line)
    assert match
    return normalise_input(match[1]), match[2].rstrip(" " + _SPACES)


def read_one_or_two_numbers(line: str) -> tuple[int, ...]:
    """Parse a line as one whole number or a pair. Anything else gives an empty tuple."""
    if usual := _USUAL_NUMBERS.get(line):
        return usual
    match = _NUMBERS.fullmatch(normalise_input(line))
    return tuple(int(digits) for digits in match.group(2, 3) if digits) if match else ()


def looks_like_moves(line: str) -> bool:
    """Return whether a line starts with a cell or a move's verb, without needing a board."""
    return line in _USUAL_MOVES or starts_like_a_move(normalise_input(line))


def read_moves(grid: Grid, line: str) -> Sequence[Move] | None:
    """Parse a line such as `a1 f b2` into moves, or return None if it does not start like a move.

    The whole line is refused if any part of it is wrong.
    """
    if usual := _USUAL_MOVES.get(line):
        verb, row, column = usual
        if row < grid.height and column < grid.width:
            return (Move(verb, row * grid.stride + column),)
    return _read_line_of_moves(grid, line) if looks_like_moves(line) else None


def _read_line_of_moves(grid: Grid, line: str) -> list[Move]:
    moves: list[Move] = []
    verb = MoveKind.DIG
    awaiting_cell = ""  # The last verb's word, until a cell follows it.
    for word in split_moves(normalise_input(line)):
        if word not in VERBS:
            moves += (Move(verb, cell) for cell in _read_cells(grid, word))
            awaiting_cell = ""
        elif awaiting_cell:
            break
        elif VERBS[word] is MoveKind.SWEEP:
            moves.append(Move(MoveKind.SWEEP))
        else:
            verb = VERBS[word]
            awaiting_cell = word
        if len(moves) > MOST_MOVES_IN_A_LINE:
            raise RefusedError(
                ErrorCode.BAD_MOVE,
                f"That is too many moves for one line: the most is {MOST_MOVES_IN_A_LINE}.",
            )
    if awaiting_cell:
        raise RefusedError(
            ErrorCode.BAD_MOVE, f"{awaiting_cell} needs a cell after it, like {awaiting_cell} c4."
        )
    return moves


def _read_cells(grid: Grid, word: str) -> range | list[Cell]:
    """Parse one cell, or a run of cells along a row or a column such as `c3-c7`."""
    start, dash, end = word.partition("-")
    if not (dash and start and end):
        return [read_cell(grid, word)]
    first, last = read_cell(grid, start), read_cell(grid, end)
    (first_row, first_column), (last_row, last_column) = grid.row_and_column(first), grid.row_and_column(last)
    if first_row != last_row and first_column != last_column:
        raise RefusedError(
            ErrorCode.BAD_MOVE,
            f"{quote_input(word)} is not a run: it must follow one row or one column, like c3-c7.",
        )
    step = 1 if first_row == last_row else grid.stride
    if last < first:
        step = -step
    return range(first, last + step, step)
