"""A player's rating, and the Glicko arithmetic that changes it.

A rating is an estimate of strength with a deviation, which says how uncertain it is. An uncertain rating
moves a long way after one result, and a result against an uncertain opponent counts for less. The method is
in Mark Glickman's "The Glicko system".

A round counts as one game against the whole field, and not as one game against each racer. One mine loses to
everybody at once, so it is only one piece of evidence. Both of Glicko's sums are therefore divided by the
number of opponents.

A player can leave one round and finish another before the first one ends. So a round yields a `RatingChange`,
which is added to whatever the rating is by then, and the order of two changes makes no difference.
"""

from collections.abc import Iterable, Sequence
from math import log, log2, pi, sqrt
from typing import NamedTuple

LEAST_DEVIATION = 60.0
LISTED_AFTER_ROUNDS = 10  # `scores rating` leaves out names with fewer. The data file's index repeats this.

_Q = log(10) / 400


class RatingChange(NamedTuple):
    """What one round adds to a rating."""

    value: float
    precision: float  # Glicko's 1 / d², which is added to 1 / deviation².


class Rating(NamedTuple):
    """The strength of a name, a guest or a computer. The defaults are those of a new player."""

    value: float = 1000.0
    deviation: float = 350.0
    rounds: int = 0

    def with_change(self, change: RatingChange) -> "Rating":
        """Return this rating with one more round in it."""
        deviation = (self.deviation**-2 + change.precision) ** -0.5
        return Rating(self.value + change.value, max(deviation, LEAST_DEVIATION), self.rounds + 1)


class RatingRow(NamedTuple):
    """One line of the list of the best ratings."""

    name: str
    rating: Rating


def computer_rating(pace: float) -> Rating:
    """Return the fixed rating of a computer that plays at `pace` 3BV a second."""
    return Rating(1500 + 400 * log2(pace / 0.8), LEAST_DEVIATION)


def glicko_change(rating: Rating, games: Iterable[tuple[Rating, float]], weight: float = 1) -> RatingChange:
    """Return the change that some games make to a rating, with each game counting `weight` times.

    A game is the opponent's rating and the player's score: 1 for a win, 0.5 for a draw and 0 for a loss.
    """
    precision = 0.0
    surprise = 0.0
    for opponent, score in games:
        certainty = 1 / sqrt(1 + 3 * (_Q * opponent.deviation / pi) ** 2)  # Glickman calls this g.
        expected = 1 / (1 + 10 ** (certainty * (opponent.value - rating.value) / 400))
        precision += weight * (_Q * certainty) ** 2 * expected * (1 - expected)
        surprise += weight * certainty * (score - expected)
    return RatingChange(_Q * surprise / (rating.deviation**-2 + precision), precision)


def change_for_round(rating: Rating, place: int, others: Sequence[tuple[Rating, int]]) -> RatingChange:
    """Return the change for coming `place` in a round. `others` has each opponent's rating and place."""
    games = [(opponent, _score(place, their_place)) for opponent, their_place in others]
    return glicko_change(rating, games, weight=1 / len(others))


def _score(place: int, their_place: int) -> float:
    if place == their_place:
        return 0.5
    return 1.0 if place < their_place else 0.0
