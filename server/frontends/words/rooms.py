"""What happens in a room, put into words."""

from ...engine.grid import cells_in
from ...play.events import rooms
from ...play.events.games import BoardCode
from ...play.events.rooms import Passage
from ...play.notation import cell_name, cell_names
from ...play.text import listed, ordinal
from .dispatch import describe, narrate
from .games import lives

_PASSAGES = {
    Passage.JOINED: "joined",
    Passage.LEFT: "left",
    Passage.KICKED: "was removed by the host",
    Passage.DROPPED: "dropped out, and keeps the seat",
    Passage.RETURNED: "is back",
}
_MILESTONES = {1: "a quarter of the way", 2: "half way", 3: "three quarters of the way"}
_PODIUM = 4
_MOST_CELLS_NAMED = 4

# Coming and going


@describe.register
def _(event: rooms.Invitation) -> str:
    return f"Run: nc {event.host} {event.port}   then type: join {event.code}"


@describe.register
def _(event: rooms.RoomOpened) -> str:
    return f"Room {event.invitation.code} is open. Send a friend this:\n  {describe(event.invitation)}"


@describe.register
def _(event: rooms.Entered) -> str:
    return f"You {'joined' if event.seated else 'are watching'} room {event.code} as {event.name}."


@describe.register
def _(event: rooms.AlreadyHere) -> str:
    return "You are already here."


@describe.register
def _(event: rooms.LeftRoom) -> str:
    return f"You left room {event.code}."


@describe.register
def _(event: rooms.TurnedOut) -> str:
    return f"The host removed you from room {event.code}."


@describe.register
def _(event: rooms.Kicked) -> str:
    return f"{event.name} is out of the room, and cannot come back."


@describe.register
def _(event: rooms.SeatChanged) -> str:
    return f"{event.who} {_PASSAGES[event.how]}."


@describe.register
def _(event: rooms.Renamed) -> str:
    return f"{event.who} is now {event.name}."


@describe.register
def _(event: rooms.HostChanged) -> str:
    return f"{event.who} is now the host."


@describe.register
def _(event: rooms.Said) -> str:
    return f"<{event.who}> {event.words}"


# A race


@describe.register
def _(event: rooms.Countdown) -> str:
    return f"{'The race starts in ' * event.first}{event.seconds}..."


@describe.register
def _(event: rooms.Go) -> str:
    return "Go!"


@describe.register
def _(event: rooms.Milestone) -> str:
    return f"{event.who} is {_MILESTONES[event.quarters]}."


@describe.register
def _(event: rooms.RacerHitMine) -> str:
    return f"{event.who} hit a mine and {f'has {lives(event.lives)} left' if event.lives else 'is out'}."


@describe.register
def _(event: rooms.OutOfRound) -> str:
    return "You are out of this round."


@describe.register
def _(event: rooms.Finished) -> str:
    return f"{event.who or 'You'} finished {ordinal(event.place)} in {event.seconds:.2f} s!"


@describe.register
def _(event: rooms.RaceOver) -> str:
    places = [f"{ordinal(place)} {name}" for place, name in event.places]
    podium = listed(places, len(places) if event.cut_short else _PODIUM)
    return f"Round over: {podium or 'nobody raced'}.\n{describe(BoardCode(event.code))}"


# Co-op


@describe.register
def _(event: rooms.NewBoard) -> str:
    return f"{event.who} started a new board." if event.who else "A new board, for everyone."


@describe.register
def _(event: rooms.TeammateMoved) -> str:
    """As in "Ann opened c3=2; flagged c4."."""
    grid, opened, parts = event.position.grid, event.opened, []
    if opened.bit_count() > _MOST_CELLS_NAMED:
        first, last = cell_name(grid, next(cells_in(opened))), cell_name(grid, opened.bit_length() - 1)
        parts.append(f"opened {opened.bit_count()} cells, {first} to {last}")
    elif opened:
        clues = (f"{cell_name(grid, cell)}={event.position.clue(cell)}" for cell in cells_in(opened))
        parts.append(f"opened {' '.join(clues)}")
    for verb, cells in (("flagged", event.flagged), ("unflagged", event.unflagged)):
        if cells:
            parts.append(f"{verb} {listed(cell_names(grid, cells), _MOST_CELLS_NAMED)}")
    return f"{event.who} {'; '.join(parts)}."


@describe.register
def _(event: rooms.TeammateHitMine) -> str:
    return f"{event.who} hit a mine at {cell_name(event.grid, event.cell)}: {lives(event.lives)} left."


@describe.register
def _(event: rooms.CoopOver) -> str:
    headline = "Cleared, together!" if event.figures.won else "The team lost."
    return f"{headline}\n{narrate((event.figures, BoardCode(event.code)))}"
