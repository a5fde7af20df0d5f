"""Hints and odds, put into words that a player can check against the board."""

from collections import defaultdict
from collections.abc import Sequence

from ...engine.grid import Cell, Cells, Grid, cells_in, set_of
from ...engine.position import Position
from ...play.events.games import HintGiven, OddsGiven
from ...play.notation import cell_name, cell_names
from ...play.text import counted, listed, percent
from ...solver.hint import Hint, Reason
from .dispatch import describe
from .guesses import guess_text

_MOST_NAMED = 12  # nobody would follow a longer proof


def verdict(grid: Grid, missed: Hint | None) -> str:
    """Whether a loss could have been avoided, given the hint for the position before it."""
    if missed and missed.reason is not Reason.GUESS:
        return f"There was a provably safe cell: {cell_name(grid, missed.cell)}."
    if missed and missed.exact:
        return "No cell was provably safe: you had to guess."
    return "It was too hard to work out whether a cell was provably safe."


@describe.register
def _(event: HintGiven) -> str:
    hint, position, flags = event.hint, event.position, event.flags
    name = cell_name(position.grid, hint.cell)
    if hint.guess:
        text = guess_text(position.grid, hint.guess, hint.exact)
    else:
        text = f"{name} is safe: {_proof(hint, position)}."
    if hint.support:
        proved = cell_names(position.grid, set_of(hint.mines) & ~position.exploded)
        subject = "those are mines" if proved[1:] else f"{proved[0]} is a mine"
        text += f" To see why {subject}, look at {_numbers(hint.support, position)}."
    return text + (f" Unflag it first: u {name}." if flags >> hint.cell & 1 else "")


def _proof(hint: Hint, position: Position) -> str:
    numbers, mines = _numbers(hint.clues, position), _cells(set_of(hint.mines), position)
    match hint.reason:
        case Reason.FIRST:
            return "the first cell always is"
        case Reason.SINGLE if not mines:
            return f"{numbers} touches no mine"
        case Reason.SINGLE:
            return f"{numbers} already has its {'mines' if hint.mines[1:] else 'mine'}, at {mines}"
        case Reason.PAIR:
            return _pair_proof(hint, position)
        case Reason.MINE_COUNT:
            return _count_proof(hint, position)
        case _:
            given = f", given {_mines_at(set_of(hint.mines), position)}" if mines else ""
            return f"a mine there would contradict {numbers}{given}"


def _pair_proof(hint: Hint, position: Position) -> str:
    giver, taker = hint.clues
    by_giver, by_taker = (position.grid.around(clue) & ~position.opened for clue in hint.clues)
    known = set_of(hint.mines) & by_taker
    need = position.clue(taker) - known.bit_count()
    besides = f" besides {_cells(known, position)}" if known else ""
    elsewhere = f", even with {_mines_at(by_giver & ~by_taker, position)}" if by_giver & ~by_taker else ""
    return (
        f"{_numbers([taker], position)} needs {counted(need, 'mine')}{besides},"
        f" and {_numbers([giver], position)} must put {need} among"
        f" {_cells(by_giver & by_taker & ~known, position)}{elsewhere}"
    )


def _count_proof(hint: Hint, position: Position) -> str:
    left = position.mine_count - len(hint.mines)
    text = f"the board has {counted(position.mine_count, 'mine')}"
    if not left:
        return f"{text}, and you can place them all, at {_cells(set_of(hint.mines), position)}"
    if hint.mines:
        text += f", which is {left} besides {_cells(set_of(hint.mines), position)}"
    return f"{text}. One there would leave no way to satisfy {_numbers(hint.clues, position)}"


def _numbers(cells: Sequence[Cell], position: Position) -> str:
    return listed([f"the {position.clue(at)} at {cell_name(position.grid, at)}" for at in cells], _MOST_NAMED)


def _cells(cells: Cells, position: Position) -> str:
    return listed(cell_names(position.grid, cells), _MOST_NAMED)


def _mines_at(cells: Cells, position: Position) -> str:
    return f"{'mines' if cells.bit_count() > 1 else 'a mine'} at {_cells(cells, position)}"


@describe.register
def _(event: OddsGiven) -> str:
    """Safest first. Cells that tell the player nothing new are counted instead of named."""
    odds, position, flags = event.odds, event.position, event.flags
    grid, by_chance = position.grid, defaultdict[float, Cells](int)
    far = position.hidden & ~grid.spread(position.opened)
    if far.bit_count() <= _MOST_NAMED:
        far = 0
    for cell in cells_in(position.hidden & ~far):
        by_chance[odds.chances[cell]] |= 1 << cell
    safe, mines = by_chance.pop(0, 0), by_chance.pop(1, 0)
    unsure = defaultdict[str, list[str]](list)
    for chance in sorted(by_chance):
        unsure[percent(chance)] += cell_names(grid, by_chance[chance])
    flagged = [f"({counted((mines & flags).bit_count(), 'flag')} confirmed)"] if mines & flags else []
    rows = {
        "Safe, 0%": " ".join(cell_names(grid, safe)),
        "Mines, 100%": " ".join(cell_names(grid, mines & ~flags) + flagged),
        "Unsure": "; ".join(f"{chance} {' '.join(names)}" for chance, names in unsure.items()),
    }
    if far:
        chance_of_each = percent(odds.chances[next(cells_in(far))])
        rows[f"Away from the numbers, {far.bit_count()} cells"] = f"{chance_of_each} each"
    heading = (
        [] if odds.exact else ["These chances are estimates: the position is too hard to count exactly."]
    )
    return "\n".join(heading + [f"{label}: {cells}" for label, cells in rows.items() if cells])
