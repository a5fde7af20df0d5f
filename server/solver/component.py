"""Counts the layouts of one component: a set of constraints linked by the cells they share.

Cells that touch the same numbers are interchangeable, so they form a group and only their mine count
matters. The groups are filled in one at a time. Partial layouts with the same future are merged into
one state, so the work grows with the number of half-filled constraints and not with the layouts.

A state is one integer. Its lowest bits tally the mines placed, and the next four those around an unread
number, if there is one. Above them each half-filled constraint has a slot: four bits for the mines it
still needs, then a guard bit that is set if that goes wrong.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import combinations
from math import comb
from typing import NamedTuple, TypeAlias

from ..engine.grid import Cell, Cells, cells_in, set_of
from .budget import Budget
from .deduction import Constraint

Ways: TypeAlias = Mapping[int, int]  # for each number of mines, how many layouts have it

UNREAD = -1  # the need of a number that is not open yet, which may turn out to be anything

_TALLY_BITS = 11
_FIRST_SLOT = _TALLY_BITS + 4
_SLOT_BITS = 5
_GUARD = 1 << (_SLOT_BITS - 1)

_PLANNING_STEPS = 16  # for each constraint
_CHOICE_STEPS = 0.6  # for each state and choice, counting the way back as well


class _Group(NamedTuple):
    cells: Cells
    constraints: tuple[int, ...]  # indexes of those that touch it


class _Choice(NamedTuple):
    mines: int
    ways: int
    change: int  # added to a state


class _Stage(NamedTuple):
    cells: Cells
    choices: list[_Choice]
    guards: int
    headroom: int  # adding this overflows each slot that needs more mines than it has cells left


class Component:
    """The layouts of some linked constraints, counted for each number of mines that they can hold."""

    def __init__(self, constraints: Sequence[Constraint], groups: Sequence[_Group], budget: Budget) -> None:
        indexes = sorted({index for group in groups for index in group.constraints})
        self.constraints = [constraints[index] for index in indexes]
        self.cells: Cells = sum([group.cells for group in groups])
        self._number = 0  # what the unread number shows, as it stands in a state
        self._history: list[tuple[_Stage, dict[int, int]]] = []
        states = {0: 1}
        for stage in _plan(constraints, groups):
            budget.spend(_CHOICE_STEPS * len(states) * len(stage.choices))
            self._history.append((stage, states))
            states = _advance(states, stage)
        self.ways: Ways = states  # every slot has come down to 0, which leaves the tally

    def by_number(self) -> list["Component"]:
        """Splits a component that has an UNREAD constraint, into one for each number that it can show."""
        ways_by_number: dict[int, dict[int, int]] = {}
        for state, ways in self.ways.items():
            number, mines = divmod(state, 1 << _TALLY_BITS)
            ways_by_number.setdefault(number, {})[mines] = ways
        parts = []
        for number in sorted(ways_by_number):
            part = copy(self)
            part.ways, part._number = ways_by_number[number], number << _TALLY_BITS
            parts.append(part)
        return parts

    def layouts(self, mines: int) -> list[Cells]:
        """Every layout with this many mines. Walking backwards from the end meets no dead ends."""
        endings = {self._number + mines: [0]}
        for stage, states in reversed(self._history):
            earlier: dict[int, list[Cells]] = {}
            for count, _, change in stage.choices:
                fillings = selections(stage.cells, count)
                for state, rests in endings.items():
                    if state - change in states:
                        longer = [filling | rest for filling in fillings for rest in rests]
                        earlier.setdefault(state - change, []).extend(longer)
            endings = earlier
        return endings[0]

    def mines_by_group(self, outside: Ways) -> Iterator[tuple[Cells, int]]:
        """Each group, with its mines summed over all layouts.

        `outside` gives the ways to finish the rest of the board for each number of mines in here.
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


def components(constraints: Sequence[Constraint], budget: Budget) -> list[Component]:
    budget.spend(_PLANNING_STEPS * len(constraints))
    return [Component(constraints, groups, budget) for groups in _walks(_groups(constraints))]


def selections(cells: Cells, count: int) -> list[Cells]:
    """Every way to choose `count` of `cells`."""
    return [set_of(chosen) for chosen in combinations(cells_in(cells), count)]


def _groups(constraints: Sequence[Constraint]) -> list[_Group]:
    touching: dict[Cell, tuple[int, ...]] = {}
    for index, constraint in enumerate(constraints):
        for cell in cells_in(constraint.cells):
            touching[cell] = (*touching.get(cell, ()), index)
    alike: dict[tuple[int, ...], Cells] = {}
    for cell, indexes in touching.items():
        alike[indexes] = alike.get(indexes, 0) | 1 << cell
    return [_Group(cells, indexes) for indexes, cells in alike.items()]


def _walks(groups: Sequence[_Group]) -> Iterator[list[_Group]]:
    """The groups of each component, in an order that leaves few constraints half-filled at a time."""
    unvisited: dict[int, list[_Group]] = {}
    for group in groups:
        for index in group.constraints:
            unvisited.setdefault(index, []).append(group)
    while unvisited:
        walk = []
        started = [next(iter(unvisited))]
        while started:
            nearest_done = min(started, key=lambda index: len(unvisited[index]))
            for group in unvisited[nearest_done].copy():
                walk.append(group)
                for index in group.constraints:
                    unvisited[index].remove(group)
                    if index not in started:
                        started.append(index)
                    if not unvisited[index]:
                        started.remove(index)
                        del unvisited[index]
        yield walk


def _plan(constraints: Sequence[Constraint], groups: Sequence[_Group]) -> Iterator[_Stage]:
    """What filling each group does to a state. Slots are reused, which keeps the states short."""
    slots: dict[int, int] = {}
    cells_left: dict[int, int] = {}
    free_slots: list[int] = []
    for cells, indexes in groups:
        size = most = cells.bit_count()
        new_needs = ones = headroom = 0
        tallies = 1
        for index in indexes:
            _, touched, need = constraints[index]
            if need == UNREAD:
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
    _, choices, guards, headroom = stage
    following: dict[int, int] = {}
    for _, ways, change in choices:
        for state, starts in states.items():
            after = state + change
            # Too many mines borrow from a guard bit, and too few carry into one.
            if not (after | (after + headroom)) & guards:
                following[after] = following.get(after, 0) + starts * ways
    return following
