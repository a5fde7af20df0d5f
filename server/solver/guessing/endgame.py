"""Finds the best guess by searching every line of play over a list of all the layouts that are left.

The layouts are numbered, and a set of them is an integer with those bits set. What the player knows at any
point is such a set, and opening a cell splits it by the number that the cell shows. The search counts
the layouts that the best play wins, and drops a line as soon as it cannot beat the best so far.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ...engine.grid import Cell, Cells, Grid, cells_in
from ..budget import WorkBudget
from ..counting import PossibleLayouts

Layouts: TypeAlias = int

_LISTING_STEPS = 3  # This is the cost of each layout.
_TABLE_STEPS = 12  # This is the cost of each cell.
_LOOK_STEPS = 0.45  # This is the cost of each cell, in each set of layouts that is searched.


class _Dig(NamedTuple):
    """The layouts in which one cell is safe, and the same layouts split by the number that it shows."""

    safe: Layouts
    by_number: list[Layouts]


class EndgameSearch:
    """A search of the remaining lines of play, which counts the layouts that each guess wins.

    With a `breadth`, each later guess is chosen from only that many of the safest cells. That is far
    faster, and seldom changes the first move.
    """

    def __init__(
        self, grid: Grid, possible: PossibleLayouts, budget: WorkBudget, breadth: int | None = None
    ) -> None:
        budget.spend(_LISTING_STEPS * possible.size + _TABLE_STEPS * possible.unknown.bit_count())
        self._budget = budget
        self._breadth = breadth
        self._wins: dict[Layouts, int] = {}
        self._at_most: dict[Layouts, int] = {}
        all_layouts = (1 << possible.size) - 1
        mined = _transposed(possible.list_all(), possible.unknown)
        self._digs: dict[Cell, _Dig] = {}
        for cell in mined:
            neighbours = cells_in(grid.neighbours(cell) & possible.unknown)
            self._digs[cell] = _make_dig(all_layouts ^ mined[cell], [mined[each] for each in neighbours])

    def is_informative(self, cell: Cell) -> bool:
        """Return whether a cell could show more than one number, so that opening it gives information."""
        return len(self._digs[cell].by_number) > 1

    def improving_guesses(self, cells: Iterable[Cell], flags: Cells) -> Iterator[tuple[Cell, int]]:
        """Yield each of `cells` that wins more layouts than all before it, with that count.

        In a tie, an unflagged cell beats a flagged one.
        """
        digs = list(self._digs.values())
        to_beat = 0
        best_is_flagged = False
        for cell in cells:
            flagged = bool(flags >> cell & 1)
            threshold = to_beat - 1 if best_is_flagged and not flagged else to_beat
            if (wins := self._total_wins(self._digs[cell].by_number, digs, threshold)) > threshold:
                to_beat = wins
                best_is_flagged = flagged
                yield cell, wins

    def _total_wins(self, outcomes: list[Layouts], digs: list[_Dig], to_beat: int) -> int:
        """Return the wins in all `outcomes`, or just an upper bound if they cannot exceed `to_beat`."""
        outcomes = sorted(outcomes, key=int.bit_count, reverse=True)
        upper_bound = sum(map(int.bit_count, outcomes))
        for layouts in outcomes:
            size = layouts.bit_count()
            if upper_bound <= to_beat or size == 1:
                break
            upper_bound -= size
            upper_bound += self._search(layouts, digs, to_beat - upper_bound)
        return upper_bound

    def _search(self, layouts: Layouts, digs: list[_Dig], to_beat: int) -> int:
        """Return the wins in `layouts`, or just an upper bound if they cannot exceed `to_beat`."""
        if layouts in self._wins:
            return self._wins[layouts]
        if (bound := self._at_most.get(layouts, to_beat + 1)) <= to_beat:
            return bound
        self._budget.spend(_LOOK_STEPS * (len(digs) + 8))

        # A cell that can show only one number teaches nothing, so it never needs to be risked early.
        risky: list[_Dig] = []
        free: list[_Dig] = []
        for dig in digs:
            if safe := dig.safe & layouts:
                for showing in dig.by_number:
                    if subset := showing & safe:
                        if subset != safe:
                            (free if safe == layouts else risky).append(dig)
                        break

        if free:
            outcomes = [layouts]
            for dig in free:
                outcomes = [
                    subset for each in outcomes for showing in dig.by_number if (subset := each & showing)
                ]
            wins = self._total_wins(outcomes, risky, to_beat)
        else:
            wins = self._best_guess_wins(layouts, risky, to_beat)
        if wins > to_beat:
            self._wins[layouts] = wins
        else:
            self._at_most[layouts] = wins
        return wins

    def _best_guess_wins(self, layouts: Layouts, digs: list[_Dig], to_beat: int) -> int:
        """Return the wins of the best of `digs`, none of which is safe, or `to_beat` if that is more."""
        most_wins = max(to_beat, 1)  # Even with nothing to learn, one layout is won.
        survivals = [(dig.safe & layouts).bit_count() for dig in digs]
        for index in sorted(range(len(digs)), key=survivals.__getitem__, reverse=True)[: self._breadth]:
            if survivals[index] <= most_wins:
                break
            self._budget.spend(_LOOK_STEPS * 6)
            outcomes = [subset for showing in digs[index].by_number if (subset := showing & layouts)]
            most_wins = max(most_wins, self._total_wins(outcomes, digs, most_wins))
        return most_wins


def _transposed(layouts: Sequence[Cells], unknown: Cells) -> dict[Cell, Layouts]:
    """Return the layouts that have a mine in each cell. Slicing text does this far faster than a loop."""
    width = unknown.bit_length()
    digits = "".join([f"{layout:0{width}b}" for layout in layouts])
    return {cell: int(digits[width - 1 - cell :: width], 2) for cell in cells_in(unknown)}


def _make_dig(safe: Layouts, neighbours_mined: list[Layouts]) -> _Dig:
    """Split the layouts in which a cell is safe by how many of its neighbours are mines."""
    by_number = [safe]
    for mined in neighbours_mined:
        by_number = [
            same & ~mined | one_less & mined
            for same, one_less in zip([*by_number, 0], [0, *by_number], strict=True)
        ]
    return _Dig(safe, sorted(filter(None, by_number), key=int.bit_count, reverse=True))
