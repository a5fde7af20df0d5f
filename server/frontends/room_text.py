"""A room's standings and state, in words that lines and full screen share."""

from math import ceil

from ..play.language.notation import level_name
from ..play.language.text import join_with_and, ordinal, pluralise
from ..play.message import (
    DeviceSpecificText,
    Heading,
    Message,
    Offer,
    Paragraph,
    PlayerName,
    Table,
    TextColumnFormat,
)
from ..play.scene import (
    FEW_RACERS,
    BoardView,
    PlayerRoomView,
    PointsRow,
    RoomView,
    RoundPhase,
    RoundStanding,
    StandingsMetric,
)
from ..protocols.columns import display_width
from .words.games import lives_text
from .words.invitation import invitation_steps, ways_to_join

_LEADERS = 3
_ROSTER_BAR = 20
_TWO_DIGITS = [f"{second:02}" for second in range(60)]  # Every frame has a clock, and padding is slow.


def room_title(room: RoomView) -> str:
    """Return a room's kind, code and main settings, as in "race KQ7M, beginner, 1 life"."""
    return _joined(
        f"{room.kind} {room.code}",
        level_name(room.level),
        lives_text(room.lives),
        "locked" if room.locked else "",
    )


def room_options_text(room: RoomView) -> str:
    """Return the settings that a room's title leaves out, as in "3 rounds, public"."""
    return _joined(
        pluralise(room.rounds, "round") if room.rounds else "",
        "in a league" if room.in_league else "",
        f"limit {minutes_and_seconds(room.limit)}" if room.limit else "",
        "boards on show" if room.show else "",
        "public" if room.public else "",
    )


def round_and_time_left_line(viewer: PlayerRoomView) -> str:
    """Return a race's round and its time left, as in "Round 2 of 5   1:20 left"."""
    room = viewer.room
    left = viewer.seconds_left
    if not (room.round and room.traits.scored):
        return ""
    number = f"Round {room.round} of {room.rounds}" if room.rounds else f"Round {room.round}"
    return (
        f"{number}   {minutes_and_seconds(ceil(left))} left"
        if left is not None and room.phase is RoundPhase.PLAYING
        else number
    )


def own_result_or_time_left(viewer: PlayerRoomView) -> str:
    """Return the viewing racer's place and points, or else the time that they have left."""
    if not viewer.room.traits.scored:
        return ""
    if final := _own_final_row(viewer):
        return f"{ordinal(final.place)} in the match, {pluralise(final.points, 'pt')}"
    own = next((each for each in viewer.room.standings if each.name == viewer.name), None)
    if own and own.place:
        return _joined(place_text(own), match_points_text(viewer.room, own), _rating_text(own))
    return "" if viewer.seconds_left is None else f"{minutes_and_seconds(ceil(viewer.seconds_left))} left"


def _own_final_row(viewer: PlayerRoomView) -> PointsRow | None:
    """Return the viewer's row in the table of a match that is over, if they raced in it."""
    rows = viewer.room.points_table if viewer.room.podium else ()
    return next((row for row in rows if row.name == viewer.name), None)


def minutes_and_seconds(seconds: float) -> str:
    """Format a number of seconds as a clock shows it, such as "1:05"."""
    whole = int(seconds)
    return f"{whole // 60}:{_TWO_DIGITS[whole % 60]}"


def board_status_line(board: BoardView, *, with_lives: bool) -> str:
    """Return the line under a board, which gives its mines left and its time."""
    left = f"   Lives {board.lives}" if with_lives else ""
    return f"Mines left {board.mines_left}{left}   Time {minutes_and_seconds(board.seconds)}"


def _progress_bar(standing: RoundStanding, width: int) -> str:
    filled = int(standing.share * width)
    return "━" * filled + "─" * (width - filled)


def progress_text(room: RoomView, standing: RoundStanding) -> str:
    """Return the one figure that says how a player is doing: a time, a percentage or cells opened."""
    if room.traits.metric is StandingsMetric.CELLS_OPENED:
        return str(standing.opened)
    if standing.seconds is not None:
        return f"{standing.seconds:.1f}s"
    if not standing.in_round:
        return "" if room.phase in (RoundPhase.WAITING, RoundPhase.COUNTDOWN) else "next"
    return f"{int(standing.share * 100)}%"


def player_status_text(room: RoomView, standing: RoundStanding) -> str:
    """Return the note beside a player's score, such as "away", "out" or their lives left."""
    if not standing.seated:
        return "left"
    if not standing.connected:
        return "away"
    if not room.traits.separate_boards or not standing.in_round or standing.seconds is not None:
        return ""
    if not standing.lives:
        return "out" if room.phase is RoundPhase.PLAYING else ""
    return f"♥{standing.lives}" if room.lives > 1 else ""


