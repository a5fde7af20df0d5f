"""The names that players give to numbers side by side, once the known mines are taken off them."""

from ..deduction import Knowledge
from .steps import Clue, clue_at


def pattern_of(known: Knowledge, giver: Clue, taker: Clue) -> tuple[int, ...]:
    """The longest pattern that a pair begins, reading from the `taker`, or () if it has no name."""
    along = giver.cell - taker.cell
    if abs(along) not in (1, known.grid.stride) or taker.need != 1 or giver.need > 2:
        return ()
    if giver.need == 1:
        return (1, 1)
    row = [taker, giver]
    while row[-1].need == 2 and _faces_a_wall(row[-1], abs(along)):
        following = row[-1].cell + along
        if not known.position.opened >> following & 1:
            break
        row.append(clue_at(known, following))
    needs = tuple(clue.need for clue in row)
    return needs if needs in ((1, 2, 1), (1, 2, 2, 1)) else (1, 2)


def _faces_a_wall(clue: Clue, along: int) -> bool:
    """Whether its cells are three in a line, alongside the numbers."""
    first = clue.cells & -clue.cells
    return clue.cells == first | first << along | first << 2 * along
