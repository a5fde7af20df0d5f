"""Picks the guess most likely to win the game, by the strongest method that the position allows.

The safest cell is not always the best, because its number may settle nothing and leave another guess. With
few layouts left, every line of play is searched. Otherwise a risk that cannot be avoided is taken at once,
or the candidates are scored by looking one move ahead. Each method has a limit on its steps, and a cheaper
one takes over if it runs out.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from ...engine.grid import Cell, Cells, cells_in
from ...engine.position import Position
from ..budget import WorkBudget
from ..counting import Chances, PossibleLayouts, count_possible_layouts
from ..deduction import Deductions
from ..fifty_fifty import FiftyFiftySwap, fifty_fifty_risks
from ..odds import COUNTING_STEPS
from .endgame import EndgameSearch
from .lookahead import LookaheadScorer

EXACT_LAYOUTS = 200
EXACT_STEPS = 1_000_000
LOOKAHEAD_STEPS = 40_000
SEARCHED_LAYOUTS = 2_500
NARROW_STEPS = 25_000
_NARROW_BREADTH = 2


class GuessMethod(Enum):
    """The method by which a guess was chosen."""

    ENDGAME = auto()  # Every line of play was searched.
    FIFTY_FIFTY = auto()  # The cell is safe unless it is in a 50/50 that nothing could settle.
    POCKET = auto()  # The cell is the best start in a group that nothing outside can tell more about.
    SEARCH = auto()  # The likeliest lines of play were searched to the end.
    LOOKAHEAD = auto()  # The cell has the best mix of safety now and on the next move.
    SAFEST = auto()  # There was no time for more, or nothing to choose between.


@dataclass(frozen=True, slots=True)
class Guess:
    """A cell to risk, and the facts that explain the choice."""

    cell: Cell
    chance: float
    method: GuessMethod
    safer: Cell | None = None  # This is the safest cell, if it is safer than `cell`.
    safer_chance: float = 0.0
    win: float = 0.0  # This is the chance of winning: exact for ENDGAME, and a lower bound for SEARCH.
    safer_win: float = 0.0  # For ENDGAME, this is the chance of winning from the safest cell.
    progress: float = 0.0  # For LOOKAHEAD, this is the chance that a safe `cell` proves another safe.
    group: Cells = 0  # These are the cells of a FIFTY_FIFTY or a POCKET.


def best_guess(
    position: Position, chances: Chances, flags: Cells, budget: WorkBudget, *, exact: bool
) -> Guess:
    """Return the guess most likely to win, given the `chances` of a position with no safe cell.

    Flags only choose between equally good guesses.
    """
    guesser = _Guesser(position, chances, flags)
    possible = budget.run_with_limit(COUNTING_STEPS, guesser.count) if exact else None
    return guesser.choose(possible, budget) if possible else guesser.safest()


class _Guesser:
    """The methods of choosing a guess, for one position."""

    def __init__(self, position: Position, chances: Chances, flags: Cells) -> None:
        self._grid = position.grid
        self._flags = flags
        self._chances = {chance: chances[chance] for chance in sorted(chances) if chance < 1}
        self._known = Deductions(position)
        self._known.mines |= chances.get(1.0, 0)

    def count(self, budget: WorkBudget) -> PossibleLayouts:
        """Count the position's layouts."""
        return count_possible_layouts(
            self._known.constraints(budget), self._known.unknown, self._known.mines_left, budget
        )

    def choose(self, possible: PossibleLayouts, budget: WorkBudget) -> Guess:
        """Return the guess from the strongest method that finishes within its steps."""
        if possible.size <= EXACT_LAYOUTS and (
            guess := budget.run_with_limit(EXACT_STEPS, partial(self._solve_exactly, possible))
        ):
            return guess
        guess = _best_within(budget, LOOKAHEAD_STEPS, partial(self._look_ahead, possible)) or self.safest()
        if possible.size > SEARCHED_LAYOUTS or guess.method in (GuessMethod.FIFTY_FIFTY, GuessMethod.POCKET):
            return guess
        return _best_within(budget, NARROW_STEPS, partial(self._search, possible, guess.cell)) or guess

    def safest(self) -> Guess:
        """Return the safest cell, preferring few unknown neighbours, which its number may then settle."""
        unknown = self._known.unknown

        def drawbacks(cell: Cell) -> tuple[int, bool, int]:
            neighbours = (self._grid.neighbours(cell) & unknown).bit_count()
            return self._flags >> cell & 1, not neighbours, neighbours

        return self._guess(
            min(cells_in(self._chances[min(self._chances)]), key=drawbacks), GuessMethod.SAFEST
        )

    def _solve_exactly(self, possible: PossibleLayouts, budget: WorkBudget) -> Guess:
        """Return the guess that wins most often, by searching every line of play."""
        endgame = EndgameSearch(self._grid, possible, budget)
        found = list(endgame.improving_guesses(self._safest_first(possible.unknown), self._flags))
        _, safest_wins = found[0]
        cell, wins = found[-1]
        guess = self._guess(cell, GuessMethod.ENDGAME)
        return replace(guess, win=wins / possible.size, safer_win=safest_wins / possible.size)

    def _search(self, possible: PossibleLayouts, first_choice: Cell, budget: WorkBudget) -> Iterator[Guess]:
        """Yield better and better guesses, from a search that follows only the safest later guesses."""
        endgame = EndgameSearch(self._grid, possible, budget, _NARROW_BREADTH)
        alternatives = filter(
            endgame.is_informative, self._safest_first(possible.unknown ^ 1 << first_choice)
        )
        for cell, wins in endgame.improving_guesses([first_choice, *alternatives], self._flags):
            yield replace(self._guess(cell, GuessMethod.SEARCH), win=wins / possible.size)

    def _look_ahead(self, possible: PossibleLayouts, budget: WorkBudget) -> Iterator[Guess]:
        """Yield an unavoidable guess if there is one, or else better and better scored guesses."""
        risks = fifty_fifty_risks(self._grid, possible, self._known.mines, budget)
        if unavoidable := self._fifty_fifty(risks) or self._pocket(possible, budget):
            yield unavoidable
            return
        scorer = LookaheadScorer(self._grid, possible, self._chances, risks, budget)
        for best in scorer.improving_guesses(self._flags):
            yield replace(self._guess(best.cell, GuessMethod.LOOKAHEAD), progress=best.progress)

    def _fifty_fifty(self, risks: Mapping[FiftyFiftySwap, float]) -> Guess | None:
        """Return a cell whose whole risk is a 50/50. Taking it now costs nothing, and may help."""
        for swap, share in risks.items():
            for cell in self._safest_first(swap.cells & self._chances.get(share, 0)):
                return replace(self._guess(cell, GuessMethod.FIFTY_FIFTY), group=swap.cells)
        return None

    def _pocket(self, possible: PossibleLayouts, budget: WorkBudget) -> Guess | None:
        """Return the best start in a walled-in component with a known mine count, if there is one."""
        for part in possible.parts:
            if (
                len(part.ways) == 1
                and self._grid.with_neighbours(part.cells) & possible.unknown == part.cells
            ):
                pocket = PossibleLayouts([part], part.cells, min(part.ways), budget)
                if pocket.size <= EXACT_LAYOUTS:
                    cell = self._solve_exactly(pocket, budget).cell
                    return replace(self._guess(cell, GuessMethod.POCKET), group=part.cells)
        return None

    def _safest_first(self, wanted: Cells) -> Iterator[Cell]:
        for cells in self._chances.values():
            yield from cells_in(cells & wanted & ~self._flags)
            yield from cells_in(cells & wanted & self._flags)

    def _guess(self, cell: Cell, method: GuessMethod) -> Guess:
        chance = next(chance for chance, cells in self._chances.items() if cells >> cell & 1)
        if chance == (lowest := min(self._chances)):
            return Guess(cell, chance, method)
        return Guess(cell, chance, method, next(self._safest_first(self._chances[lowest])), lowest)


def _best_within(
    budget: WorkBudget, steps: int, improve: Callable[[WorkBudget], Iterator[Guess]]
) -> Guess | None:
    """Return the last guess that `improve` yields before it ends or `steps` run out."""
    best = None

    def keep_latest(sub_budget: WorkBudget) -> None:
        nonlocal best
        for guess in improve(sub_budget):
            best = guess

    budget.run_with_limit(steps, keep_latest)
    return best
