"""Moves, endings and advice, put into words."""

from collections import defaultdict
from collections.abc import Sequence

from ..engine.classic import Blast, ClassicGame, Layout, Move, Turn, Verb
from ..engine.grid import Cell, Cells, Grid, cells_in, set_of
from ..engine.hint import Hint, Reason
from ..engine.odds import Odds
from ..engine.position import Position
from .notation import board_code, cell_name, cell_names
from .text import counted, listed, percent
from .timed import TimedGame

HOW_TO_MOVE = "Type a cell such as c4 to open it, or f c4 to flag it. More: help moves."
_MOST_CELLS_NAMED = 4
_CELLS_IN_AN_ODDS_ROW = 18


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
    return "" if turn.moves else f"Nothing changed: {_why_skipped(game, moves[0])}."


def _blast_text(blast: Blast) -> str:
    grid = blast.before.grid
    text = f"Boom! {cell_name(grid, blast.cell)} was a mine."
    if wrong := cell_names(grid, blast.wrong_flags):
        text += (
            f" The flags on {listed(wrong)} were wrong."
            if wrong[1:]
            else f" The flag on {wrong[0]} was wrong."
        )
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
        return f"{name} is flagged. Type u {name} to unflag it"
    flags, clue = (grid.around(cell) & (game.flags | game.exploded)).bit_count(), game.position().clue(cell)
    if verb is Verb.FLAG or flags == clue:
        return f"{name} is already open"
    return f"the {clue} at {name} touches {counted(flags, 'flag')}"


def figures(timed: TimedGame) -> str:
    """The time, 3BV, 3BV a second and efficiency of a finished game."""
    seconds, bbbv, moves = timed.seconds, timed.bbbv or 0, timed.game.moves
    # A lost game has not earned the whole board's 3BV, so its rates would flatter.
    speed = f"{bbbv / seconds:.2f}" if timed.won and seconds else "-"
    rate = f"{bbbv / moves:.0%}" if timed.won and moves else "-"
    return f"Time {seconds:.2f} s, {counted(moves, 'move')}, 3BV {bbbv}, 3BV/s {speed}, efficiency {rate}"


def code_text(layout: Layout) -> str:
    return f"Replay this board: play {board_code(layout)}"


def verdict(grid: Grid, missed: Hint | None) -> str:
    """Whether a loss could have been avoided, given the hint for the position before it."""
    if missed and missed.reason is not Reason.GUESS:
        return f"There was a provably safe cell: {cell_name(grid, missed.cell)}."
    if missed and missed.exact:
        return "No cell was provably safe: you had to guess."
    return "It was too hard to work out whether a cell was provably safe."


def hint_reason(hint: Hint, position: Position, flags: Cells) -> str:
    name = cell_name(position.grid, hint.cell)
    if hint.reason is Reason.GUESS:
        opening = "No cell is provably safe" if hint.exact else "No safe cell was found in time"
        chance = percent(hint.chance) + ("" if hint.exact else " (an estimate)")
        text = f"{opening}. The best guess is {name}, whose chance of a mine is {chance}."
    else:
        text = f"{name} is safe: {_proof(hint, position)}."
    if hint.mines and hint.support:
        mines = listed(cell_names(position.grid, set_of(hint.mines)))
        text += f" To see why {mines} must be mined, look at {_numbers(hint.support, position)}."
    return text + (f" Unflag it first: u {name}." if flags >> hint.cell & 1 else "")


def _proof(hint: Hint, position: Position) -> str:
    grid, numbers = position.grid, _numbers(hint.clues, position)
    match hint.reason:
        case Reason.FIRST:
            return "the first cell always is"
        case Reason.SINGLE:
            known = set_of(hint.mines) | position.exploded
            mines = cell_names(grid, known & grid.around(hint.clues[0]))
            if not mines:
                return f"{numbers} touches no mine"
            return f"{numbers} already has its {'mines' if mines[1:] else 'mine'}, at {listed(mines)}"
        case Reason.PAIR:
            first, second = (_numbers([clue], position) for clue in hint.clues)
            unknown = ~(position.opened | position.exploded | set_of(hint.mines))
            shared = listed(
                cell_names(grid, grid.around(hint.clues[0]) & grid.around(hint.clues[1]) & unknown)
            )
            return f"{first} needs enough mines among {shared} to finish {second}"
        case Reason.MINE_COUNT:
            fit = f" with {numbers}" if numbers else ""
            return (
                f"a mine there would not fit the board's total of {counted(position.mine_count, 'mine')}{fit}"
            )
        case _:
            return f"a mine there would contradict {numbers}"


def _numbers(cells: Sequence[Cell], position: Position) -> str:
    return listed(
        [f"the {position.clue(cell)} at {cell_name(position.grid, cell)}" for cell in cells], most=6
    )


def odds_text(odds: Odds, grid: Grid) -> str:
    """A row for each chance, safest first."""
    rows: dict[str, list[Cell]] = defaultdict(list)
    for cell in sorted(odds.chances, key=odds.chances.__getitem__):
        rows[percent(odds.chances[cell])].append(cell)
    longest = max(rows.values(), key=len)
    lines = ["Chance of a mine:" if odds.exact else "Estimated chance of a mine (too hard to count exactly):"]
    for chance, cells in rows.items():
        names = cell_names(grid, set_of(cells))
        if cells is longest and len(cells) > _CELLS_IN_AN_ODDS_ROW:
            names = [f"all {len(cells)} {'other' if len(rows) > 1 else 'hidden'} cells"]
        for start in range(0, len(names), _CELLS_IN_AN_ODDS_ROW):
            lines.append(f"{chance:>5}  {' '.join(names[start : start + _CELLS_IN_AN_ODDS_ROW])}")
    return "\n".join(lines)
