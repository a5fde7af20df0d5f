"""Hints and odds, put into words that a player can check against the board."""

from collections import defaultdict

from ...engine.grid import Cells, Grid, cells_in
from ...play.events.games import HintGiven, OddsGiven
from ...play.language.notation import cell_name, cell_names
from ...play.language.text import format_chance, join_with_and, pluralise
from ...play.message import (
    Message,
    Offer,
    Paragraph,
    Table,
    TextColumnFormat,
)
from ...solver.guessing.choice import Guess, GuessMethod
from .dispatch import event_wording
from .proofs import proof_steps

_MOST_NAMED = 12
_ODDS_COLUMNS = (TextColumnFormat(""), TextColumnFormat(": "))


@event_wording.register
def _(event: HintGiven) -> Message:
    hint = event.hint
    grid = event.position.grid
    name = cell_name(grid, hint.cell)
    if hint.guess:
        text = best_guess_explanation(grid, hint.guess, exact=hint.exact)
    else:
        text = f"{name} is safe." if hint.proof else f"{name} is safe: the first cell always is."
    unflag = None
    if event.flags >> hint.cell & 1:
        unflag = Offer(
            f"Unflag {name}", f"u {name}", "to unflag it first", sentence=f"Unflag it first: u {name}."
        )
    return Message(Paragraph(text, unflag, cells=[name]), proof_steps(hint.proof))


def best_guess_explanation(grid: Grid, guess: Guess, *, exact: bool) -> str:
    """Return the sentences that name a hint's best guess, its risk, and why it was chosen."""
    opening = "No cell is provably safe" if exact else "No safe cell was found in time"
    chance = format_chance(guess.chance) + ("" if exact else " (an estimate)")
    name = cell_name(grid, guess.cell)
    return f"{opening}. The best guess is {name}, whose chance of a mine is {chance}. {_why(grid, guess)}."


def _why(grid: Grid, guess: Guess) -> str:
    name = cell_name(grid, guess.cell)
    group = join_with_and(cell_names(grid, guess.group))
    win = format_chance(guess.win)
    safer_win = format_chance(guess.safer_win)
    safer = _safer(grid, guess)
    match guess.method:
        case GuessMethod.ENDGAME if safer and safer_win != win:
            return f"With perfect play it wins {win} of the time. {safer}, but wins only {safer_win}"
        case GuessMethod.ENDGAME:
            return f"With perfect play it wins {win} of the time, and no cell does better"
        case GuessMethod.SEARCH:
            found = f"With good play it wins at least {win} of the time"
            return f"{found}. {safer}, but looks less likely to win" if safer else found
        case GuessMethod.FIFTY_FIFTY if guess.chance == 0.5:
            return f"Nothing will ever settle the 50/50 at {group}, so get it over with"
        case GuessMethod.FIFTY_FIFTY:
            return f"Either it is safe, or {group} are a 50/50 that nothing can settle, so don't wait"
        case GuessMethod.POCKET:
            return "It is the best way into a walled-in pocket, which the rest of the board can't help with"
        case GuessMethod.LOOKAHEAD:
            merit = f"{safer}, but {name} leaves you better placed" if safer else "No cell is safer"
            return merit + _payoff(guess.progress)
        case GuessMethod.SAFEST:
            return "No cell looks safer"


def _safer(grid: Grid, guess: Guess) -> str:
    if guess.safer is None:
        return ""
    chance = format_chance(guess.safer_chance)
    by = " by a hair" if chance == format_chance(guess.chance) else f", at {chance}"
    return f"{cell_name(grid, guess.safer)} is safer{by}"


def _payoff(progress: float) -> str:
    if not progress:
        return ""
    how_often = "" if progress == 1 else f" {format_chance(progress)} of the time"
    return f". If you survive it, its number proves another cell safe{how_often}"


@event_wording.register
def _(event: OddsGiven) -> Message:
    """List the cells, safest first. Cells that tell the player nothing new are only counted."""
    odds = event.odds
    position = event.position
    flags = event.flags
    grid = position.grid
    by_chance = defaultdict[float, Cells](int)
    far = position.hidden & ~grid.with_neighbours(position.opened)
    if far.bit_count() <= _MOST_NAMED:
        far = 0
    for cell in cells_in(position.hidden & ~far):
        by_chance[odds.chances[cell]] |= 1 << cell
    safe = by_chance.pop(0, 0)
    mines = by_chance.pop(1, 0)
    unsure = defaultdict[str, list[str]](list)
    for chance in sorted(by_chance):
        unsure[format_chance(chance)] += cell_names(grid, by_chance[chance])
    flagged = [f"({pluralise((mines & flags).bit_count(), 'flag')} confirmed)"] if mines & flags else []
    rows = {
        "Safe, 0%": " ".join(cell_names(grid, safe)),
        "Mines, 100%": " ".join(cell_names(grid, mines & ~flags) + flagged),
        "Unsure": "; ".join(f"{chance} {' '.join(names)}" for chance, names in unsure.items()),
    }
    if far:
        chance_of_each = format_chance(odds.chances[next(cells_in(far))])
        rows[f"Away from the numbers, {far.bit_count()} cells"] = f"{chance_of_each} each"
    filled = tuple((label, cells) for label, cells in rows.items() if cells)
    return Message(
        None if odds.exact else "These chances are estimates: the position is too hard to count exactly.",
        Table(("Chance of a mine", "Cells"), filled, text_columns=_ODDS_COLUMNS),
    )
