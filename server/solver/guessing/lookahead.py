"""Scores a guess by its own safety, and by how safe the next move would be.

For each number that the cell could show, the position is counted again to find the safest useful moves that
would follow. The score is the cell's chance of being safe, reduced by the average risk of those moves.

The weights were fitted on Expert games by a simulator that is not in this repository.
`tests/benchmarks/win_rate.py` measures the effect of changing them.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import log, prod
from typing import NamedTuple

from ...engine.grid import Cell, Cells, Grid, cells_in
from ..budget import WorkBudget
from ..counting import Chances, PossibleLayouts, to_probability
from ..fifty_fifty import FiftyFiftySwap

_NEXT_RISK_WEIGHTS = (0.6, 0.3, 0.2)  # These weigh the risks of the three safest moves that would follow.
_NEXT_NEIGHBOUR_PENALTY = 0.006  # Each unknown neighbour of the safest next move costs this.
_NEIGHBOUR_PENALTY = 0.002  # Each unknown neighbour of the guess costs this.
_INFORMATION_WEIGHT = 0.01  # Each nat of information in the guess's number earns this.
_INTERIOR_PENALTY = 0.02  # A guess that touches no number costs this, since it starts another frontier.
_FIFTY_FIFTY_CREDIT = 0.9  # This much of a risk is ignored if a 50/50 would have taken it anyway.

_MAX_SCORED = 12
_NEAR_CELLS = 5  # This many are scored of the equally safe cells that are two away from a number.
_INTERIOR_NEIGHBOURS = 5  # A next move that touches no number typically has this many unknown neighbours.
_RANKING_STEPS = 5  # This is the cost of each cell.
_OUTCOME_STEPS = 40


class ScoredGuess(NamedTuple):
    """A cell that could be guessed, with its score. A higher score is better."""

    cell: Cell
    score: float
    progress: float  # This is the chance that the cell, if it is safe, proves another safe.


class LookaheadScorer:
    """Scores candidate guesses by looking one move ahead, where there are too many layouts to search."""

    def __init__(
        self,
        grid: Grid,
        possible: PossibleLayouts,
        chances: Chances,
        fifty_fifties: Mapping[FiftyFiftySwap, float],
        budget: WorkBudget,
    ) -> None:
        self._grid = grid
        self._possible = possible
        self._chances = chances
        self._budget = budget
        self._credit: dict[Cell, float] = defaultdict(lambda: 1.0)
        for swap, share in fifty_fifties.items():
            for cell in cells_in(swap.cells | swap.walls):
                self._credit[cell] /= 1 - _FIFTY_FIFTY_CREDIT * share

    def improving_guesses(self, flags: Cells) -> Iterator[ScoredGuess]:
        """Yield each guess that scores more than all before it. An unflagged cell wins a tie."""
        best = ScoredGuess(0, 0.0, 0.0)
        max_scores = self._candidates(flags)
        for cell in sorted(max_scores, key=max_scores.__getitem__, reverse=True)[:_MAX_SCORED]:
            if max_scores[cell] < best.score:
                return
            candidate = self._score(cell, max_scores[cell], best.score)
            if candidate and (candidate.score > best.score or flags >> best.cell & 1 > flags >> cell & 1):
                best = candidate
                yield best

    def _candidates(self, flags: Cells) -> dict[Cell, float]:
        """Return the cells worth scoring, each with the most that it could score."""
        grid = self._grid
        unknown = self._possible.unknown
        interior = self._possible.interior
        edge = unknown ^ interior
        near = interior & grid.with_neighbours(edge)
        far = self._corners(interior ^ near, flags)
        self._budget.spend(_RANKING_STEPS * (edge | near).bit_count())
        wanted = edge | grid.with_neighbours(near | far)
        chance_of = {
            cell: chance for chance, cells in self._chances.items() for cell in cells_in(cells & wanted)
        }

        def rank(cell: Cell) -> tuple[int, float]:
            neighbours = grid.neighbours(cell) & unknown
            likeliest = prod([max(chance_of[each], 1 - chance_of[each]) for each in cells_in(neighbours)])
            return (neighbours & interior).bit_count(), -likeliest * self._credit[cell]

        sums = _known_sums(self._possible, unknown)
        cells = [cell for cell in cells_in(edge) if self._is_informative(cell, unknown, sums)]
        cells += [*sorted(cells_in(near), key=rank)[:_NEAR_CELLS], *cells_in(far)]
        return {
            cell: (1 - chance_of[cell])
            * self._credit[cell]
            * (1 - _NEIGHBOUR_PENALTY * (grid.neighbours(cell) & unknown).bit_count())
            * (1 - _INTERIOR_PENALTY if interior >> cell & 1 else 1)
            for cell in cells
        }

    def _corners(self, far: Cells, flags: Cells) -> Cells:
        """Return one of each kind of cell in `far` that has few neighbours, or else any one cell."""
        unknown = self._possible.unknown
        _, _, fours, eights = self._grid.neighbour_count_bits(unknown)
        kinds: dict[tuple[int, float], Cell] = {}
        corners = far & ~(fours | eights)
        self._budget.spend(_RANKING_STEPS * corners.bit_count())
        for cell in [*cells_in(corners & ~flags), *cells_in(corners & flags)]:
            if neighbours := (self._grid.neighbours(cell) & unknown).bit_count():
                kinds.setdefault((neighbours, round(self._credit[cell], 9)), cell)
        return sum([1 << cell for cell in kinds.values()]) or far & -far

    def _score(self, cell: Cell, max_score: float, to_match: float) -> ScoredGuess | None:
        """Score a cell. Return None if it can show only one number, or cannot reach `to_match`."""
        outcomes = self._possible.outcomes_of_opening(cell, self._grid.neighbours(cell), self._budget)
        if len(outcomes) == 1:
            return None
        outcomes.sort(key=lambda outcome: outcome.size, reverse=True)
        total = sum([outcome.size for outcome in outcomes])
        shares = [outcome.size / total for outcome in outcomes]
        information = -sum([share * log(share) for share in shares if share])
        max_score *= 1 - _INFORMATION_WEIGHT * (log(9) - information)
        score = max_score
        helpful = 0
        for outcome, share in zip(outcomes, shares, strict=True):
            chances = outcome.chances()
            if 0.0 in chances:
                helpful += outcome.size
            score -= max_score * share * self._next_move_cost(outcome, chances)
            if round(score, 9) < to_match:
                return None
        return ScoredGuess(cell, round(score, 9), to_probability(helpful, total))

    def _next_move_cost(self, outcome: PossibleLayouts, chances: Chances) -> float:
        """Return the penalty for the next move. The best may lead nowhere, so the next two count too."""
        self._budget.spend(_OUTCOME_STEPS)
        moves = list(islice(self._informative_moves(outcome, chances), len(_NEXT_RISK_WEIGHTS)))
        moves += [(0.5, 0)] * (len(_NEXT_RISK_WEIGHTS) - len(moves))
        risk = sum([weight * chance for weight, (chance, _) in zip(_NEXT_RISK_WEIGHTS, moves, strict=True)])
        return risk + _NEXT_NEIGHBOUR_PENALTY * moves[0][1]

    def _informative_moves(self, outcome: PossibleLayouts, chances: Chances) -> Iterator[tuple[float, int]]:
        """Yield the risk and the count of uncertain neighbours of each informative cell, best first."""
        uncertain = outcome.unknown & ~(chances.get(0.0, 0) | chances.get(1.0, 0))
        sums = _known_sums(outcome, uncertain)
        for chance in sorted(chances.keys() - {1.0}):
            cells = chances[chance] & ~outcome.interior
            self._budget.spend(_RANKING_STEPS * cells.bit_count())
            informative = [cell for cell in cells_in(cells) if self._is_informative(cell, uncertain, sums)]
            for neighbours in sorted(
                [(self._grid.neighbours(cell) & uncertain).bit_count() for cell in informative]
            ):
                yield chance, neighbours
            if chances[chance] & outcome.interior:
                yield from [(chance, _INTERIOR_NEIGHBOURS)] * len(_NEXT_RISK_WEIGHTS)

    def _is_informative(self, cell: Cell, uncertain: Cells, sums: Sequence[Cells]) -> bool:
        """Return False if the nearby numbers already determine the number that a cell would show."""
        unexplained = self._grid.neighbours(cell) & uncertain
        for cells in sums:
            if cells & unexplained and (cells | unexplained) ^ unexplained in (0, 1 << cell):
                unexplained &= ~cells
        return bool(unexplained)


def _known_sums(possible: PossibleLayouts, uncertain: Cells) -> list[Cells]:
    """Return the sets of cells in which the number of mines is known."""
    return [constraint.cells & uncertain for part in possible.parts for constraint in part.constraints]
