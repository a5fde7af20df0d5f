"""What happens in a room, put into words."""

from ...engine.grid import cells_in
from ...play.events import rooms
from ...play.events.games import BoardCodeShown
from ...play.events.rooms import PresenceChange
from ...play.language.notation import cell_name, cell_names, level_name
from ...play.language.text import join_with_and, ordinal, pluralise
from ...play.message import Heading, Message, Offer, Paragraph, PlayerName, RoomCode, Table, TextColumnFormat
from .dispatch import event_wording, message_for_events
from .games import duration_text, lives_text
from .invitation import invitation_steps

_SEAT_CHANGES = {
    PresenceChange.JOINED: "joined",
    PresenceChange.LEFT: "left",
    PresenceChange.KICKED: "was removed by the host",
    PresenceChange.DROPPED: "was cut off, and keeps the seat",
    PresenceChange.QUIT: "has gone, and keeps the seat",
    PresenceChange.RETURNED: "is back",
    PresenceChange.WATCHING: "is now watching",
    PresenceChange.IDLE: "made no move, and left",
}
_MILESTONES = {1: "a quarter of the way", 2: "half way", 3: "three quarters of the way"}
_PLACES_NAMED = 4
_PODIUM = 3
_ON_SHOW = "Your board is on show to whoever is not playing."
_MOST_CELLS_NAMED = 4
_ROOM_COLUMNS = (
    TextColumnFormat("  "),
    TextColumnFormat("  ", 5),
    TextColumnFormat("  ", 12),
    TextColumnFormat("  ", 9),
    TextColumnFormat("  "),
)
_PODIUM_COLUMNS = (TextColumnFormat("  "), TextColumnFormat("  "), TextColumnFormat(", "))

# Coming and going


@event_wording.register
def _(event: rooms.RoomOpened) -> Message:
    opened = f"Room {event.invitation.code} is open. Send a friend this:"
    return Message(opened, invitation_steps(event.invitation))


@event_wording.register
def _(event: rooms.EnteredRoom) -> Message:
    entered = f"You {'joined' if event.seated else 'are watching'} room {event.code} as {event.name}."
    return Message(entered, _ON_SHOW if event.on_show else None)


@event_wording.register
def _(event: rooms.AlreadyHere) -> str:
    return "You are already here."


@event_wording.register
def _(event: rooms.LeftRoom) -> str:
    return f"You left room {event.code}."


@event_wording.register
def _(event: rooms.RemovedFromRoom) -> Message:
    if event.how is PresenceChange.IDLE:
        text = f"You made no move in two rounds, so you left room {event.code}."
        return Message(Paragraph(text, Offer("Quick race", "quick", lead="To return")))
    return Message(f"The host removed you from room {event.code}.")


@event_wording.register
def _(event: rooms.RoomsListed) -> Message:
    if not event.rooms:
        return Message(
            Paragraph(
                f"{event.online} online, and no public room is open.",
                Offer("Quick race", "quick", "for a quick race", sentence="Try quick, or race public."),
                Offer("Open a public race", "race public", "to open one"),
            )
        )
    rows = tuple(
        (
            RoomCode(room.code),
            room.shown_kind,
            level_name(room.level),
            room.state,
            pluralise(room.players, "player"),
        )
        for room in event.rooms
    )
    return Message(
        Heading(f"{event.online} online, and {pluralise(len(rows), 'public room')}", ":"),
        Table(("Code", "Kind", "Level", "State", "Players"), rows, text_columns=_ROOM_COLUMNS),
        Paragraph(Offer("Join", "join", argument="CODE"), Offer("Watch", "watch", argument="CODE")),
    )


@event_wording.register
def _(event: rooms.PresenceChanged) -> str:
    return f"{event.who} {_SEAT_CHANGES[event.how]}."


@event_wording.register
def _(event: rooms.MemberRenamed) -> str:
    return f"{event.who} is now {event.name}."


# Hosting


@event_wording.register
def _(event: rooms.HostChanged) -> str:
    return (
        f"{event.who} is now the host{f', until {event.absent_host} is back' if event.absent_host else ''}."
    )


@event_wording.register
def _(event: rooms.KickConfirmed) -> Message:
    if event.computer:
        return Message(f"{event.name} is out of the room.")
    barred = f"{event.name} is out of the room, and their name and connection are barred."
    if event.locked:
        return Message(barred)
    lock = Offer("Lock the room", "lock", lead="To stop that")
    return Message(barred, Paragraph("They could return as a new guest.", lock))


@event_wording.register
def _(event: rooms.MuteChanged) -> Message | str:
    if not event.who:
        return "The host has muted you." if event.on else "The host has unmuted you."
    if event.on:
        return Message(Paragraph(f"{event.who} is muted.", _offer_to_undo("Unmute", f"unmute {event.who}")))
    return f"{event.who} may talk."


def _offer_to_undo(label: str, command: str) -> Offer:
    return Offer(label, command, "to undo that", sentence=f"To undo that: {command}")


@event_wording.register
def _(event: rooms.RoomLockChanged) -> str:
    return "The room is locked: nobody new may enter." if event.on else "The room is unlocked."


@event_wording.register
def _(event: rooms.RoomChatToggled) -> str:
    return "Chat is on." if event.on else "Chat is off: only the host may talk."


@event_wording.register
def _(event: rooms.TicketOnScreenWarning) -> Message:
    return Message(
        "Whoever has that ticket can take your place as host, so keep it off a projector.",
        "A projector should be a second connection, which only watches.",
    )


