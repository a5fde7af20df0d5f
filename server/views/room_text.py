"""A room's standings and state, in words that lines and full screen share."""

from ..play.actions.rooms import invitation
from ..play.room import Member, Phase, Room, Standing
from ..play.session import Session
from ..play.text import listed, ordinal
from ..protocols.canvas import glyphs

_LEADERS = 3
_ROSTER_BAR = 20


def bar(standing: Standing, width: int) -> tuple[str, str]:
    """The filled part and the empty part."""
    filled = int(standing.share * width)
    return "━" * filled, "─" * (width - filled)


def score(standing: Standing) -> str:
    """The one figure that says how a player is doing."""
    room = standing.member.room
    if room.shares_a_board:
        return str(standing.opened)
    if standing.seconds is not None:
        return f"{standing.seconds:.1f}s"
    if not standing.in_round:
        return "ready" if room.phase in (Phase.WAITING, Phase.COUNTDOWN) else "next"
    return f"{int(standing.share * 100)}%"


def remark(standing: Standing) -> str:
    room = standing.member.room
    if not standing.member.attendee:
        return "away"
    if room.shares_a_board or not standing.in_round or standing.seconds is not None:
        return ""
    if not standing.lives:
        return "out"
    return f"♥{standing.lives}" if room.lives > 1 else ""


def place(standing: Standing) -> str:
    return ordinal(standing.place) if standing.place else ""


def leaders(room: Room, viewer: Member | None, most: int) -> list[Standing]:
    """The best few, always with the viewer among them."""
    standings = room.standings()
    own = [standing for standing in standings[most:] if standing.member is viewer]
    return standings[: most - len(own)] + own


def standings_line(viewer: Member) -> str:
    entries = []
    for standing in leaders(viewer.room, viewer, _LEADERS):
        parts = (
            place(standing),
            standing.member.name,
            "".join(bar(standing, 8)),
            score(standing),
            remark(standing),
        )
        entries.append(" ".join(filter(None, parts)))
    return "   ".join(entries)


def roster(viewer: Member) -> str:
    room, lines = viewer.room, []
    widths = {seat: len(glyphs(seat.name)) for seat in room.seats}
    name_width = max(widths.values(), default=0)
    for standing in room.standings():
        member = standing.member
        notes = [remark(standing), "host" if member is room.host else "", "you" if member is viewer else ""]
        name = member.name + " " * (name_width - widths[member])
        row = f"{place(standing):>4} {name} {''.join(bar(standing, _ROSTER_BAR))} {score(standing):>6}"
        lines.append(f"{row}  {', '.join(filter(None, notes))}".rstrip())
    if room.watchers:
        lines.append(f"Watching: {listed([watcher.name for watcher in room.watchers], most=20)}")
    return "\n".join(lines)


def next_step(viewer: Member, how: str = "Type start") -> str:
    room = viewer.room
    if room.phase in (Phase.PLAYING, Phase.COUNTDOWN):
        return ""
    if viewer is room.host:
        return f"{how} when everyone is here." if room.phase is Phase.WAITING else f"{how} for a rematch."
    return f"Waiting for {room.host.name if room.host else 'a host'} to start."


def invitation_line(session: Session, room: Room) -> str:
    return f"For a friend:  {invitation(session, room)}"
