"""A room's standings and state, in words that lines and full screen share."""

from ..play.notation import level_name
from ..play.scene import Board, Phase, Presence, RoomView, Standing
from ..play.text import counted, listed, ordinal
from ..protocols.columns import width_of
from .words import describe

_LEADERS = 3
_ROSTER_BAR = 20


def title(room: RoomView) -> str:
    return f"{room.kind} {room.code}, {level_name(room.level)}, {counted(room.lives, 'life', 'lives')}"


def clock(seconds: float) -> str:
    return "%d:%02d" % divmod(seconds, 60)  # noqa: UP031 (twice as quick as an f-string)


def status(board: Board, with_lives: bool) -> str:
    lives = f"   Lives {board.lives}" if with_lives else ""
    return f"Mines left {board.mines_left}{lives}   Time {clock(board.seconds)}"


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
    if not standing.connected:
        return "away"
    if room.shares_a_board or not standing.in_round or standing.seconds is not None:
        return ""
    if not standing.lives:
        return "out"
    return f"♥{standing.lives}" if room.lives > 1 else ""


def place(standing: Standing) -> str:
    return ordinal(standing.place) if standing.place else ""


def leaders(room: RoomView, viewer: str | None, most: int) -> tuple[Standing, ...]:
    """The best few, always with the viewer among them."""
    own = tuple(standing for standing in room.standings[most:] if standing.name == viewer)
    return room.standings[: most - len(own)] + own


def standings_line(viewer: Presence) -> str:
    room, entries = viewer.room, []
    for standing in leaders(room, viewer.name, _LEADERS):
        progress = "".join(bar(standing, 8))
        parts = place(standing), standing.name, progress, score(room, standing), remark(room, standing)
        entries.append(" ".join(filter(None, parts)))
    return "   ".join(entries)


def roster(viewer: Presence) -> str:
    room, lines = viewer.room, []
    widths = {standing.name: width_of(standing.name) for standing in room.standings}
    name_width = max(widths.values(), default=0)
    for standing in room.standings:
        name, progress = standing.name, "".join(bar(standing, _ROSTER_BAR))
        notes = remark(room, standing), "host" * (name == room.host), "you" * (name == viewer.name)
        name += " " * (name_width - widths[name])
        row = f"{place(standing):>4} {name} {progress} {score(room, standing):>6}"
        lines.append(f"{row}  {', '.join(filter(None, notes))}".rstrip())
    if room.watchers:
        lines.append(f"Watching: {listed(list(room.watchers), most=20)}")
    return "\n".join(lines)


def next_step(viewer: Presence, how: str = "Type start") -> str:
    room = viewer.room
    if room.phase in (Phase.PLAYING, Phase.COUNTDOWN):
        return ""
    if viewer.name == room.host:
        return f"{how} when everyone is here." if room.phase is Phase.WAITING else f"{how} for a rematch."
    return f"Waiting for {room.host or 'a host'} to start."


def invitation_line(viewer: Presence) -> str:
    return f"For a friend:  {describe(viewer.invitation)}"
