"""A slow solver, of sets and loops, that shares no code with the real one."""

from itertools import combinations

from server.engine.grid import cells_in


def clues_of(position, mines=(), safe=()):
    """Return the unknown cells beside each number that has some, and how many mines they hold."""
    mines = {*mines, *cells_in(position.exploded)}
    clues = []
    for number in cells_in(position.opened):
        around = set(cells_in(position.grid.neighbours(number) & ~position.opened))
        if unknown := around - mines - set(safe):
            clues.append((unknown, position.clue(number) - len(around & mines)))
    return clues


def arrangements(clues, mines=frozenset(), decided=frozenset()):
    """Yield every set of mines among the clues' cells that satisfies them all."""
    if not clues:
        yield mines
        return
    (cells, need), *rest = sorted(clues, key=lambda clue: len(clue[0] - decided))
    if (more := need - len(cells & mines)) >= 0:
        for chosen in combinations(cells - decided, more):
            yield from arrangements(rest, mines | set(chosen), decided | cells)


def settled_by(position, at_a_time):
    """Return the mines and safe cells that follow from repeatedly looking at so many numbers at a time."""
    mines, safe = set(), set()
    while True:
        before = len(mines) + len(safe)
        clues = clues_of(position, mines, safe)
        for size in range(1, at_a_time + 1):
            for group in combinations(clues, size):
                if size == 1 or group[0][0] & group[1][0]:
                    cells = set().union(*(cells for cells, _ in group))
                    options = list(arrangements(group))
                    mines |= cells.intersection(*options)
                    safe |= cells.difference(*options)
        if len(mines) + len(safe) == before:
            return mines, safe


def provably_safe(position, use_total=True):
    """Return the cells that are safe in every layout that fits the position."""
    mines, safe = settled_by(position, 1)
    clues = clues_of(position, mines, safe)
    edge = set().union(*(cells for cells, _ in clues))
    far = set(cells_in(position.hidden)) - edge - mines - safe
    left = position.mine_count - position.exploded.bit_count() - len(mines)
    options = [each for each in arrangements(clues) if not use_total or 0 <= left - len(each) <= len(far)]
    far_is_safe = use_total and all(len(each) == left for each in options)
    return safe | edge.difference(*options) | (far if far_is_safe else set())
