"""Recognises a 50/50 that no amount of play elsewhere could have settled."""

from ..engine.grid import Cell, Cells, cells_in
from .budget import Budget
from .deduction import Knowledge


def is_coin_flip(known: Knowledge, cell: Cell, budget: Budget) -> bool:
    """Whether `cell` is in a group with just two layouts, which nothing outside it can tell apart."""
    either_or = [
        cells for _, cells, need in known.constraints(budget) if need == 1 and cells.bit_count() == 2
    ]
    # Numbers that have one mine in two cells chain them into two sides, of which one holds the mines.
    ours, theirs = 1 << cell, 0
    while links := [pair for pair in either_or if (pair & (ours | theirs)).bit_count() == 1]:
        if links[0] & ours:
            theirs |= links[0] & ~ours
        else:
            ours |= links[0] & ~theirs
    group = ours | theirs
    onlookers = known.grid.spread(group) & ~group & ~known.mines

    def look_alike(seen: Cells) -> bool:
        return (ours & seen).bit_count() == (theirs & seen).bit_count()

    return look_alike(group) and all(look_alike(known.grid.around(each)) for each in cells_in(onlookers))
