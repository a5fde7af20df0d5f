"""Approximate chances, for positions with too many layouts to count."""

from collections import defaultdict
from collections.abc import Sequence

from ..engine.grid import Cells, cells_in
from .counting import Chances
from .deduction import Constraint

_ROUNDS = 40
_DOUBT = 0.001  # an estimate stays this far from 0 and 1, because those mean proof


def estimate_chances(constraints: Sequence[Constraint], unknown: Cells, mines: int) -> Chances:
    """Start even, then keep rescaling each constraint's cells towards the mines that it needs."""
    chance_of = dict.fromkeys(cells_in(unknown), mines / unknown.bit_count())
    targets = [(list(cells_in(cells)), need) for _, cells, need in constraints]
    targets.append((list(chance_of), mines))
    for _ in range(_ROUNDS):
        for cells, need in targets:
            expected = sum([chance_of[cell] for cell in cells])
            # Mines and safe cells are both rescaled, so that no chance passes 1.
            mine_scale, safe_scale = need / expected, (len(cells) - need) / (len(cells) - expected)
            for cell in cells:
                mine, safe = chance_of[cell] * mine_scale, (1 - chance_of[cell]) * safe_scale
                chance_of[cell] = min(max(mine / (mine + safe), _DOUBT), 1 - _DOUBT)
    chances: Chances = defaultdict(int)
    for cell, chance in chance_of.items():
        chances[chance] |= 1 << cell
    return dict(chances)
