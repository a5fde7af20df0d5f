"""Counts the layouts of one component: a set of constraints linked by the cells they share.

Cells that touch the same numbers are interchangeable, so they form a group and only their mine count
matters. The groups are filled in one at a time. Partial layouts with the same future are merged into
one state, so the work grows with the number of half-filled constraints and not with the layouts.

A state is one integer. Its lowest bits tally the mines placed, and the next four those around an unopened
cell, if there is one. Above them each half-filled constraint has a slot: four bits for the mines it
still needs, then a guard bit that is set if that goes wrong.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

from ..engine.grid import Cell, Cells, cells_in, to_cell_set
from .budget import WorkBudget
from .deduction import Constraint

LayoutCounts: TypeAlias = Mapping[int, int]  # This maps a number of mines to how many layouts have it.

UNOPENED = -1  # This is the need of a cell that is not open yet, whose number may be anything.

_TALLY_BITS = 11
_FIRST_SLOT = _TALLY_BITS + 4
_SLOT_BITS = 5
_GUARD = 1 << (_SLOT_BITS - 1)

_PLANNING_STEPS = 16  # This is the cost of each constraint.
_CHOICE_STEPS = 0.6  # This is the cost of each state and choice, with the backward pass.


class _Group(NamedTuple):
    """Cells that touch exactly the same numbers, and so are interchangeable."""

    cells: Cells
    constraints: tuple[int, ...]  # These are the indexes of the constraints on its cells.


class _Choice(NamedTuple):
    """A number of mines to put in a group, and how many ways there are to do so."""

    mines: int
    ways: int
    change: int  # Making the choice adds this to a state.


class _Stage(NamedTuple):
    """The filling of one group, with the masks that detect a broken constraint."""

    cells: Cells
    choices: list[_Choice]
    guards: int
    headroom: int  # Adding this overflows each slot that needs more mines than it has cells left.


class ConstraintComponent:
    """A set of constraints linked by shared cells, with its layouts counted for each number of mines."""

    def __init__(
        self, constraints: Sequence[Constraint], groups: Sequence[_Group], budget: WorkBudget
    ) -> None:
        indexes = sorted({index for group in groups for index in group.constraints})
        self.constraints = [constraints[index] for index in indexes]
        self.cells: Cells = sum([group.cells for group in groups])
        self._number = 0  # This is what the unopened cell shows, shifted to its place in a state.
        self._history: list[tuple[_Stage, dict[int, int]]] = []
        states = {0: 1}
        for stage in _plan(constraints, groups):
            budget.spend(_CHOICE_STEPS * len(states) * len(stage.choices))
            self._history.append((stage, states))
            states = _advance(states, stage)
        self.ways: LayoutCounts = states  # Every slot has come down to 0, which leaves the tally.

    def split_by_revealed_number(self) -> list["ConstraintComponent"]:
        """Split a component with an `UNOPENED` constraint into one for each number that the cell can show."""
        ways_by_number: dict[int, dict[int, int]] = {}
        for state, ways in self.ways.items():
            number, mines = divmod(state, 1 << _TALLY_BITS)
            ways_by_number.setdefault(number, {})[mines] = ways
        parts = []
        for number in sorted(ways_by_number):
            part = copy(self)
            part.ways = ways_by_number[number]
            part._number = number << _TALLY_BITS
            parts.append(part)
        return parts

    def layouts(self, mines: int) -> list[Cells]:
        """Return every layout with this many mines. Working backwards from the end meets no dead ends."""
        endings = {self._number + mines: [0]}
        for stage, states in reversed(self._history):
            earlier: dict[int, list[Cells]] = {}
            for count, _, change in stage.choices:
                fillings = subsets_of_size(stage.cells, count)
                for state, rests in endings.items():
                    if state - change in states:
                        longer = [filling | rest for filling in fillings for rest in rests]
                        earlier.setdefault(state - change, []).extend(longer)
            endings = earlier
        return endings[0]

    def mine_totals_by_group(self, outside: LayoutCounts) -> Iterator[tuple[Cells, int]]:
        """Yield each group's cells, with its mines summed over all layouts.

        `outside` gives the ways to finish the rest of the board for each number of mines in this component.
        """
        finishes = {self._number + mines: ways for mines, ways in outside.items()}
        for stage, states in reversed(self._history):
            earlier: dict[int, int] = {}
            mine_total = 0
            for mines, ways, change in stage.choices:
                for state, starts in states.items():
                    if onward := finishes.get(state + change):
                        onward *= ways
                        earlier[state] = earlier.get(state, 0) + onward
                        if mines:
                            mine_total += mines * starts * onward
            yield stage.cells, mine_total
            finishes = earlier


def split_into_components(constraints: Sequence[Constraint], budget: WorkBudget) -> list[ConstraintComponent]:
    """Split constraints into independent components, and count the layouts of each."""
    budget.spend(_PLANNING_STEPS * len(constraints))
    return [
        ConstraintComponent(constraints, groups, budget)
        for groups in _ordered_components(_groups(constraints))
    ]


def subsets_of_size(cells: Cells, count: int) -> list[Cells]:
    """Return every subset of `cells` that has `count` members."""
    return [to_cell_set(chosen) for chosen in combinations(cells_in(cells), count)]


def _groups(constraints: Sequence[Constraint]) -> list[_Group]:
    """Group the constraints' cells by the constraints that they are in."""
    touching: dict[Cell, tuple[int, ...]] = {}
    for index, constraint in enumerate(constraints):
        for cell in cells_in(constraint.cells):
            touching[cell] = (*touching.get(cell, ()), index)
    alike: dict[tuple[int, ...], Cells] = {}
    for cell, indexes in touching.items():
        alike[indexes] = alike.get(indexes, 0) | 1 << cell
    return [_Group(cells, indexes) for indexes, cells in alike.items()]


