"""Who is connected, and what they are doing."""

from ..net.connection import Connection
from ..net.context import ServerContext
from ..play.link import Link
from ..play.session import Session
from ..rooms.seat import seat_of


def connected_player_links(context: ServerContext) -> list[Link[Session]]:
    """Return the link of every connected player, oldest first, leaving out those that are closing."""
    frontends: list[object] = [each.frontend for each in context.sockets if isinstance(each, Connection)]
    found = [each for each in frontends if isinstance(each, Link)]
    return sorted(found, key=lambda link: link.number)


def who_table_rows(context: ServerContext) -> list[tuple[str, ...]]:
    """Return each connection's name, address, activity and room, as rows for the `who` command."""
    rows: list[tuple[str, ...]] = []
    for link in connected_player_links(context):
        session = link.session
        if session.player:
            name = session.player.name
        elif seat := seat_of(session):
            name = seat.member.name
        else:
            name = "guest"
        rows.append((name, link.address, session.activity.kind, session.activity.room_code or "-"))
    return rows
