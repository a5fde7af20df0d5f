import pytest

from server.engine.grid import grid_of
from server.frontends.words.advice import best_guess_explanation
from server.solver.guessing.choice import Guess, GuessMethod

GRID = grid_of(9, 9)


@pytest.mark.parametrize(
    ("guess", "ending"),
    [
        (
            Guess(0, 0.2, GuessMethod.ENDGAME, 1, 0.1, 0.6, 0.4),
            "60% of the time. a2 is safer, at 10%, but wins only 40%.",
        ),
        (
            Guess(0, 0.2, GuessMethod.ENDGAME, 1, 0.1, 0.6, 0.6),
            "wins 60% of the time, and no cell does better.",
        ),
        (Guess(0, 0.2, GuessMethod.SEARCH, win=0.6), "it wins at least 60% of the time."),
        (
            Guess(0, 0.2, GuessMethod.SEARCH, 1, 0.1, 0.6),
            "a2 is safer, at 10%, but looks less likely to win.",
        ),
        (Guess(0, 0.5, GuessMethod.FIFTY_FIFTY, group=0b11), "the 50/50 at a1 and a2, so get it over with."),
        (
            Guess(0, 0.2, GuessMethod.FIFTY_FIFTY, group=0b11),
            "a 50/50 that nothing can settle, so don't wait.",
        ),
        (Guess(0, 0.2, GuessMethod.POCKET), "pocket, which the rest of the board can't help with."),
        (
            Guess(0, 0.2, GuessMethod.LOOKAHEAD, 1, 0.199),
            "a2 is safer by a hair, but a1 leaves you better placed.",
        ),
        (Guess(0, 0.2, GuessMethod.LOOKAHEAD, progress=0.7), "proves another cell safe 70% of the time."),
        (Guess(0, 0.2, GuessMethod.LOOKAHEAD, progress=1), "its number proves another cell safe."),
    ],
)
def test_a_guess_says_why(guess, ending):
    assert best_guess_explanation(GRID, guess, exact=True).endswith(ending)


def test_an_estimate_claims_no_proof():
    assert best_guess_explanation(GRID, Guess(0, 0.2, GuessMethod.SAFEST), exact=False) == (
        "No safe cell was found in time. The best guess is a1, whose chance of a mine is 20% (an estimate)."
        " No cell looks safer."
    )
