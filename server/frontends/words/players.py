"""Names and tickets, put into words."""

from ...play.events.players import (
    AlreadyLoggedIn,
    IdleWarning,
    LoggedIn,
    LoggedOut,
    NameClaimed,
    TicketShown,
)
from .dispatch import wording


@wording.register
def _(event: NameClaimed) -> str:
    text = (
        f"You are now {event.name}. Keep this secret key, which is shown only once:\n  {event.key}\n"
        "Next time, type login and the key to get your name and your game back."
    )
    return f"{text}\n{event.former} keeps its own scores and key." if event.former else text


@wording.register
def _(event: TicketShown) -> str:
    if not event.asked:
        return f"If you get cut off, connect again and type: login {event.ticket}"
    return (
        f"Your ticket, which is secret:\n  {event.ticket}\n"
        "If you get cut off, connect within 10 minutes and type login and the ticket."
    )


@wording.register
def _(event: LoggedIn) -> str:
    welcome = f"Welcome back, {event.name}." if event.name else "Welcome back."
    return welcome + _left(event.left_room) + " Here is where you left off." * event.resumed


@wording.register
def _(event: AlreadyLoggedIn) -> str:
    return f"You are already {event.name}." if event.name else "That is this connection's own ticket."


@wording.register
def _(event: LoggedOut) -> str:
    kept = f" To be {event.name} again, type login and your key." if event.name else ""
    return f"You are a new guest.{_left(event.left_room)}{kept}"


@wording.register
def _(event: IdleWarning) -> str:
    return f"Still there? Do anything, or the connection closes in {event.seconds_left:g} seconds."


def _left(room: str | None) -> str:
    return f" You left room {room}." if room else ""