@event_wording.register
def _(event: rooms.OnlyIdleRacersLeft) -> Message:
    state = "is left, and has" if len(event.names) == 1 else "are left, and have"
    text = f"Only {join_with_and(list(event.names), 3)} {state} made no move."
    return Message(text, Offer("End the round", "end", "to end the round"))


@event_wording.register
def _(event: rooms.RoundEndedByHost) -> str:
    return f"{event.who or 'You'} ended the round."


@event_wording.register
def _(event: rooms.ComputerSeated) -> str:
    when = "races from the next round" if event.mid_round else "has a seat"
    return f"{event.name}, a computer on {event.skill}, {when}."


@event_wording.register
def _(event: rooms.GhostSeated) -> str:
    return f"You race {event.name}, a computer that replays a win in {duration_text(event.seconds)}."


# Chat


def speaker_label(name: str) -> str:
    """Return the label that goes before a chat message to show who said it."""
    return f"<{name}>"


@event_wording.register
def _(event: rooms.ChatMessage) -> str:
    return f"{speaker_label(event.who)} {event.words}"


@event_wording.register
def _(event: rooms.ChatMissed) -> str:
    return f"The chat is too fast for your connection: you missed {pluralise(event.count, 'message')}."


@event_wording.register
def _(event: rooms.ChatIgnoreChanged) -> Message | str:
    if event.on:
        undo = _offer_to_undo("Stop ignoring", f"ignore {event.name}")
        return Message(Paragraph(f"You will not see what {event.name} says.", undo))
    return f"You will see what {event.name} says again."


# A race


@event_wording.register
def _(event: rooms.Countdown) -> str:
    if not event.first:
        return f"{event.seconds}..."
    what = f"Round {event.round} of {event.rounds}" if event.rounds else "The race"
    starts = f"{what} starts in {event.seconds}..."
    return f"Boards are on show. {starts}" if event.on_show else starts


@event_wording.register
def _(event: rooms.RaceStarted) -> str:
    return f"Go! You have {pluralise(event.limit, 'second')}." if event.limit else "Go!"


@event_wording.register
def _(event: rooms.FirstToClearQuarter) -> str:
    return f"{event.who} is {_MILESTONES[event.quarters]}."


@event_wording.register
def _(event: rooms.RacerHitMine) -> str:
    return f"{event.who} hit a mine and {f'has {lives_text(event.lives)} left' if event.lives else 'is out'}."


@event_wording.register
def _(event: rooms.WaitingForDroppedRacers) -> str:
    return f"The round waits up to {pluralise(event.seconds, 'second')} for whoever was cut off."


@event_wording.register
def _(event: rooms.OutOfLives) -> Message:
    review = Offer("Review", "review", "for a coach's view") if event.can_review else None
    return Message(Paragraph("You are out of this round.", review))


@event_wording.register
def _(event: rooms.RacerFinished) -> str:
    return f"{event.who or 'You'} finished {ordinal(event.place)} in {duration_text(event.seconds)}!"


@event_wording.register
def _(event: rooms.RaceOver) -> Message:
    places = [f"{ordinal(place)} {name}" for place, name in event.places]
    podium = join_with_and(places, len(places) if event.cut_short else _PLACES_NAMED)
    outcome = f"Round over: {podium or 'nobody raced'}."
    return Message(
        f"Time is up. {outcome}" if event.out_of_time else outcome,
        message_for_events(BoardCodeShown(event.code)),
    )


@event_wording.register
def _(event: rooms.MatchOver) -> Message:
    winners = [name for place, name, _ in event.totals if place == 1]
    if not winners:
        return Message("The match is over: nobody raced.")
    rows = tuple(
        (ordinal(place), PlayerName(name), pluralise(points, "point"))
        for place, name, points in event.totals[:_PODIUM]
    )
    return Message(
        f"The match is over: {join_with_and(winners)} {'share the win' if len(winners) > 1 else 'wins'}!",
        Table(("Place", "Name", "Points"), rows, text_columns=_PODIUM_COLUMNS),
    )


@event_wording.register
def _(event: rooms.RacerBoardShown) -> str:
    return f"{event.name}'s board."


# Co-op


@event_wording.register
def _(event: rooms.CoopBoardStarted) -> str:
    return f"{event.who} started a new board." if event.who else "A new board, for everyone."


@event_wording.register
def _(event: rooms.TeammateMoved) -> str:
    """Say what a teammate did, as in "Ann opened c3=2; flagged c4."."""
    grid = event.position.grid
    opened = event.opened
    parts = []
    if opened.bit_count() > _MOST_CELLS_NAMED:
        first, last = cell_name(grid, next(cells_in(opened))), cell_name(grid, opened.bit_length() - 1)
        parts.append(f"opened {opened.bit_count()} cells, {first} to {last}")
    elif opened:
        clues = (f"{cell_name(grid, cell)}={event.position.clue(cell)}" for cell in cells_in(opened))
        parts.append(f"opened {' '.join(clues)}")
    for verb, cells in (("flagged", event.flagged), ("unflagged", event.unflagged)):
        if cells:
            parts.append(f"{verb} {join_with_and(cell_names(grid, cells), _MOST_CELLS_NAMED)}")
    return f"{event.who} {'; '.join(parts)}."


@event_wording.register
def _(event: rooms.TeammateHitMine) -> str:
    return f"{event.who} hit a mine at {cell_name(event.grid, event.cell)}: {lives_text(event.lives)} left."


@event_wording.register
def _(event: rooms.CoopOver) -> Message:
    headline = "Cleared, together!" if event.figures.won else "The team lost."
    return Message(headline, message_for_events(event.figures, BoardCodeShown(event.code)))
