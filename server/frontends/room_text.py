"""A room's standings and state, in words that lines and full screen share."""

from math import ceil

from ..play.language.notation import level_name
from ..play.language.text import counted, listed, ordinal
from ..play.scene import FEW_RACERS, Board, Phase, PlayerRoomView, RoomView, Standing
from ..protocols.columns import width_of
from .words.games import lives
from .words.invitation import ways_to_join

_LEADERS = 3
_ROSTER_BAR = 20


def title(room: RoomView) -> str:
    settings = level_name(room.level), lives(room.lives), "locked" * room.locked
    return ", ".join(filter(None, (f"{room.kind} {room.code}", *settings)))


def options(room: RoomView) -> str:
    """Those that the title leaves out."""
    rounds = counted(room.rounds, "round") if room.rounds else ""
    limit = f"limit {clock(room.limit)}" if room.limit else ""
    return ", ".join(filter(None, (rounds, limit, "boards on show" * room.show, "public" * room.public)))


def round_line(viewer: PlayerRoomView) -> str:
    """As in "Round 2 of 5   1:20 left"."""
    room, left = viewer.room, viewer.seconds_left
    if not room.round or room.shares_a_board:
        return ""
    number = f"Round {room.round} of {room.rounds}" if room.rounds else f"Round {room.round}"
    return (
        f"{number}   {clock(ceil(left))} left" if left is not None and room.phase is Phase.PLAYING else number
    )


def gist(viewer: PlayerRoomView) -> str:
    """A racer's place and points, or else the time that they have left."""
    if viewer.room.shares_a_board:
        return ""
    own = next((each for each in viewer.room.standings if each.name == viewer.name), None)
    if own and own.place:
        return ", ".join(filter(None, (place(own), points(viewer.room, own))))
    return "" if viewer.seconds_left is None else f"{clock(ceil(viewer.seconds_left))} left"


def clock(seconds: float) -> str:
    return "%d:%02d" % divmod(seconds, 60)  # noqa: UP031 (twice as quick as an f-string)


def status(board: Board, with_lives: bool) -> str:
    left = f"   Lives {board.lives}" if with_lives else ""
    return f"Mines left {board.mines_left}{left}   Time {clock(board.seconds)}"


def bar(standing: Standing, width: int) -> tuple[str, str]:
    """The filled part and the empty part."""
    filled = int(standing.share * width)
    return "━" * filled, "─" * (width - filled)


def score(room: RoomView, standing: Standing) -> str:
    """The one figure that says how a player is doing."""
    if room.shares_a_board:
        return str(standing.opened)
    if standing.seconds is not None:
        return f"{standing.seconds:.1f}s"
    if not standing.in_round:
        return "ready" if room.phase in (Phase.WAITING, Phase.COUNTDOWN) else "next"
    return f"{int(standing.share * 100)}%"


def remark(room: RoomView, standing: Standing) -> str:
    if not standing.seated:
        return "left"
    if not standing.connected:
        return "away"
    if room.shares_a_board or not standing.in_round or standing.seconds is not None:
        return ""
    if not standing.lives:
        return "out" if room.phase is Phase.PLAYING else ""
    return f"♥{standing.lives}" if room.lives > 1 else ""


def points(room: RoomView, standing: Standing) -> str:
    """As in "12 pts (+3)". Empty until some have been given."""
    if room.shares_a_board or (room.round <= 1 and room.phase is not Phase.OVER):
        return ""
    return counted(standing.points, "pt") + (f" (+{standing.gained})" if standing.gained else "")


def most_points(room: RoomView) -> str:
    """Who leads over all the rounds, since the standings are in the order of this one."""
    if room.round <= 1 or room.podium:
        return ""
    best = sorted((each for each in room.standings if each.points), key=lambda each: -each.points)[:_LEADERS]
    return f"Most points: {', '.join(f'{each.name} {each.points}' for each in best)}" if best else ""


def place(standing: Standing) -> str:
    return ordinal(standing.place) if standing.place else ""


def leaders(room: RoomView, viewer: str | None, most: int) -> tuple[Standing, ...]:
    """The best few, always with the viewer among them."""
    own = tuple(standing for standing in room.standings[most:] if standing.name == viewer)
    return room.standings[: most - len(own)] + own


def standings_line(viewer: PlayerRoomView) -> str:
    room, entries = viewer.room, []
    for standing in leaders(room, viewer.name, _LEADERS):
        progress = "".join(bar(standing, 8))
        parts = place(standing), standing.name, progress, score(room, standing), remark(room, standing)
        entries.append(" ".join(filter(None, parts)))
    return "   ".join(entries)


def roster(viewer: PlayerRoomView, whole: bool = True) -> str:
    room, lines = viewer.room, []
    shown = room.standings if whole else leaders(room, viewer.name, FEW_RACERS)
    widths = {standing.name: width_of(standing.name) for standing in shown}
    points_width = max((len(points(room, standing)) for standing in shown), default=0)
    name_width = max(widths.values(), default=0)
    for standing in shown:
        name, progress = standing.name, "".join(bar(standing, _ROSTER_BAR))
        notes = remark(room, standing), "host" * (name == room.host), "you" * (name == viewer.name)
        name += " " * (name_width - widths[name])
        row = f"{place(standing):>4} {name} {progress} {score(room, standing):>6}"
        row += f"  {points(room, standing):{points_width}}" if points_width else ""
        lines.append(f"{row}  {', '.join(filter(None, notes))}".rstrip())
    if others := len(room.standings) - len(shown):
        lines.append(f"     and {others} more. Type look to see everyone.")
    if room.watchers:
        lines.append(f"Watching: {listed(list(room.watchers), most=20 if whole else 4)}")
    return "\n".join(lines)


def next_step(viewer: PlayerRoomView, how: str = "Type start") -> str:
    room = viewer.room
    if room.phase is Phase.PLAYING:
        waits = viewer.seated and any(not s.in_round and s.name == viewer.name for s in room.standings)
        return "A round is running. You play from the next." if waits else ""
    if room.phase is Phase.COUNTDOWN:
        return ""
    if room.runs_itself:
        left = viewer.seconds_left
        return "Waiting for a player." if left is None else f"The next countdown begins in {ceil(left)} s."
    if viewer.name == room.host:
        if room.phase is Phase.WAITING:
            return f"{how} when everyone is here."
        if room.rounds and room.round < room.rounds:
            return f"{how} for round {room.round + 1} of {room.rounds}."
        return f"{how} for {'a new match' if room.rounds else 'a rematch'}."
    return f"Waiting for {room.host or 'a host'} to start."


def invitation_line(viewer: PlayerRoomView) -> str:
    label = "For a friend:  "
    return label + f"\n{' ' * len(label)}".join(ways_to_join(viewer.invitation))
