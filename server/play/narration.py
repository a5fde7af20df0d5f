"""Moves and endings, put into words."""

from collections.abc import Sequence

from ..engine.classic import Blast, ClassicGame, Move, Turn, Verb
from ..engine.grid import cells_in
from ..engine.position import Position
from .notation import cell_name, cell_names
from .text import counted, listed
from .timed import TimedGame

HOW_TO_MOVE = "Type a cell such as c4 to open it, or f c4 to flag it. More: help moves."
_MOST_CELLS_NAMED = 4


def deeds(turn: Turn, position: Position) -> str:
    """What a turn changed, for those who did not see it, as in "opened c3=2; flagged c4"."""
    grid, parts = position.grid, []
    if turn.opened.bit_count() > _MOST_CELLS_NAMED:
        first, *_, last = cell_names(grid, turn.opened)
        parts.append(f"opened {turn.opened.bit_count()} cells, {first} to {last}")
    elif turn.opened:
        clues = (f"{cell_name(grid, cell)}={position.clue(cell)}" for cell in cells_in(turn.opened))
        parts.append(f"opened {' '.join(clues)}")
    for verb, cells in (("flagged", turn.flagged), ("unflagged", turn.unflagged)):
        if cells:
            parts.append(f"{verb} {listed(cell_names(grid, cells), _MOST_CELLS_NAMED)}")
    return "; ".join(parts)


def turn_text(game: ClassicGame, moves: Sequence[Move], turn: Turn) -> str:
    """Nothing, when the board says it all."""
    if turn.blast:
        left = f" {counted(game.lives, 'life', 'lives')} left." if game.lives else ""
        return _blast_text(turn.blast) + left
    if turn.moves:
        return ""
    reasons = list(dict.fromkeys(_why_skipped(game, move) for move in (moves[0], moves[-1])))
    return f"Nothing changed: {', and '.join(reasons)}."


def _blast_text(blast: Blast) -> str:
    grid = blast.before.grid
    text = f"Boom! {cell_name(grid, blast.cell)} was a mine."
    if wrong := cell_names(grid, blast.wrong_flags):
        flags, were = ("flags", "were") if wrong[1:] else ("flag", "was")
        text += f" The {flags} on {listed(wrong)} {were} wrong."
    return text


def _why_skipped(game: ClassicGame, move: Move) -> str:
    grid, (verb, cell) = game.level.grid, move
    name, bit = cell_name(grid, cell), 1 << cell
    if verb is Verb.SWEEP:
        return "no number has all its flags and cells left to open"
    if bit & game.exploded:
        return f"{name} is a mine that has already gone off"
    if verb is Verb.UNFLAG:
        return f"{name} has no flag"
    if bit & game.flags:
        return f"{name} is already flagged (u {name} unflags it)"
    flags, clue = (grid.around(cell) & (game.flags | game.exploded)).bit_count(), game.position().clue(cell)
    if verb is Verb.FLAG or clue in (0, flags):
        return f"{name} is already open"
    return f"the {clue} at {name} touches {counted(flags, 'flag')}"


def figures(timed: TimedGame) -> str:
    """The time, 3BV, 3BV a second and efficiency of a finished game."""
    seconds, bbbv, moves = timed.seconds, timed.bbbv or 0, timed.game.moves
    # A lost game has not earned the whole board's 3BV, so its rates would flatter.
    speed = f"{bbbv / seconds:.2f}" if timed.won and seconds else "-"
    rate = f"{bbbv / moves:.0%}" if timed.won and moves else "-"
    return f"Time {seconds:.2f} s, {counted(moves, 'move')}, 3BV {bbbv}, 3BV/s {speed}, efficiency {rate}"


def code_text(code: str) -> str:
    return f"Replay this board: play {code}"
