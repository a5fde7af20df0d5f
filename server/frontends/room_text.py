"""A room's standings and state, in words that lines and full screen share."""

from math import ceil

from ..play.language.notation import level_name
from ..play.language.text import join_with_and, ordinal, pluralise
from ..play.message import (
    ByDevice,
    Message,
    Offer,
    Paragraph,
    PlayerName,
    Table,
    TextColumn,
)
from ..play.scene import FEW_RACERS, Board, Phase, PlayerRoomView, RoomView, Standing, StandingFigure
from ..protocols.columns import width_of
from .words.games import lives
from .words.invitation import invitation_steps, ways_to_join

_LEADERS = 3
_ROSTER_BAR = 20


def room_title(room: RoomView) -> str:
    """Return a room's kind, code and main settings, as in "race KQ7M, beginner, 1 life"."""
    return _joined(
        f"{room.kind} {room.code}", level_name(room.level), lives(room.lives), "locked" if room.locked else ""
    )


def room_options(room: RoomView) -> str:
    """Return the settings that a room's title leaves out, as in "3 rounds, public"."""
    return _joined(
        pluralise(room.rounds, "round") if room.rounds else "",
        f"limit {minutes_and_seconds(room.limit)}" if room.limit else "",
        "boards on show" if room.show else "",
        "public" if room.public else "",
    )


def round_line(viewer: PlayerRoomView) -> str:
    """Return a race's round and its time left, as in "Round 2 of 5   1:20 left"."""
    room = viewer.room
    left = viewer.seconds_left
    if not (room.round and room.traits.scored):
        return ""
    number = f"Round {room.round} of {room.rounds}" if room.rounds else f"Round {room.round}"
    return (
        f"{number}   {minutes_and_seconds(ceil(left))} left"
        if left is not None and room.phase is Phase.PLAYING
        else number
    )


def own_result_or_time_left(viewer: PlayerRoomView) -> str:
    """Return the viewing racer's place and points, or else the time that they have left."""
    if not viewer.room.traits.scored:
        return ""
    own = next((each for each in viewer.room.standings if each.name == viewer.name), None)
    if own and own.place:
        return _joined(place_text(own), points_text(viewer.room, own))
    return "" if viewer.seconds_left is None else f"{minutes_and_seconds(ceil(viewer.seconds_left))} left"


def minutes_and_seconds(seconds: float) -> str:
    """Format a number of seconds as a clock shows it, such as "1:05"."""
    return "%d:%02d" % divmod(seconds, 60)  # noqa: UP031 (a measured hot path: twice as quick as an f-string)


def board_status_line(board: Board, *, with_lives: bool) -> str:
    """Return the line under a board, which gives its mines left and its time."""
    left = f"   Lives {board.lives}" if with_lives else ""
    return f"Mines left {board.mines_left}{left}   Time {minutes_and_seconds(board.seconds)}"


def _progress_bar(standing: Standing, width: int) -> str:
    filled = int(standing.share * width)
    return "━" * filled + "─" * (width - filled)


def score_text(room: RoomView, standing: Standing) -> str:
    """Return the one figure that says how a player is doing: a time, a percentage or cells opened."""
    if room.traits.figure is StandingFigure.CELLS_OPENED:
        return str(standing.opened)
    if standing.seconds is not None:
        return f"{standing.seconds:.1f}s"
    if not standing.in_round:
        return "ready" if room.phase in (Phase.WAITING, Phase.COUNTDOWN) else "next"
    return f"{int(standing.share * 100)}%"


def status_note(room: RoomView, standing: Standing) -> str:
    """Return the note beside a player's score, such as "away", "out" or their lives left."""
    if not standing.seated:
        return "left"
    if not standing.connected:
        return "away"
    if not room.traits.separate_boards or not standing.in_round or standing.seconds is not None:
        return ""
    if not standing.lives:
        return "out" if room.phase is Phase.PLAYING else ""
    return f"♥{standing.lives}" if room.lives > 1 else ""


def points_text(room: RoomView, standing: Standing) -> str:
    """Return a racer's points, as in "12 pts (+3)", or nothing until some have been given."""
    if not room.traits.scored or (room.round <= 1 and room.phase is not Phase.OVER):
        return ""
    return pluralise(standing.points, "pt") + (f" (+{standing.gained})" if standing.gained else "")


def points_leaders_line(room: RoomView) -> str:
    """Return a line that names who has most points. The standings show only this round's order."""
    if room.round <= 1 or room.podium:
        return ""
    best = sorted((each for each in room.standings if each.points), key=lambda each: -each.points)[:_LEADERS]
    return f"Most points: {', '.join(f'{each.name} {each.points}' for each in best)}" if best else ""