def match_points_text(room: RoomView, standing: RoundStanding) -> str:
    """Return a racer's points, as in "12 pts (+3)", or nothing until some have been given."""
    if not room.traits.scored or (room.round <= 1 and room.phase is not RoundPhase.OVER):
        return ""
    return pluralise(standing.points, "pt") + (f" (+{standing.gained})" if standing.gained else "")


def place_change_text(row: PointsRow) -> str:
    """Return how many places a racer rose or fell in the latest round, as in "▲2", or else nothing."""
    if not row.rose:
        return ""
    return f"▲{row.rose}" if row.rose > 0 else f"▼{-row.rose}"


def points_gained_text(row: PointsRow) -> str:
    """Return the points that a racer gained in the latest round, as in "+3", or nothing if they sat out."""
    return "" if row.gained is None else f"+{row.gained}"


def points_table_title(room: RoomView) -> str:
    """Return the heading of a room's table of points."""
    if room.podium:
        return f"Final places, after {pluralise(room.round, 'round')}"
    return f"Points after round {room.round}{f' of {room.rounds}' if room.rounds else ''}"


def points_leaders_line(room: RoomView) -> str:
    """Return a line that names who has most points. The standings show only this round's order."""
    if room.round <= 1 or room.podium:
        return ""
    best = sorted((each for each in room.standings if each.points), key=lambda each: -each.points)[:_LEADERS]
    return f"Most points: {', '.join(f'{each.name} {each.points}' for each in best)}" if best else ""


def place_text(standing: RoundStanding) -> str:
    """Return a racer's place, such as "2nd", or nothing if they have none yet."""
    return ordinal(standing.place) if standing.place else ""


def _leaders(room: RoomView, viewer: str | None, most: int) -> tuple[RoundStanding, ...]:
    """Return the best few standings, always with the viewer's among them."""
    own = tuple(standing for standing in room.standings[most:] if standing.name == viewer)
    return room.standings[: most - len(own)] + own


def standings_line(viewer: PlayerRoomView, *, with_bars: bool = True) -> str:
    """Return the leaders of a round on one line, each with their progress."""
    room = viewer.room
    entries = []
    for standing in _leaders(room, viewer.name, _LEADERS):
        progress = _progress_bar(standing, 8) if with_bars else ""
        parts = (
            place_text(standing),
            standing.name,
            "(a program)" if standing.program else "",
            progress,
            progress_text(room, standing),
            player_status_text(room, standing),
        )
        entries.append(" ".join(filter(None, parts)))
    return "   ".join(entries)


def standings_message(viewer: PlayerRoomView, whole: bool = True, *, with_bars: bool = True) -> Message:
    """Return a table of the room's players, and who is watching. Unless `whole`, it has only the leaders.

    Once a match is over, the table is the match's and not its last round's.
    """
    room = viewer.room
    watching = (
        f"Watching: {join_with_and(list(room.watchers), most=20 if whole else 4)}" if room.watchers else None
    )
    if room.podium:
        return Message(_final_places(viewer), watching)
    shown = room.standings if whole else _leaders(room, viewer.name, FEW_RACERS)
    others = len(room.standings) - len(shown)
    look = Offer("Everyone", "look", "to see everyone")
    return Message(
        _roster_table(viewer, shown, with_bars=with_bars) if shown else None,
        Paragraph(DeviceSpecificText("     "), f"and {others} more.", look) if others else None,
        watching,
    )


def _final_places(viewer: PlayerRoomView) -> Message:
    """Return a finished match's table, and who has a seat without having raced in it."""
    room = viewer.room
    seated = {each.name: each for each in room.standings if each.seated}
    rows = tuple(
        (
            ordinal(row.place),
            PlayerName(row.name),
            row.points,
            points_gained_text(row),
            _roster_notes(viewer, seated[row.name]) if row.name in seated else _unseated_note(room, row.name),
        )
        for row in room.points_table
    )
    raced = {row.name for row in room.points_table}
    newcomers = [name for name in seated if name not in raced]
    return Message(
        Heading(points_table_title(room), ":"),
        Table(("Place", "Name", "Points", "Last round", ""), rows).with_own_row(viewer.name),
        f"Also here: {join_with_and(newcomers, most=20)}" if newcomers else None,
    )


def _unseated_note(room: RoomView, name: str) -> str:
    return "watching" if name in room.watchers else "left"


