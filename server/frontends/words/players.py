"""Names, scores and records, put into words."""

from ...play.events.players import (
    AlreadyLoggedIn,
    IdleWarning,
    LoggedIn,
    LoggedOut,
    NameClaimed,
    ScoresListed,
    StatsListed,
    TicketShown,
)
from ...play.records import Tally
from .dispatch import describe


@describe.register
def _(event: NameClaimed) -> str:
    text = (
        f"You are now {event.name}. Keep this secret key, which is shown only once:\n  {event.key}\n"
        "Next time, type login and the key to get your name and your game back."
    )
    return f"{text}\n{event.former} keeps its own scores and key." if event.former else text


@describe.register
def _(event: TicketShown) -> str:
    if not event.asked:
        return f"If you get cut off, connect again and type: login {event.ticket}"
    return (
        f"Your ticket, which is secret:\n  {event.ticket}\n"
        "If you get cut off, connect within 10 minutes and type login and the ticket."
    )


@describe.register
def _(event: LoggedIn) -> str:
    welcome = f"Welcome back, {event.name}." if event.name else "Welcome back."
    return welcome + _left(event.left_room) + " Here is where you left off." * event.resumed


@describe.register
def _(event: AlreadyLoggedIn) -> str:
    return f"You are already {event.name}." if event.name else "That is this connection's own ticket."


@describe.register
def _(event: LoggedOut) -> str:
    kept = f" To be {event.name} again, type login and your key." if event.name else ""
    return f"You are a new guest.{_left(event.left_room)}{kept}"


@describe.register
def _(event: IdleWarning) -> str:
    return f"Still there? Do anything, or the connection closes in {event.seconds_left:g} seconds."


def _left(room: str | None) -> str:
    return f" You left room {room}." if room else ""


@describe.register
def _(event: ScoresListed) -> str:
    if not event.scores:
        return f"No times yet for {event.ranking}. Take a name, and win!"
    rows = [
        f"{score.place:3}. {score.seconds:8.2f} s  3BV {score.bbbv:<3}  {score.name}"
        for score in event.scores
    ]
    return "\n".join([f"Best times, {event.ranking}:", *rows])


@describe.register
def _(event: StatsListed) -> str:
    total = Tally.total(event.tallies.values())
    lines = [f"{event.name or 'On this connection, as a guest'}: played {total.played}, won {total.won}."]
    for category, tally in sorted(event.tallies.items()):
        best = "" if tally.best is None else f", best ranked time {tally.best:.2f} s"
        lines.append(f"  {category:20} played {tally.played}, won {tally.won}{best}")
    return "\n".join(lines)
