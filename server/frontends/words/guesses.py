"""Why a hint chose its guess."""

from ...engine.grid import Grid
from ...play.language.notation import cell_name, cell_names
from ...play.language.text import listed, percent
from ...solver.guessing.choice import Guess, Why


def guess_text(grid: Grid, guess: Guess, exact: bool) -> str:
    opening = "No cell is provably safe" if exact else "No safe cell was found in time"
    chance = percent(guess.chance) + ("" if exact else " (an estimate)")
    name = cell_name(grid, guess.cell)
    return f"{opening}. The best guess is {name}, whose chance of a mine is {chance}. {_why(grid, guess)}."


def _why(grid: Grid, guess: Guess) -> str:
    name, group = cell_name(grid, guess.cell), listed(cell_names(grid, guess.group))
    win, safer_win = percent(guess.win), percent(guess.safer_win)
    safer = _safer(grid, guess)
    match guess.why:
        case Why.ENDGAME if safer and safer_win != win:
            return f"With perfect play it wins {win} of the time. {safer}, but wins only {safer_win}"
        case Why.ENDGAME:
            return f"With perfect play it wins {win} of the time, and no cell does better"
        case Why.SEARCH:
            found = f"With good play it wins at least {win} of the time"
            return f"{found}. {safer}, but looks less likely to win" if safer else found
        case Why.FIFTY_FIFTY if guess.chance == 0.5:
            return f"Nothing will ever settle the 50/50 at {group}, so get it over with"
        case Why.FIFTY_FIFTY:
            return f"Either it is safe, or {group} are a 50/50 that nothing can settle, so don't wait"
        case Why.POCKET:
            return "It is the best way into a walled-in pocket, which the rest of the board can't help with"
        case Why.LOOKAHEAD:
            merit = f"{safer}, but {name} leaves you better placed" if safer else "No cell is safer"
            return merit + _payoff(guess.progress)
        case Why.SAFEST:
            return "No cell looks safer"


def _safer(grid: Grid, guess: Guess) -> str:
    if guess.safer is None:
        return ""
    chance = percent(guess.safer_chance)
    by = " by a hair" if chance == percent(guess.chance) else f", at {chance}"
    return f"{cell_name(grid, guess.safer)} is safer{by}"


def _payoff(progress: float) -> str:
    if not progress:
        return ""
    how_often = "" if progress == 1 else f" {percent(progress)} of the time"
    return f". If you survive it, its number proves another cell safe{how_often}"
