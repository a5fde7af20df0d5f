"""The events of quick races and their ratings."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..persistence.rating import Rating, RatingRow
from .base import Event, MessageKind


@dataclass(frozen=True, slots=True)
class RatingChanged(Event):
    """A round that the player was rated in has ended."""

    before: Rating
    after: Rating
    named: bool

    @property
    def change(self) -> int:
        """Return the difference between the two whole numbers that the player is shown."""
        return round(self.after.value) - round(self.before.value)


@dataclass(frozen=True, slots=True)
class RatingsListed(Event):
    """The player asked for the list of the best ratings."""

    message_kind = MessageKind.TABLE
    names: Sequence[RatingRow]
    own: Rating
    frozen: bool  # No round changes a rating, because the server has a seed.


@dataclass(frozen=True, slots=True)
class OvertimeStarted(Event):
    """A round reached its limit, and goes on because its only person is still moving."""

    seconds: int  # The round ends after this long without a move.


@dataclass(frozen=True, slots=True)
class NextRoundPostponed(Event):
    """A quick room put off its next round, because its only player opened a review."""

    seconds: int
    command: str  # This starts the round sooner.
