"""A computer racer that plays as a person does: outwards from its last move, at an uneven pace."""

from dataclasses import dataclass
from itertools import islice
from math import log
from random import Random
from typing import NamedTuple, Self

from ..engine.classic import Move, MoveKind
from ..engine.grid import Cell, Cells, Grid, cells_in, sample_cells
from ..engine.position import Position
from ..play.persistence.snapshots import Packed
from ..solver.budget import WorkBudget
from ..solver.deduction import Deductions
from .computer import ComputerTurn


class BotSkill(NamedTuple):
    """A bot's level of difficulty: how fast it plays, and how often it blunders."""

    name: str
    pace: float  # 3BV a second.
    most_digs: int  # The most cells that it opens in one turn, as a chord would.
    blunders: float  # How many mines it digs in place of flagging them, on an average board.


EASY = BotSkill("easy", pace=0.3, most_digs=1, blunders=0.25)
MEDIUM = BotSkill("medium", pace=0.8, most_digs=3, blunders=0)
HARD = BotSkill("hard", pace=2.0, most_digs=7, blunders=0)
SKILLS = {skill.name: skill for skill in (EASY, MEDIUM, HARD)}

_PACED = "paced"  # The name of a skill that has a pace of its own.

# A turn's pause is in proportion to its effort, and one dig is one unit of effort.
_TRAVEL_EFFORT = 0.15  # For each cell between the last move and the next.
_PAIR_EFFORT = 3.0  # For comparing two numbers.
_EFFORT_PER_3BV = 1.8  # This was measured, and includes the digs that a later zero would have saved.

# The standard deviations of the logarithms of a round's pace, and of one turn's pause.
_ROUND_SPREAD = 0.14
_TURN_SPREAD = 0.4


def skill_for_pace(pace: float) -> BotSkill:
    """Return a skill with any pace. It never blunders, so its pace alone says how hard it is to beat."""
    nearest = min(SKILLS.values(), key=lambda skill: abs(log(skill.pace / pace)))
    return BotSkill(_PACED, pace, nearest.most_digs, blunders=0)


@dataclass(slots=True)
class Bot:
    """A computer racer that works out its own moves, at a given skill."""

    skill: BotSkill
    random: Random
    owner = None

    def new_strategy(self, seconds_played: float, moves_played: int) -> "BotStrategy":
        return BotStrategy(self.skill, self.random)

    def snapshot(self) -> Packed:
        return {"kind": "bot", "skill": self.skill.name, "pace": self.skill.pace}

    @classmethod
    def restore(cls, data: Packed, random: Random) -> Self:
        """Return the bot that `snapshot` saved."""
        name = data["skill"]
        return cls(skill_for_pace(float(data["pace"])) if name == _PACED else SKILLS[name], random)


class BotStrategy:
    """Chooses a bot's moves on one board. It deduces more only when no known safe cell is near."""

    tick_seconds = 1 / 32

    def __init__(self, skill: BotSkill, random: Random) -> None:
        self._skill = skill
        self._random = random
        self._seconds_per_effort = random.lognormvariate(0, _ROUND_SPREAD) / skill.pace / _EFFORT_PER_3BV
        self._safe: Cells = 0
        self._mines: Cells = 0
        self._flagged: Cells = 0
        self._focus: Cells = 0  # The one cell where it last played.

    def next_turn(self, position: Position) -> ComputerTurn:
        """Return a turn that digs the nearest safe cell, and flags the known mines around it."""
        grid = position.grid
        random = self._random
        effort = 0.0
        self._focus = self._focus or sample_cells(position.opened, 1, random)
        self._safe &= position.hidden
        if not self._safe & grid.with_neighbours(grid.with_neighbours(self._focus)):
            effort += self._deduce(position)
        target, distance = self._nearest_safe_cell(grid)
        self._focus = 1 << target
        # These are all the cells that the numbers beside the target touch.
        around = grid.with_neighbours(grid.with_neighbours(self._focus)) ^ self._focus
        digs = [target, *islice(cells_in(around & self._safe), random.randrange(self._skill.most_digs))]
        flags = list(cells_in(around & self._mines & ~(self._flagged | position.exploded)))
        self._flagged |= around & self._mines
        moves = [Move(MoveKind.FLAG, cell) for cell in flags] + [Move(MoveKind.DIG, cell) for cell in digs]
        if flags and random.random() < self._skill.blunders * len(flags) / position.mine_count:
            moves = [Move(MoveKind.DIG, flags[0])]
        effort += len(digs) + _TRAVEL_EFFORT * distance
        return ComputerTurn(effort * self._seconds_per_effort * random.lognormvariate(0, _TURN_SPREAD), moves)

    def _nearest_safe_cell(self, grid: Grid) -> tuple[Cell, int]:
        reach = self._focus
        distance = 0
        while not reach & self._safe:
            reach = grid.with_neighbours(reach)
            distance += 1
        return self._random.choice(list(cells_in(reach & self._safe))), distance

    def _deduce(self, position: Position) -> float:
        """Prove at least one cell safe by the easiest means, and return the effort that it took."""
        known = Deductions(position)
        budget = WorkBudget()
        effort = 0.0
        with_neighbours = position.grid.with_neighbours
        known.mines |= self._mines
        known.safe = self._safe
        while True:
            known.mines |= with_neighbours(known.numbers_with_only_mines_left(budget)) & known.unknown
            known.safe |= with_neighbours(known.satisfied_numbers(budget)) & known.unknown
            if known.safe:
                break
            effort += _PAIR_EFFORT
            nearby_pair = next(known.deciding_pairs(self._focus, budget), None)
            if pair := nearby_pair or next(known.deciding_pairs(known.unknown, budget), None):
                known.mines |= pair.mines
                known.safe |= pair.safe
            else:  # On a board that needs no guess, this happens only when every mine has been found.
                known.safe = (
                    sample_cells(known.unknown, 1, self._random) if known.mines_left else known.unknown
                )
        self._safe, self._mines = known.safe, known.mines
        return effort
