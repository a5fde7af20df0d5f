"""Hints and odds, put into words that a player can check against the board."""

from collections import defaultdict

from ...engine.grid import Cells, cells_in
from ...play.events.games import HintGiven, OddsGiven
from ...play.language.notation import cell_name, cell_names
from ...play.language.text import counted, percent
from .dispatch import wording
from .guesses import guess_text
from .proofs import with_proof

_MOST_NAMED = 12


@wording.register
def _(event: HintGiven) -> str:
    hint, grid = event.hint, event.position.grid
    name = cell_name(grid, hint.cell)
    if hint.guess:
        text = guess_text(grid, hint.guess, hint.exact)
    else:
        text = f"{name} is safe." if hint.proof else f"{name} is safe: the first cell always is."
    unflag = f" Unflag it first: u {name}." if event.flags >> hint.cell & 1 else ""
    return with_proof(text + unflag, hint.proof)


@wording.register
def _(event: OddsGiven) -> str:
    """Safest first. Cells that tell the player nothing new are counted instead of named."""
    odds, position, flags = event.odds, event.position, event.flags
    grid, by_chance = position.grid, defaultdict[float, Cells](int)
    far = position.hidden & ~grid.spread(position.opened)
    if far.bit_count() <= _MOST_NAMED:
        far = 0
    for cell in cells_in(position.hidden & ~far):
        by_chance[odds.chances[cell]] |= 1 << cell
    safe, mines = by_chance.pop(0, 0), by_chance.pop(1, 0)
    unsure = defaultdict[str, list[str]](list)
    for chance in sorted(by_chance):
        unsure[percent(chance)] += cell_names(grid, by_chance[chance])
    flagged = [f"({counted((mines & flags).bit_count(), 'flag')} confirmed)"] if mines & flags else []
    rows = {
        "Safe, 0%": " ".join(cell_names(grid, safe)),
        "Mines, 100%": " ".join(cell_names(grid, mines & ~flags) + flagged),
        "Unsure": "; ".join(f"{chance} {' '.join(names)}" for chance, names in unsure.items()),
    }
    if far:
        chance_of_each = percent(odds.chances[next(cells_in(far))])
        rows[f"Away from the numbers, {far.bit_count()} cells"] = f"{chance_of_each} each"
    heading = (
        [] if odds.exact else ["These chances are estimates: the position is too hard to count exactly."]
    )
    return "\n".join(heading + [f"{label}: {cells}" for label, cells in rows.items() if cells])
