"""The ways into a server, put into words."""

from ...play.events.rooms import Invitation, PublicAddress
from ...play.message import (
    CopyableText,
    ExplanationSteps,
    Message,
    Paragraph,
)
from ..plain_text import message_as_text


def command_to_connect(address: PublicAddress) -> str:
    """Return the shell command that connects a terminal to the server."""
    return f"{'minesweeper-client --tls' if address.tls else 'nc'} {address.host} {address.port}"


def invitation_steps(invitation: Invitation) -> ExplanationSteps:
    """Return how a friend joins a room: from a browser and from a terminal, where the server takes them."""
    ways = []
    if invitation.link:
        ways.append(Paragraph("Open: ", CopyableText(invitation.link)))
    if invitation.address.port:
        connect = CopyableText(command_to_connect(invitation.address))
        ways.append(Paragraph("Run: ", connect, "   then type: ", CopyableText(f"join {invitation.code}")))
    return ExplanationSteps(tuple(ways))


def ways_to_join(invitation: Invitation) -> tuple[str, ...]:
    """Return a line of plain text for each way in which a friend can join a room."""
    return tuple(message_as_text(Message(way)) for way in invitation_steps(invitation).steps)
