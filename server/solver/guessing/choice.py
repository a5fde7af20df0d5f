"""Picks the guess most likely to win the game, by the strongest method that the position allows."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from ...engine.grid import Cell, Cells, cells_in
from ...engine.position import Position
from ..budget import Budget
from ..counting import Census, Chances, census_of
from ..deduction import Knowledge
from ..odds import COUNTING_STEPS
from .endgame import Endgame
from .lookahead import Lookahead
from .twins import Swap, twin_shares

EXACT_LAYOUTS = 200
EXACT_STEPS = 1_000_000
LOOKAHEAD_STEPS = 40_000
SEARCHED_LAYOUTS = 2_500
NARROW_STEPS = 25_000
_NARROW_BREADTH = 2


class Why(Enum):
    ENDGAME = auto()  # every line of play was searched
    FIFTY_FIFTY = auto()  # it is safe unless it is in a 50/50 that nothing could settle
    POCKET = auto()  # the best start in a group of cells that nothing outside can tell more about
    SEARCH = auto()  # the likeliest lines of play were searched to the end
    LOOKAHEAD = auto()  # it has the best mix of safety now and on the next move
    SAFEST = auto()  # there was no time for more, or nothing to choose between


@dataclass(frozen=True, slots=True)
class Guess:
    """A cell to risk, and the facts that explain the choice."""

    cell: Cell
    chance: float
    why: Why
    safer: Cell | None = None  # the safest cell, if that is safer
    safer_chance: float = 0.0
    win: float = 0.0  # of winning the game. Exact for ENDGAME, and at least this for SEARCH.
    safer_win: float = 0.0  # for ENDGAME, of winning from the safest cell
    progress: float = 0.0  # for LOOKAHEAD, of proving another cell safe if this one is
    group: Cells = 0  # the cells of a FIFTY_FIFTY or a POCKET


def best_guess(position: Position, chances: Chances, exact: bool, flags: Cells, budget: Budget) -> Guess:
    """`chances` are those of a position with no safe cell. Flags only choose between equal guesses."""
    guesser = _Guesser(position, chances, flags)
    census = budget.attempt(COUNTING_STEPS, guesser.count) if exact else None
    return guesser.choose(census, budget) if census else guesser.safest()


class _Guesser:
    def __init__(self, position: Position, chances: Chances, flags: Cells) -> None:
        self._grid, self._flags = position.grid, flags
        self._chances = {chance: chances[chance] for chance in sorted(chances) if chance < 1}
        self._known = Knowledge(position)
        self._known.mines |= chances.get(1.0, 0)

    def count(self, budget: Budget) -> Census:
        return census_of(self._known.constraints(budget), self._known.unknown, self._known.mines_left, budget)

    def choose(self, census: Census, budget: Budget) -> Guess:
        if census.size <= EXACT_LAYOUTS and (
            guess := budget.attempt(EXACT_STEPS, partial(self._solve, census))
        ):
            return guess
        guess = _last_within(budget, LOOKAHEAD_STEPS, partial(self._look_ahead, census)) or self.safest()
        if census.size > SEARCHED_LAYOUTS or guess.why in (Why.FIFTY_FIFTY, Why.POCKET):
            return guess
        return _last_within(budget, NARROW_STEPS, partial(self._search, census, guess.cell)) or guess

    def safest(self) -> Guess:
        """The fewer unknown neighbours a cell has, the likelier its number is to settle them."""
        unknown = self._known.unknown

        def drawbacks(cell: Cell) -> tuple[int, bool, int]:
            neighbours = (self._grid.around(cell) & unknown).bit_count()
            return self._flags >> cell & 1, not neighbours, neighbours

        return self._guess(min(cells_in(self._chances[min(self._chances)]), key=drawbacks), Why.SAFEST)

    def _solve(self, census: Census, budget: Budget) -> Guess:
        endgame = Endgame(self._grid, census, budget)
        found = list(endgame.improvements(self._safest_first(census.unknown), self._flags))
        (_, safest_wins), (cell, wins) = found[0], found[-1]
        guess = self._guess(cell, Why.ENDGAME)
        return replace(guess, win=wins / census.size, safer_win=safest_wins / census.size)

    def _search(self, census: Census, favourite: Cell, budget: Budget) -> Iterator[Guess]:
        endgame = Endgame(self._grid, census, budget, _NARROW_BREADTH)
        rivals = filter(endgame.can_tell, self._safest_first(census.unknown ^ 1 << favourite))
        for cell, wins in endgame.improvements([favourite, *rivals], self._flags):
            yield replace(self._guess(cell, Why.SEARCH), win=wins / census.size)

    def _look_ahead(self, census: Census, budget: Budget) -> Iterator[Guess]:
        twins = twin_shares(self._grid, census, self._known.mines, budget)
        if unavoidable := self._fifty_fifty(twins) or self._pocket(census, budget):
            yield unavoidable
            return
        for best in Lookahead(self._grid, census, self._chances, twins, budget).improvements(self._flags):
            yield replace(self._guess(best.cell, Why.LOOKAHEAD), progress=best.progress)

    def _fifty_fifty(self, twins: Mapping[Swap, float]) -> Guess | None:
        """A cell whose whole risk is a 50/50 costs nothing to take now, and its number may help elsewhere."""
        for swap, share in twins.items():
            for cell in self._safest_first(swap.cells & self._chances.get(share, 0)):
                return replace(self._guess(cell, Why.FIFTY_FIFTY), group=swap.cells)
        return None

    def _pocket(self, census: Census, budget: Budget) -> Guess | None:
        """A component that is walled in, with a known number of mines, is a small game of its own."""
        for part in census.parts:
            if len(part.ways) == 1 and self._grid.spread(part.cells) & census.unknown == part.cells:
                pocket = Census([part], part.cells, min(part.ways), budget)
                if pocket.size <= EXACT_LAYOUTS:
                    cell = self._solve(pocket, budget).cell
                    return replace(self._guess(cell, Why.POCKET), group=part.cells)
        return None

    def _safest_first(self, wanted: Cells) -> Iterator[Cell]:
        for cells in self._chances.values():
            yield from cells_in(cells & wanted & ~self._flags)
            yield from cells_in(cells & wanted & self._flags)

    def _guess(self, cell: Cell, why: Why) -> Guess:
        chance = next(chance for chance, cells in self._chances.items() if cells >> cell & 1)
        if chance == (lowest := min(self._chances)):
            return Guess(cell, chance, why)
        return Guess(cell, chance, why, next(self._safest_first(self._chances[lowest])), lowest)


def _last_within(budget: Budget, steps: int, improve: Callable[[Budget], Iterator[Guess]]) -> Guess | None:
    """The best guess that `improve` has reached when it ends, or when `steps` run out."""
    best = None

    def follow(share: Budget) -> None:
        nonlocal best
        for guess in improve(share):
            best = guess

    budget.attempt(steps, follow)
    return best
