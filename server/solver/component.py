"""Counts the layouts of one component: a set of constraints linked by the cells they share.

Cells that touch the same numbers are interchangeable, so they form a group and only their mine count
matters. The groups are filled in one at a time. Partial layouts with the same future are merged into
one state, so the work grows with the number of half-filled constraints and not with the layouts.

A state is one integer. Its lowest bits tally the mines placed. Above them each half-filled constraint
has a slot: four bits for the mines it still needs, then a guard bit that is set if that goes wrong.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import NamedTuple, TypeAlias

from ..engine.grid import Cell, Cells, cells_in
from .budget import Budget
from .deduction import Constraint

Ways: TypeAlias = Mapping[int, int]  # for each number of mines, how many layouts have it

_TALLY_BITS = 11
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
    def __init__(self, constraints: Sequence[Constraint], groups: Sequence[_Group], budget: Budget) -> None:
        self._history: list[tuple[_Stage, dict[int, int]]] = []
        states = {0: 1}
        for stage in _plan(constraints, groups):
            budget.spend(_CHOICE_STEPS * len(states) * len(stage.choices))
            self._history.append((stage, states))
            states = _advance(states, stage)
        self.ways: Ways = states  # every slot has come down to 0, which leaves the tally

    def mines_by_group(self, outside: Ways) -> Iterator[tuple[Cells, int]]:
        """Each group, with its mines summed over all layouts.

        `outside` gives the ways to finish the rest of the board for each number of mines in here.
        """
        finishes = outside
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
        for index in indexes:
            _, touched, need = constraints[index]
            if index not in slots:
                slots[index] = free_slots.pop() if free_slots else _TALLY_BITS + _SLOT_BITS * len(slots)
                cells_left[index] = touched.bit_count()
                new_needs += need << slots[index]
            cells_left[index] -= size
            ones += 1 << slots[index]
            headroom += (_GUARD - 1 - cells_left[index]) << slots[index]
            most = min(most, need)
        free_slots += [slots.pop(index) for index in indexes if not cells_left[index]]
        choices = [_Choice(n, comb(size, n), new_needs - n * ones + n) for n in range(most + 1)]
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
