"""What happens in a room, put into words."""

from ...engine.grid import cells_in
from ...play.events import rooms
from ...play.events.games import BoardCode
from ...play.events.rooms import SeatChange
from ...play.language.notation import cell_name, cell_names, level_name
from ...play.language.text import counted, listed, ordinal
from .dispatch import describe, narrate, wording
from .games import duration, lives
from .invitation import ways_to_join

_PASSAGES = {
    SeatChange.JOINED: "joined",
    SeatChange.LEFT: "left",
    SeatChange.KICKED: "was removed by the host",
    SeatChange.DROPPED: "was cut off, and keeps the seat",
    SeatChange.QUIT: "has gone, and keeps the seat",
    SeatChange.RETURNED: "is back",
    SeatChange.WATCHING: "is now watching",
    SeatChange.IDLE: "made no move, and left",
}
_MILESTONES = {1: "a quarter of the way", 2: "half way", 3: "three quarters of the way"}
_PLACES_NAMED = 4
_PODIUM = 3
_ON_SHOW = "Your board is on show to whoever is not playing."
_MOST_CELLS_NAMED = 4

# Coming and going


@wording.register
def _(event: rooms.Invitation) -> str:
    return "\n  ".join(ways_to_join(event))


@wording.register
def _(event: rooms.RoomOpened) -> str:
    return f"Room {event.invitation.code} is open. Send a friend this:\n  {describe(event.invitation)}"


@wording.register
def _(event: rooms.Entered) -> str:
    entered = f"You {'joined' if event.seated else 'are watching'} room {event.code} as {event.name}."
    return f"{entered}\n{_ON_SHOW}" if event.on_show else entered


@wording.register
def _(event: rooms.AlreadyHere) -> str:
    return "You are already here."


@wording.register
def _(event: rooms.LeftRoom) -> str:
    return f"You left room {event.code}."


@wording.register
def _(event: rooms.RemovedFromRoom) -> str:
    if event.how is SeatChange.IDLE:
        return f"You made no move in two rounds, so you left room {event.code}. To return, type quick."
    return f"The host removed you from room {event.code}."


@wording.register
def _(event: rooms.RoomsListed) -> str:
    if not event.rooms:
        return f"{event.online} online, and no public room is open. Try quick, or race public."
    rows = [
        f"  {room.code}  {'quick' if room.runs_itself else room.kind:5}  {level_name(room.level):12}  "
        f"{room.state:9}  {counted(room.players, 'player')}"
        for room in event.rooms
    ]
    heading = f"{event.online} online, and {counted(len(rows), 'public room')}:"
    return "\n".join([heading, *rows, "Type join CODE, or watch CODE."])


@wording.register
def _(event: rooms.SeatChanged) -> str:
    return f"{event.who} {_PASSAGES[event.how]}."


@wording.register
def _(event: rooms.Renamed) -> str:
    return f"{event.who} is now {event.name}."


# Hosting


@wording.register
def _(event: rooms.HostChanged) -> str:
    return f"{event.who} is now the host{f', until {event.lender} is back' if event.lender else ''}."


@wording.register
def _(event: rooms.Kicked) -> str:
    if event.computer:
        return f"{event.name} is out of the room."
    barred = f"{event.name} is out of the room, and their name and connection are barred."
    return barred if event.locked else f"{barred}\nThey could return as a new guest. To stop that, type lock."


@wording.register
def _(event: rooms.Muted) -> str:
    if not event.who:
        return "The host has muted you." if event.on else "The host has unmuted you."
    return f"{event.who} is muted. To undo that: unmute {event.who}" if event.on else f"{event.who} may talk."


@wording.register
def _(event: rooms.Locked) -> str:
    return "The room is locked: nobody new may enter." if event.on else "The room is unlocked."


@wording.register
def _(event: rooms.RoundEnded) -> str:
    return f"{event.who or 'You'} ended the round."


@wording.register
def _(event: rooms.ComputerSeated) -> str:
    when = "races from the next round" if event.mid_round else "has a seat"
    return f"{event.name}, a computer on {event.skill}, {when}."


@wording.register
def _(event: rooms.GhostSeated) -> str:
    return f"You race {event.name}, a computer that replays a win in {duration(event.seconds)}."


# Chat


@wording.register
def _(event: rooms.ChatMessage) -> str:
    return f"<{event.who}> {event.words}"


@wording.register
def _(event: rooms.ChatMissed) -> str:
    return f"The chat is too fast for your connection: you missed {counted(event.count, 'message')}."


@wording.register
def _(event: rooms.Ignoring) -> str:
    if event.on:
        return f"You will not see what {event.name} says. To undo that: ignore {event.name}"
    return f"You will see what {event.name} says again."


# A race


@wording.register
def _(event: rooms.Countdown) -> str:
    if not event.first:
        return f"{event.seconds}..."
    what = f"Round {event.round} of {event.rounds}" if event.rounds else "The race"
    return f"{'Boards are on show. ' * event.on_show}{what} starts in {event.seconds}..."


@wording.register
def _(event: rooms.Go) -> str:
    return f"Go! You have {counted(event.limit, 'second')}." if event.limit else "Go!"


@wording.register
def _(event: rooms.Milestone) -> str:
    return f"{event.who} is {_MILESTONES[event.quarters]}."


@wording.register
def _(event: rooms.RacerHitMine) -> str:
    return f"{event.who} hit a mine and {f'has {lives(event.lives)} left' if event.lives else 'is out'}."


@wording.register
def _(event: rooms.RoundWaits) -> str:
    return f"The round waits up to {counted(event.seconds, 'second')} for whoever was cut off."


@wording.register
def _(event: rooms.OutOfRound) -> str:
    return "You are out of this round."


@wording.register
def _(event: rooms.Finished) -> str:
    return f"{event.who or 'You'} finished {ordinal(event.place)} in {duration(event.seconds)}!"


@wording.register
def _(event: rooms.RaceOver) -> str:
    places = [f"{ordinal(place)} {name}" for place, name in event.places]
    podium = listed(places, len(places) if event.cut_short else _PLACES_NAMED)
    outcome = f"{'Time is up. ' * event.out_of_time}Round over: {podium or 'nobody raced'}."
    return f"{outcome}\n{describe(BoardCode(event.code))}"


@wording.register
def _(event: rooms.MatchOver) -> str:
    winners = [name for place, name, _ in event.totals if place == 1]
    verdict = (
        f"{listed(winners)} {'share the win' if winners[1:] else 'wins'}!" if winners else "nobody raced."
    )
    steps = [
        f"  {ordinal(place)}  {name}, {counted(points, 'point')}"
        for place, name, points in event.totals[:_PODIUM]
    ]
    return "\n".join([f"The match is over: {verdict}", *steps])


@wording.register
def _(event: rooms.RacersBoard) -> str:
    return f"{event.name}'s board."


# Co-op


@wording.register
def _(event: rooms.NewBoard) -> str:
    return f"{event.who} started a new board." if event.who else "A new board, for everyone."


@wording.register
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


@wording.register
def _(event: rooms.TeammateHitMine) -> str:
    return f"{event.who} hit a mine at {cell_name(event.grid, event.cell)}: {lives(event.lives)} left."


@wording.register
def _(event: rooms.CoopOver) -> str:
    headline = "Cleared, together!" if event.figures.won else "The team lost."
    return f"{headline}\n{narrate((event.figures, BoardCode(event.code)))}"
