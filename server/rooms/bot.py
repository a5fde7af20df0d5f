"""A computer that plays as a person does: outwards from where it is, at an uneven pace."""

from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import NamedTuple

from ..engine.classic import Move, Verb
from ..engine.grid import Cell, Cells, Grid, cells_in, pick
from ..engine.position import Position
from ..solver.budget import Budget
from ..solver.deduction import Knowledge
from .computer import ComputerTurn


class Skill(NamedTuple):
    name: str
    pace: float  # 3BV a second
    burst: int  # the most cells that it opens at once, as a chord would
    slips: float  # mines that it digs in place of flagging, on an average board


EASY, MEDIUM, HARD = Skill("easy", 0.3, 1, 0.25), Skill("medium", 0.8, 3, 0), Skill("hard", 2.0, 7, 0)
SKILLS = {skill.name: skill for skill in (EASY, MEDIUM, HARD)}

# Effort is counted in digs.
_TRAVEL_EFFORT = 0.15  # for each cell that the eye crosses
_PAIR_EFFORT = 3.0  # for comparing two numbers
_EFFORT_A_3BV = 1.8  # measured: it includes the digs that a later zero would have saved
_FORM_SPREAD, _TURN_SPREAD = 0.14, 0.4  # of the logarithm of a round's pace, and of one pause


@dataclass(slots=True)
class Bot:
    skill: Skill
    random: Random

    def mind(self, seconds: float, moves: int) -> "BotStrategy":
        return BotStrategy(self.skill, self.random)


class BotStrategy:
    """It remembers what it has proved, and thinks again only when none of that is near."""

    beat = 1 / 32

    def __init__(self, skill: Skill, random: Random) -> None:
        self._skill, self._random = skill, random
        self._seconds_an_effort = random.lognormvariate(0, _FORM_SPREAD) / skill.pace / _EFFORT_A_3BV
        self._safe = self._mines = self._flagged = 0
        self._eye: Cells = 0  # where it last played

    def plan(self, position: Position) -> ComputerTurn:
        grid, random, effort = position.grid, self._random, 0.0
        self._eye = self._eye or pick(position.opened, 1, random)
        self._safe &= position.hidden
        if not self._safe & grid.spread(grid.spread(self._eye)):
            effort += self._think(position)
        target, distance = self._nearest_safe_cell(grid)
        self._eye = 1 << target
        around = grid.spread(grid.spread(self._eye)) ^ self._eye  # all that the numbers beside it touch
        digs = [target, *islice(cells_in(around & self._safe), random.randrange(self._skill.burst))]
        flags = list(cells_in(around & self._mines & ~(self._flagged | position.exploded)))
        self._flagged |= around & self._mines
        moves = [Move(Verb.FLAG, cell) for cell in flags] + [Move(Verb.DIG, cell) for cell in digs]
        if flags and random.random() < self._skill.slips * len(flags) / position.mine_count:
            moves = [Move(Verb.DIG, flags[0])]
        effort += len(digs) + _TRAVEL_EFFORT * distance
        return ComputerTurn(effort * self._seconds_an_effort * random.lognormvariate(0, _TURN_SPREAD), moves)

    def _nearest_safe_cell(self, grid: Grid) -> tuple[Cell, int]:
        reach, distance = self._eye, 0
        while not reach & self._safe:
            reach, distance = grid.spread(reach), distance + 1
        return self._random.choice(list(cells_in(reach & self._safe))), distance

    def _think(self, position: Position) -> float:
        """Prove at least one cell safe, by the easiest means. Returns the effort."""
        known, budget, effort = Knowledge(position), Budget(), 0.0
        spread = position.grid.spread
        known.mines |= self._mines
        known.safe = self._safe
        while True:
            known.mines |= spread(known.cornered(budget)) & known.unknown
            known.safe |= spread(known.satisfied(budget)) & known.unknown
            if known.safe:
                break
            effort += _PAIR_EFFORT
            pair = next(known.pairs(self._eye, budget), None) or next(
                known.pairs(known.unknown, budget), None
            )
            if pair:
                known.mines |= pair.mines
                known.safe |= pair.safe
            else:  # on a board that needs no guess, this is when every mine has been found
                known.safe = pick(known.unknown, 1, self._random) if known.mines_left else known.unknown
        self._safe, self._mines = known.safe, known.mines
        return effort