def place_text(standing: Standing) -> str:
    """Return a racer's place, such as "2nd", or nothing if they have none yet."""
    return ordinal(standing.place) if standing.place else ""


def _leaders(room: RoomView, viewer: str | None, most: int) -> tuple[Standing, ...]:
    """Return the best few standings, always with the viewer's among them."""
    own = tuple(standing for standing in room.standings[most:] if standing.name == viewer)
    return room.standings[: most - len(own)] + own


def standings_line(viewer: PlayerRoomView) -> str:
    """Return the leaders of a round on one line, each with a progress bar."""
    room = viewer.room
    entries = []
    for standing in _leaders(room, viewer.name, _LEADERS):
        progress = _progress_bar(standing, 8)
        parts = (
            place_text(standing),
            standing.name,
            progress,
            score_text(room, standing),
            status_note(room, standing),
        )
        entries.append(" ".join(filter(None, parts)))
    return "   ".join(entries)


def roster_message(viewer: PlayerRoomView, whole: bool = True) -> Message:
    """Return a table of the room's players, and who is watching. Unless `whole`, it has only the leaders."""
    room = viewer.room
    shown = room.standings if whole else _leaders(room, viewer.name, FEW_RACERS)
    others = len(room.standings) - len(shown)
    look = Offer("Everyone", "look", "to see everyone")
    return Message(
        _roster_table(viewer, shown) if shown else None,
        Paragraph(ByDevice("     "), f"and {others} more.", look) if others else None,
        f"Watching: {join_with_and(list(room.watchers), most=20 if whole else 4)}" if room.watchers else None,
    )


def _roster_table(viewer: PlayerRoomView, standings: tuple[Standing, ...]) -> Table:
    room = viewer.room
    points = [points_text(room, standing) for standing in standings]
    rows = tuple(
        (
            place_text(standing),
            PlayerName(standing.name),
            _progress_bar(standing, _ROSTER_BAR),
            score_text(room, standing),
            own_points or None,
            _roster_notes(viewer, standing),
        )
        for standing, own_points in zip(standings, points, strict=True)
    )
    columns = (
        TextColumn("", 4, right_aligned=True),
        TextColumn(" ", max(width_of(standing.name) for standing in standings)),
        TextColumn(" "),
        TextColumn(" ", 6, right_aligned=True),
        TextColumn("  ", max(map(len, points))),
        TextColumn("  "),
    )
    own_row = next((index for index, each in enumerate(standings) if each.name == viewer.name), None)
    return Table(("Place", "Name", "Progress", "Score", "Points", "Notes"), rows, own_row, columns)


def _roster_notes(viewer: PlayerRoomView, standing: Standing) -> str:
    return _joined(
        status_note(viewer.room, standing),
        "host" if standing.name == viewer.room.host else "",
        "you" if standing.name == viewer.name else "",
    )


def next_step_message(viewer: PlayerRoomView) -> Message:
    """Return what the room is waiting for, which for its host is an offer to start. It may be empty."""
    room = viewer.room
    if room.phase is Phase.PLAYING:
        waits = viewer.seated and any(not s.in_round and s.name == viewer.name for s in room.standings)
        return Message("A round is running. You play from the next." if waits else None)
    if room.phase is Phase.COUNTDOWN:
        return Message()
    if room.starts_automatically:
        if viewer.seconds_left is None:
            return Message("Waiting for a player.")
        return Message(f"The next countdown begins in {ceil(viewer.seconds_left)} s.")
    if viewer.name == room.host:
        return Message(Offer("Start", "start", _why_start(room)))
    return Message(f"Waiting for {room.host or 'a host'} to start.")


def _why_start(room: RoomView) -> str:
    if room.phase is Phase.WAITING:
        return "when everyone is here"
    if room.rounds and room.round < room.rounds:
        return f"for round {room.round + 1} of {room.rounds}"
    return "for a new match" if room.rounds else "for a rematch"


def invitation_message(viewer: PlayerRoomView) -> Message:
    """Return the ways in which a friend can join the viewer's room."""
    return Message("For a friend:", invitation_steps(viewer.invitation))


def invitation_line(viewer: PlayerRoomView) -> str:
    """Return the ways in which a friend can join, as text that spends no line on a heading."""
    label = "For a friend:  "
    return label + f"\n{' ' * len(label)}".join(ways_to_join(viewer.invitation))


def _joined(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))
