"""Positions for the solver's tests, and a brute-force judge that shares no code with the solver."""

from itertools import combinations
from random import Random

from server.engine.grid import cells_in, grid_of, to_cell_set
from server.engine.minefield import Minefield, random_minefield
from server.engine.position import visible_position
from server.solver.hint import HintReason, compute_hint


def drawn(*rows):
    """Return a position from a picture: `o` is open, `.` hidden and safe, `*` a mine, `X` an exploded one."""
    grid = grid_of(len(rows[0]), len(rows))

    def showing(symbols):
        return to_cell_set(
            grid.cell_at(row, column)
            for row, line in enumerate(rows)
            for column, symbol in enumerate(line)
            if symbol in symbols
        )

    return visible_position(Minefield(grid, showing("*X")), showing("o"), showing("X"))


def hidden_cells(position):
    return position.grid.all_cells & ~(position.opened | position.exploded)


def small_positions(count, seed):
    """Yield fields and positions with at most 13 hidden cells. Some have an exploded mine."""
    random = Random(seed)
    for _ in range(count):
        grid = grid_of(random.randint(4, 6), random.randint(3, 4))
        field = random_minefield(grid, random.randint(2, 6), random)
        safe = list(cells_in(field.safe))
        left_hidden = random.randint(3, min(13 - field.mines.bit_count(), len(safe) - 1))
        opened = to_cell_set(random.sample(safe, len(safe) - left_hidden))
        exploded = 1 << random.choice(list(cells_in(field.mines))) if random.random() < 0.2 else 0
        yield field, visible_position(field, opened, exploded)


def lattice(width, height, seed=0):
    """Return a field and a position with numbers on every other row and column, the hardest to count."""
    grid = grid_of(width, height)
    opened = to_cell_set(
        grid.cell_at(row, column) for row in range(1, height, 2) for column in range(1, width, 2)
    )
    field = random_minefield(grid, width * height * 3 // 10, Random(seed), keep_clear=opened)
    return field, visible_position(field, opened)


def layouts(position):
    """Return every set of mines that fits the numbers and the total."""
    numbers = [(position.grid.neighbours(cell), position.clue(cell)) for cell in cells_in(position.opened)]
    bits = [1 << cell for cell in cells_in(hidden_cells(position))]
    choices = combinations(bits, position.mine_count - position.exploded.bit_count())
    candidates = (sum(choice) | position.exploded for choice in choices)
    return [mines for mines in candidates if all((mines & near).bit_count() == n for near, n in numbers)]


def look_alikes(count, seed):
    """Yield pairs of positions that look the same but hide different mines."""
    for field, position in small_positions(count, seed):
        for mines in set(layouts(position)[:3]) - {field.mines}:
            yield (
                position,
                visible_position(Minefield(field.grid, mines), position.opened, position.exploded),
            )


def true_chances(position):
    """Return each hidden cell's chance of a mine, by listing every layout."""
    fitting = layouts(position)
    return {
        cell: sum(mines >> cell & 1 for mines in fitting) / len(fitting)
        for cell in cells_in(hidden_cells(position))
    }


def can_hold(position, numbers, mines=0, safe=0, use_total=False):
    """Return whether a layout with these `mines` and `safe` cells fits just the given `numbers`."""
    mines |= position.exploded
    free = hidden_cells(position) & ~(mines | safe)
    if not numbers:
        return not use_total or 0 <= position.mine_count - mines.bit_count() <= free.bit_count()
    near = position.grid.neighbours(numbers[0])
    need = position.clue(numbers[0]) - (near & mines).bit_count()
    return need >= 0 and any(
        can_hold(
            position, numbers[1:], mines | to_cell_set(chosen), safe | near & ~to_cell_set(chosen), use_total
        )
        for chosen in combinations(cells_in(near & free), need)
    )


def follow_hints(field, first):
    """Yield each position and its hint, until the board is finished or the hint is a guess."""
    opened = field.flood(1 << first)
    while opened != field.safe:
        position = visible_position(field, opened)
        advice = compute_hint(position)
        yield position, advice
        if advice.reason is HintReason.GUESS:
            return
        assert (field.safe & ~opened) >> advice.cell & 1
        opened |= field.flood(1 << advice.cell)


def reasons_used(field, first):
    return {advice.reason for _, advice in follow_hints(field, first)}
