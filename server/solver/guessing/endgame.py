"""The best play, by searching every line of play over a list of all the layouts that are left.

The layouts are numbered, and a set of them is an integer with those bits set. What the player knows at any
point is such a set, and opening a cell splits it by the number that the cell shows.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ...engine.grid import Cell, Cells, Grid, cells_in
from ..budget import Budget
from ..counting import Census

Layouts: TypeAlias = int

_LISTING_STEPS = 3  # for each layout
_TABLE_STEPS = 12  # for each cell
_LOOK_STEPS = 0.45  # for each cell, in each set of layouts that is searched


class _Dig(NamedTuple):
    safe: Layouts
    by_number: list[Layouts]


class Endgame:
    """Counts the layouts that the best play wins.

    With a `breadth`, each later guess is chosen from only that many of the safest cells. That is far faster,
    and seldom changes the first move.
    """

    def __init__(self, grid: Grid, census: Census, budget: Budget, breadth: int | None = None) -> None:
        budget.spend(_LISTING_STEPS * census.size + _TABLE_STEPS * census.unknown.bit_count())
        self._budget, self._breadth = budget, breadth
        self._wins: dict[Layouts, int] = {}
        self._at_most: dict[Layouts, int] = {}
        everything = (1 << census.size) - 1
        mined = _transposed(census.layouts(), census.unknown)
        self._digs: dict[Cell, _Dig] = {}
        for cell in mined:
            neighbours = cells_in(grid.around(cell) & census.unknown)
            self._digs[cell] = _dig(everything ^ mined[cell], [mined[each] for each in neighbours])

    def can_tell(self, cell: Cell) -> bool:
        return len(self._digs[cell].by_number) > 1

    def improvements(self, cells: Iterable[Cell], flags: Cells) -> Iterator[tuple[Cell, int]]:
        """Each of `cells` that beats all before it, with its wins. In a tie, no flag beats a flag."""
        digs, to_beat, best_is_flagged = list(self._digs.values()), 0, False
        for cell in cells:
            flagged = bool(flags >> cell & 1)
            bar = to_beat - (best_is_flagged and not flagged)
            if (wins := self._total(self._digs[cell].by_number, digs, bar)) > bar:
                to_beat, best_is_flagged = wins, flagged
                yield cell, wins

    def _total(self, outcomes: list[Layouts], digs: list[_Dig], to_beat: int) -> int:
        """The wins in all `outcomes`. If they cannot pass `to_beat`, any bound that shows as much."""
        outcomes = sorted(outcomes, key=int.bit_count, reverse=True)
        hope = sum(map(int.bit_count, outcomes))
        for layouts in outcomes:
            size = layouts.bit_count()
            if hope <= to_beat or size == 1:
                break
            hope -= size
            hope += self._search(layouts, digs, to_beat - hope)
        return hope

    def _search(self, layouts: Layouts, digs: list[_Dig], to_beat: int) -> int:
        """The wins in `layouts`. If they cannot pass `to_beat`, any bound that shows as much."""
        if layouts in self._wins:
            return self._wins[layouts]
        if (bound := self._at_most.get(layouts, to_beat + 1)) <= to_beat:
            return bound
        self._budget.spend(_LOOK_STEPS * (len(digs) + 8))

        # A cell that can show only one number teaches nothing, so it never needs to be risked early.
        telling: list[_Dig] = []
        free: list[_Dig] = []
        for dig in digs:
            if safe := dig.safe & layouts:
                for showing in dig.by_number:
                    if some := showing & safe:
                        if some != safe:
                            (free if safe == layouts else telling).append(dig)
                        break

        if free:
            outcomes = [layouts]
            for dig in free:
                outcomes = [
                    some for each in outcomes for showing in dig.by_number if (some := each & showing)
                ]
            wins = self._total(outcomes, telling, to_beat)
        else:
            wins = self._best_risk(layouts, telling, to_beat)
        (self._wins if wins > to_beat else self._at_most)[layouts] = wins
        return wins

    def _best_risk(self, layouts: Layouts, digs: list[_Dig], to_beat: int) -> int:
        most = max(to_beat, 1)  # even with nothing to learn, one layout is won
        survivals = [(dig.safe & layouts).bit_count() for dig in digs]
        for index in sorted(range(len(digs)), key=survivals.__getitem__, reverse=True)[: self._breadth]:
            if survivals[index] <= most:
                break
            self._budget.spend(_LOOK_STEPS * 6)
            outcomes = [some for showing in digs[index].by_number if (some := showing & layouts)]
            most = max(most, self._total(outcomes, digs, most))
        return most


def _transposed(layouts: Sequence[Cells], unknown: Cells) -> dict[Cell, Layouts]:
    """For each cell, the layouts with a mine there. Slicing text does this far faster than a loop."""
    width = unknown.bit_length()
    digits = "".join([f"{layout:0{width}b}" for layout in layouts])
    return {cell: int(digits[width - 1 - cell :: width], 2) for cell in cells_in(unknown)}


def _dig(safe: Layouts, neighbours_mined: list[Layouts]) -> _Dig:
    by_number = [safe]
    for mined in neighbours_mined:
        by_number = [
            same & ~mined | one_less & mined
            for same, one_less in zip([*by_number, 0], [0, *by_number], strict=True)
        ]
    return _Dig(safe, sorted(filter(None, by_number), key=int.bit_count, reverse=True))
