"""Scores a guess by its safety, and by how safe a move each of its numbers would leave.

The weights were fitted by playing out the rival guesses of simulated Expert games.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import log, prod
from typing import NamedTuple

from ...engine.grid import Cell, Cells, Grid, cells_in
from ..budget import Budget
from ..counting import Census, Chances, ratio
from .twins import Swap

_NEXT_RISKS = (0.6, 0.3, 0.2)  # for the chances of the three safest moves that would follow
_NEXT_DOUBT = 0.006  # for each unknown neighbour of the safest of them
_DOUBT = 0.002  # for each unknown neighbour of the guess
_VARIETY = 0.01  # for each nat of information in the guess's number
_FRESH_GROUND = 0.02  # for a guess that touches no number, and so starts one more edge to finish
_TWIN_CREDIT = 0.9  # how much of a risk is forgiven where a 50/50 would have taken it anyway

_MOST_JUDGED = 12
_NEAR_CELLS = 5  # of those one step back from the edge, which are all equally safe
_INTERIOR_DOUBTS = 5  # the neighbours of a typical next move that touches no number
_RANKING_STEPS = 5  # for each cell
_OUTCOME_STEPS = 40


class Prospect(NamedTuple):
    cell: Cell
    score: float
    progress: float  # the chance that the cell, if it is safe, proves another safe


class Lookahead:
    """Compares the likeliest guesses in a position that has too many layouts to search."""

    def __init__(
        self, grid: Grid, census: Census, chances: Chances, twins: Mapping[Swap, float], budget: Budget
    ) -> None:
        self._grid, self._census, self._chances, self._budget = grid, census, chances, budget
        self._credit: dict[Cell, float] = defaultdict(lambda: 1.0)
        for swap, share in twins.items():
            for cell in cells_in(swap.cells | swap.screen):
                self._credit[cell] /= 1 - _TWIN_CREDIT * share

    def improvements(self, flags: Cells) -> Iterator[Prospect]:
        """Each guess that beats all before it. In a tie, no flag beats a flag."""
        best = Prospect(0, 0.0, 0.0)
        ceilings = self._candidates(flags)
        for cell in sorted(ceilings, key=ceilings.__getitem__, reverse=True)[:_MOST_JUDGED]:
            if ceilings[cell] < best.score:
                return
            rival = self._judge(cell, ceilings[cell], best.score)
            if rival and (rival.score > best.score or flags >> best.cell & 1 > flags >> cell & 1):
                yield (best := rival)

    def _candidates(self, flags: Cells) -> dict[Cell, float]:
        """The cells worth judging, each with the most that it could score."""
        grid, unknown, interior = self._grid, self._census.unknown, self._census.interior
        edge = unknown ^ interior
        near = interior & grid.spread(edge)
        far = self._corners(interior ^ near, flags)
        self._budget.spend(_RANKING_STEPS * (edge | near).bit_count())
        wanted = edge | grid.spread(near | far)
        chance_of = {
            cell: chance for chance, cells in self._chances.items() for cell in cells_in(cells & wanted)
        }

        def vagueness(cell: Cell) -> tuple[int, float]:
            neighbours = grid.around(cell) & unknown
            likeliest = prod([max(chance_of[each], 1 - chance_of[each]) for each in cells_in(neighbours)])
            return (neighbours & interior).bit_count(), -likeliest * self._credit[cell]

        sums = _known_sums(self._census, unknown)
        cells = [cell for cell in cells_in(edge) if self._can_tell(cell, unknown, sums)]
        cells += [*sorted(cells_in(near), key=vagueness)[:_NEAR_CELLS], *cells_in(far)]
        return {
            cell: (1 - chance_of[cell])
            * self._credit[cell]
            * (1 - _DOUBT * (grid.around(cell) & unknown).bit_count())
            * (1 - _FRESH_GROUND * (interior >> cell & 1))
            for cell in cells
        }

    def _corners(self, far: Cells, flags: Cells) -> Cells:
        """One of each kind of cell with few neighbours, or else any one cell."""
        unknown = self._census.unknown
        _, _, fours, eights = self._grid.count_around(unknown)
        kinds: dict[tuple[int, float], Cell] = {}
        corners = far & ~(fours | eights)
        self._budget.spend(_RANKING_STEPS * corners.bit_count())
        for cell in [*cells_in(corners & ~flags), *cells_in(corners & flags)]:
            if neighbours := (self._grid.around(cell) & unknown).bit_count():
                kinds.setdefault((neighbours, round(self._credit[cell], 9)), cell)
        return sum([1 << cell for cell in kinds.values()]) or far & -far

    def _judge(self, cell: Cell, ceiling: float, to_match: float) -> Prospect | None:
        """None if the cell can show only one number, or as soon as it cannot score `to_match`."""
        outcomes = self._census.opening(cell, self._grid.around(cell), self._budget)
        if len(outcomes) == 1:
            return None
        outcomes.sort(key=lambda outcome: outcome.size, reverse=True)
        total = sum([outcome.size for outcome in outcomes])
        shares = [outcome.size / total for outcome in outcomes]
        information = -sum([share * log(share) for share in shares if share])
        score = ceiling = ceiling * (1 - _VARIETY * (log(9) - information))
        helpful = 0
        for outcome, share in zip(outcomes, shares, strict=True):
            chances = outcome.chances()
            helpful += outcome.size if 0.0 in chances else 0
            score -= ceiling * share * self._trouble(outcome, chances)
            if round(score, 9) < to_match:
                return None
        return Prospect(cell, round(score, 9), ratio(helpful, total))

    def _trouble(self, outcome: Census, chances: Chances) -> float:
        """What the next move would cost. One good move may lead nowhere, so the runners-up count too."""
        self._budget.spend(_OUTCOME_STEPS)
        moves = list(islice(self._telling_moves(outcome, chances), len(_NEXT_RISKS)))
        moves += [(0.5, 0)] * (len(_NEXT_RISKS) - len(moves))
        risk = sum([weight * chance for weight, (chance, _) in zip(_NEXT_RISKS, moves, strict=True)])
        return risk + _NEXT_DOUBT * moves[0][1]

    def _telling_moves(self, outcome: Census, chances: Chances) -> Iterator[tuple[float, int]]:
        """The chance and the doubtful neighbours of each cell that can teach something, best first."""
        doubtful = outcome.unknown & ~(chances.get(0.0, 0) | chances.get(1.0, 0))
        sums = _known_sums(outcome, doubtful)
        for chance in sorted(chances.keys() - {1.0}):
            cells = chances[chance] & ~outcome.interior
            self._budget.spend(_RANKING_STEPS * cells.bit_count())
            telling = [cell for cell in cells_in(cells) if self._can_tell(cell, doubtful, sums)]
            for doubts in sorted([(self._grid.around(cell) & doubtful).bit_count() for cell in telling]):
                yield chance, doubts
            if chances[chance] & outcome.interior:
                yield from [(chance, _INTERIOR_DOUBTS)] * len(_NEXT_RISKS)

    def _can_tell(self, cell: Cell, doubtful: Cells, sums: Sequence[Cells]) -> bool:
        """False if the numbers around a cell already add up to the one that it would show."""
        unexplained = self._grid.around(cell) & doubtful
        for cells in sums:
            if cells & unexplained and (cells | unexplained) ^ unexplained in (0, 1 << cell):
                unexplained &= ~cells
        return bool(unexplained)


def _known_sums(census: Census, doubtful: Cells) -> list[Cells]:
    """The sets of cells in which the number of mines is known."""
    return [constraint.cells & doubtful for part in census.parts for constraint in part.constraints]
