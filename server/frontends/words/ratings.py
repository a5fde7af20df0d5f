"""Ratings and quick races, put into words."""

from ...play.events.ratings import NextRoundPostponed, OvertimeStarted, RatingChanged, RatingsListed
from ...play.language.text import pluralise
from ...play.message import Heading, Message, Offer, Paragraph, PlayerName, Table, TextColumnFormat
from ...play.persistence.rating import LISTED_AFTER_ROUNDS, Rating
from .dispatch import event_wording

_COLUMNS = (
    TextColumnFormat("", 3, right_aligned=True),
    TextColumnFormat("  ", 6, right_aligned=True),
    TextColumnFormat("  ", 6, right_aligned=True),
    TextColumnFormat("  "),
)
_HEADING = f"{'':3}  Rating  Rounds  Name"


def rating_sentence(rating: Rating) -> str:
    """Return a player's rating with its deviation and its number of rounds."""
    rounds = pluralise(rating.rounds, "quick round")
    return f"Your rating is {round(rating.value)}, give or take {round(rating.deviation)}, after {rounds}."


@event_wording.register
def _(event: RatingChanged) -> Message:
    text = f"Your rating is {round(event.after.value)} ({event.change:+d})."
    if event.after.rounds != LISTED_AFTER_ROUNDS:
        return Message(text)
    if event.named:
        return Message(Paragraph(text, Offer("Best ratings", "scores rating", "for the best")))
    return Message(Paragraph(text, Offer("Take a name", "name", "to keep it", argument="NAME")))


@event_wording.register
def _(event: RatingsListed) -> Message:
    if event.frozen:
        own = Paragraph("No race is rated here, since this server's boards come from a seed.")
    elif event.own.rounds:
        own = Paragraph(rating_sentence(event.own))
    else:
        own = Paragraph("Only quick races are rated.", Offer("Quick race", "quick", "to race"))
    if not event.names:
        return Message(f"No name has raced {LISTED_AFTER_ROUNDS} quick rounds yet.", own)
    rows = tuple(
        (place, round(rating.value), rating.rounds, PlayerName(name))
        for place, (name, rating) in enumerate(event.names, 1)
    )
    return Message(
        Heading(f"Best ratings, of names with {LISTED_AFTER_ROUNDS} quick rounds or more", ":"),
        Table(("Place", "Rating", "Rounds", "Name"), rows, text_columns=_COLUMNS, text_heading=_HEADING),
        own,
    )


@event_wording.register
def _(event: OvertimeStarted) -> str:
    return f"Extra time: the round goes on until you make no move for {event.seconds} seconds."


@event_wording.register
def _(event: NextRoundPostponed) -> Message:
    race_on = Offer("Next round", event.command, "when you are ready")
    return Message(Paragraph(f"The next round waits up to {event.seconds} s.", race_on))
