"""Reading what people type: numbers, lines of moves, and the arguments of commands."""

import re
from dataclasses import dataclass

from ..engine.classic import Move, Verb
from ..engine.grid import Cell, Grid
from ..engine.level import BEGINNER, Level
from ..play.notation import CELL, read_cell, read_level
from ..play.replies import RefusedError
from ..play.text import quoted

MOST_MOVES_IN_A_LINE = 2000  # more than the largest board has cells
LIVES = range(1, 100)
VERBS = {
    **dict.fromkeys(("dig", "d"), Verb.DIG),
    **dict.fromkeys(("flag", "f"), Verb.FLAG),
    **dict.fromkeys(("unflag", "u"), Verb.UNFLAG),
    "sweep": Verb.SWEEP,
}

_SPACES = "\t\u00a0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Not NFKC, which would also read "3²" as 32.
_PLAIN_FORMS = _FULL_WIDTH | dict.fromkeys(map(ord, _SPACES), ord(" "))
_FIRST_WORD = re.compile(f"[ {_SPACES}]*([^ {_SPACES}]*)[ {_SPACES}]*(.*)", re.DOTALL)
_NUMBERS = re.compile(r"(\( ?)?([0-9]+)(?:(?: ?[,;] ?| )([0-9]+))?(?(1) ?\))")
_MOVE_WORD = re.compile(r"[^ ,;]+")


def tidy(text: str) -> str:
    """Lower case, plain digits and single spaces."""
    return " ".join(filter(None, text.translate(_PLAIN_FORMS).lower().split(" ")))


def split_command(line: str) -> tuple[str, str]:
    """The first word, tidied, and the rest as it was typed."""
    match = _FIRST_WORD.fullmatch(line)
    assert match
    return tidy(match[1]), match[2].rstrip(" " + _SPACES)


def read_numbers(line: str) -> tuple[int, ...]:
    """One number or a pair. Empty for anything else."""
    match = _NUMBERS.fullmatch(tidy(line))
    return tuple(int(digits) for digits in match.group(2, 3) if digits) if match else ()


def looks_like_moves(line: str) -> bool:
    word = next(iter(_move_words(line)), "")
    return word in VERBS or bool(CELL.fullmatch(word.partition("-")[0]))


def read_moves(grid: Grid, line: str) -> list[Move]:
    """The whole line, or RefusedError: none of it is played unless all of it makes sense."""
    moves: list[Move] = []
    verb, awaiting_cell = Verb.DIG, ""
    for word in _move_words(line):
        if word not in VERBS:
            moves += (Move(verb, cell) for cell in _read_run(grid, word))
            awaiting_cell = ""
        elif awaiting_cell:
            break
        elif VERBS[word] is Verb.SWEEP:
            moves.append(Move(Verb.SWEEP))
        else:
            verb, awaiting_cell = VERBS[word], word
        if len(moves) > MOST_MOVES_IN_A_LINE:
            raise RefusedError(f"That is too many moves for one line: the most is {MOST_MOVES_IN_A_LINE}.")
    if awaiting_cell:
        raise RefusedError(f"{awaiting_cell} needs a cell after it, like {awaiting_cell} c4.")
    return moves


def _move_words(line: str) -> list[str]:
    return _MOVE_WORD.findall(tidy(line).replace(" - ", "-"))


def _read_run(grid: Grid, word: str) -> range | list[Cell]:
    start, dash, end = word.partition("-")
    if not (dash and start and end):
        return [read_cell(grid, word)]
    first, last = read_cell(grid, start), read_cell(grid, end)
    (first_row, first_column), (last_row, last_column) = grid.locate(first), grid.locate(last)
    if first_row != last_row and first_column != last_column:
        raise RefusedError(f"{quoted(word)} is not a run: it must follow one row or one column, like c3-c7.")
    step = (1 if first_row == last_row else grid.stride) * (1 if last >= first else -1)
    return range(first, last + step, step)


@dataclass(frozen=True, slots=True)
class Settings:
    level: Level
    no_guess: bool
    lives: int | None


def read_settings(typed: str, option: str) -> Settings:
    """`[LEVEL]` and one `option`, either "random" or "lives", in any order."""
    words, lives = tidy(typed).split(), None
    no_guess = not (option == "random" and option in words)
    if not no_guess:
        words.remove(option)
    elif option in words:
        at = words.index(option)
        count = read_numbers("".join(words[at + 1 : at + 2]))
        if len(count) != 1 or count[0] not in LIVES:
            raise RefusedError(f"lives needs a number from {LIVES[0]} to {LIVES[-1]}, like lives 3.")
        lives, words[at : at + 2] = count[0], []
    if "random" in words and option != "random":
        raise RefusedError("A room's boards never need a guess, so random is not offered here.")
    levels = [read_level(word) for word in words]
    if len(levels) > 1:
        raise RefusedError("Give only one level.")
    return Settings(levels[0] if levels else BEGINNER, no_guess, lives)


def read_switch(command: str, typed: str) -> bool:
    if tidy(typed) not in ("on", "off"):
        raise RefusedError(f"Expected {command} on or {command} off.")
    return tidy(typed) == "on"