def _roster_table(viewer: PlayerRoomView, standings: tuple[RoundStanding, ...], *, with_bars: bool) -> Table:
    room = viewer.room
    points = [match_points_text(room, standing) for standing in standings]
    rows = tuple(
        (
            place_text(standing),
            PlayerName(standing.name),
            _progress_bar(standing, _ROSTER_BAR) if with_bars else None,
            progress_text(room, standing),
            own_points or None,
            _roster_notes(viewer, standing),
        )
        for standing, own_points in zip(standings, points, strict=True)
    )
    columns = (
        TextColumnFormat("", 4, right_aligned=True),
        TextColumnFormat(" ", max(display_width(standing.name) for standing in standings)),
        TextColumnFormat(" "),
        TextColumnFormat(" ", 6, right_aligned=True),
        TextColumnFormat("  ", max(map(len, points))),
        TextColumnFormat("  "),
    )
    own_row = next((index for index, each in enumerate(standings) if each.name == viewer.name), None)
    return Table(("Place", "Name", "Progress", "Score", "Points", "Notes"), rows, own_row, columns)


def _rating_text(standing: RoundStanding) -> str:
    return "" if standing.rating is None else f"rated {standing.rating}"


def _roster_notes(viewer: PlayerRoomView, standing: RoundStanding) -> str:
    return _joined(
        "program" if standing.program else "",
        _rating_text(standing),
        player_status_text(viewer.room, standing),
        "host" if standing.name == viewer.room.host else "",
        "you" if standing.name == viewer.name else "",
    )


def next_step_message(viewer: PlayerRoomView) -> Message:
    """Return what the room is waiting for, which for its host is an offer to start. It may be empty."""
    room = viewer.room
    if room.phase is RoundPhase.PLAYING:
        waits = viewer.seated and any(not s.in_round and s.name == viewer.name for s in room.standings)
        return Message("A round is running. You play from the next." if waits else None)
    if room.phase is RoundPhase.COUNTDOWN:
        return Message()
    if room.starts_automatically:
        if viewer.seconds_left is None:
            return Message("Waiting for a player.")
        return Message(f"The next countdown begins in {ceil(viewer.seconds_left)} s.")
    step: Offer | str = f"Waiting for {room.host or 'a host'} to start."
    if viewer.name == room.host:
        step = Offer("New match" if room.podium else "Start", "start", _why_start(room))
    return Message(_match_outcome(viewer), _offer_to_take_a_name(viewer), step)


def _match_outcome(viewer: PlayerRoomView) -> Message | None:
    """Return the viewer's own place in a match, and once it is over where to find its results."""
    room = viewer.room
    if not room.podium:
        return Message(_place_so_far(viewer))
    place = None
    if own := _own_final_row(viewer):
        place = f"You came {ordinal(own.place)} of {len(room.podium)}, with {pluralise(own.points, 'point')}."
    if not room.match_id:  # The match ended before matches were stored.
        return Message(place)
    results = Offer("Results", "results", "for the league" if room.in_league else "for every round's points")
    return Message(place, Paragraph(f"This is match {room.match_id}.", results))


def _place_so_far(viewer: PlayerRoomView) -> str | None:
    """Return the viewer's place by points between a match's rounds, which a round's standings do not say."""
    table = viewer.room.points_table if viewer.room.rounds and viewer.room.round > 1 else ()
    own = next((row for row in table if row.name == viewer.name), None)
    return f"You are {ordinal(own.place)} of {len(table)} in the match." if own else None


def _offer_to_take_a_name(viewer: PlayerRoomView) -> Offer | None:
    """Return the offer of a name to a guest who waits for a race, or who has a place in a finished match."""
    room = viewer.room
    # A projector tells the class.
    waits = room.phase is RoundPhase.WAITING and (viewer.seated or room.rounds)
    if not (viewer.is_guest and (waits or _own_final_row(viewer))):
        return None
    why = "to count in a league" if room.rounds else "to race under it"
    return Offer("Take a name", "name", why, argument="NAME", lead="If you are a guest")


def _why_start(room: RoomView) -> str:
    if room.phase is RoundPhase.WAITING:
        return "when everyone is here"
    if room.rounds and room.round < room.rounds:
        return f"for round {room.round + 1} of {room.rounds}"
    return "for a new match" if room.rounds else "for a rematch"


def invitation_message(viewer: PlayerRoomView) -> Message:
    """Return the ways in which a friend can join the viewer's room."""
    return Message("For a friend:", invitation_steps(viewer.invitation))


def invitation_text(viewer: PlayerRoomView) -> str:
    """Return the ways in which a friend can join, as text that spends no line on a heading."""
    label = "For a friend:  "
    return label + f"\n{' ' * len(label)}".join(ways_to_join(viewer.invitation))


def _joined(*phrases: str) -> str:
    return ", ".join(filter(None, phrases))
