"""Names and tickets, put into words."""

from ...play.events.players import (
    AlreadyLoggedIn,
    EarlierWinsRanked,
    IdleWarning,
    LoggedIn,
    LoggedOut,
    NameChanged,
    NameClaimed,
    TicketShown,
)
from ...play.language.text import pluralise
from ...play.message import CopyableText, DeviceSpecificText, Message, Offer, Paragraph
from .dispatch import event_wording


@event_wording.register
def _(event: NameClaimed) -> Message:
    return Message(
        f"You are now {event.name}. Keep this secret key, which is shown only once:",
        CopyableText(event.key, secret=True),
        DeviceSpecificText(
            "Next time, type login and the key to get your name and your game back.",
            mouse="Log in with the key to get your name and your game back.",
        ),
        f"{event.former} keeps its own scores and key." if event.former else None,
    )


@event_wording.register
def _(event: NameChanged) -> str:
    return f"You are now {event.name}, with the same key, scores and games as {event.former} had."


@event_wording.register
def _(event: EarlierWinsRanked) -> Message:
    count = len(event.rankings)
    scores = f"scores {event.rankings[-1]}"
    text = (
        "Your earlier win now ranks:" if count == 1 else f"Your {pluralise(count, 'earlier win')} now rank:"
    )
    return Message(Paragraph(text, Offer("Scores", scores, "for the list", sentence=f"see {scores}.")))


@event_wording.register
def _(event: TicketShown) -> Message:
    if not event.asked:
        login = CopyableText(f"login {event.ticket}", secret=True)
        return Message(Paragraph("If you get cut off, connect again and type: ", login))
    return Message(
        "Your ticket, which is secret:",
        CopyableText(event.ticket, secret=True),
        DeviceSpecificText(
            "If you get cut off, connect within 10 minutes and type login and the ticket.",
            mouse="If you get cut off, log in with the ticket within 10 minutes.",
        ),
    )


@event_wording.register
def _(event: LoggedIn) -> str:
    welcome = f"Welcome back, {event.name}." if event.name else "Welcome back."
    resumed = " Here is where you left off." if event.resumed else ""
    return welcome + _left(event.left_room) + resumed


@event_wording.register
def _(event: AlreadyLoggedIn) -> str:
    return f"You are already {event.name}." if event.name else "That is this connection's own ticket."


@event_wording.register
def _(event: LoggedOut) -> Message:
    text = f"You are a new guest.{_left(event.left_room)}"
    if not event.name:
        return Message(text)
    sentence = f"To be {event.name} again, type login and your key."
    log_in = Offer("Log in", "login", f"to be {event.name} again", argument="KEY", sentence=sentence)
    return Message(Paragraph(text, log_in))


@event_wording.register
def _(event: IdleWarning) -> str:
    return f"Still there? Do anything, or the connection closes in {event.seconds_left:g} seconds."


def _left(room: str | None) -> str:
    return f" You left room {room}." if room else ""