def _ordered_components(groups: Sequence[_Group]) -> Iterator[list[_Group]]:
    """Yield each component's groups, in an order that leaves few constraints half-filled at a time."""
    unvisited: dict[int, list[_Group]] = {}
    for group in groups:
        for index in group.constraints:
            unvisited.setdefault(index, []).append(group)
    while unvisited:
        ordered = []
        started = [next(iter(unvisited))]
        while started:
            nearest_done = min(started, key=lambda index: len(unvisited[index]))
            for group in unvisited[nearest_done].copy():
                ordered.append(group)
                for index in group.constraints:
                    unvisited[index].remove(group)
                    if index not in started:
                        started.append(index)
                    if not unvisited[index]:
                        started.remove(index)
                        del unvisited[index]
        yield ordered


def _plan(constraints: Sequence[Constraint], groups: Sequence[_Group]) -> Iterator[_Stage]:
    """Yield what filling each group does to a state. Slots are reused, which keeps the states short."""
    slots: dict[int, int] = {}
    cells_left: dict[int, int] = {}
    free_slots: list[int] = []
    for cells, indexes in groups:
        size = cells.bit_count()
        most = size
        new_needs = ones = headroom = 0
        tallies = 1
        for index in indexes:
            _, touched, need = constraints[index]
            if need == UNOPENED:
                tallies += 1 << _TALLY_BITS
                continue
            if index not in slots:
                slots[index] = free_slots.pop() if free_slots else _FIRST_SLOT + _SLOT_BITS * len(slots)
                cells_left[index] = touched.bit_count()
                new_needs += need << slots[index]
            cells_left[index] -= size
            ones += 1 << slots[index]
            headroom += (_GUARD - 1 - cells_left[index]) << slots[index]
            most = min(most, need)
        free_slots += [slots.pop(index) for index in indexes if cells_left.get(index) == 0]
        choices = [_Choice(n, comb(size, n), new_needs + n * (tallies - ones)) for n in range(most + 1)]
        yield _Stage(cells, choices, _GUARD * ones, headroom)


def _advance(states: dict[int, int], stage: _Stage) -> dict[int, int]:
    """Return the valid states after filling one more group, each with the number of ways to reach it."""
    _, choices, guards, headroom = stage
    following: dict[int, int] = {}
    for _, ways, change in choices:
        for state, starts in states.items():
            after = state + change
            # Too many mines borrow from a guard bit, and too few carry into one.
            if not (after | (after + headroom)) & guards:
                following[after] = following.get(after, 0) + starts * ways
    return following
