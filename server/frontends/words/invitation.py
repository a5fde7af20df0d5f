"""The ways into a server, put into words."""

from ...play.events.rooms import Invitation, PublicAddress


def command_to_connect(way: PublicAddress) -> str:
    return f"{'minesweeper-client --tls' if way.tls else 'nc'} {way.host} {way.port}"


def ways_to_join(invitation: Invitation) -> tuple[str, ...]:
    """A line for a browser and one for a terminal, where the server takes them."""
    by_browser = invitation.link and f"Open: {invitation.link}"
    by_terminal = f"Run: {command_to_connect(invitation.way)}   then type: join {invitation.code}"
    return tuple(way for way in (by_browser, by_terminal if invitation.way.port else None) if way)
