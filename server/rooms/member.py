"""One person or computer in a room."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self, TypeAlias

from ..play.hub import Hub
from ..play.persistence.data import Player
from ..play.persistence.player_state import PlayerState
from ..play.persistence.snapshots import Packed
from ..play.session import Session, Sessions
from .computer import ComputerPlayer


@dataclass(slots=True, eq=False)
class Member:
    """A person or a computer in a room. Someone who leaves and returns is the same member as before."""

    name: str
    computer: ComputerPlayer | None = None
    session: Session | None = None  # A person's, for as long as they are in the room.
    player: Player | None = None
    # This stands for a guest in stored matches. If they leave and then take a name, it is that name's id.
    guest_id: int | None = None
    seated: bool = False
    program: bool = False  # Their latest connection is in JSON mode.
    points: int = 0  # In the current match.
    dropped_at: float | None = None  # Set while they are away because their connection was lost.
    last_input_at: float = 0.0
    idle_rounds: int = 0  # How many rounds in a row they have made no move in. Only a quick room counts them.
    chat_read: int = 0  # How many of the room's chat messages they had read when they went away.
    color: int = 0  # The roster gives this with a seat, and it stays while other people come and go.
    last_identities: frozenset[str] = frozenset()  # Their identities when they left.
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def name_with_program_tag(self) -> str:
        """Return the name for news of a result, which must not let a program pass for a person."""
        return f"{self.name} (a program)" if self.program else self.name

    @property
    def connected(self) -> bool:
        """Return whether the member is present. A computer is present for as long as it has a seat."""
        return self.session.connected if self.session else self.seated

    @property
    def is_present_or_dropped(self) -> bool:
        """Return whether the member is present, or has dropped and may be about to return."""
        return self.connected or self.dropped_at is not None

    @property
    def person_id(self) -> int | None:
        """Return the id under which this person's matches are stored: their name's, or else a guest's."""
        return self.player.id if self.player else self.guest_id

    @property
    def identities(self) -> frozenset[str]:
        """Return the connections, name and ticket by which the room recognises this person."""
        return self.session.identities() if self.session else self.last_identities

    def snapshot(self) -> Packed:
        """Return the member as data for JSON. A guest's session is saved with their ticket, and not here."""
        session = self.session
        return {
            "id": self.id,
            "name": self.name,
            "player": {"id": self.player.id, "name": self.player.name} if self.player else None,
            "guest_id": self.guest_id,
            "seated": self.seated,
            "program": self.program,
            "points": self.points,
            "idle_rounds": self.idle_rounds,
            "identities": sorted(self.identities),
            "computer": self.computer.snapshot() if self.computer else None,
            "ticket": session.ticket_hash.hex() if session and session.ticket_hash else None,
            "session": session.snapshot().pack if session and session.player else None,
            "awaited": self.is_present_or_dropped,
        }

    @classmethod
    def restore(cls, data: Packed, hub: Hub, computer: ComputerPlayer | None) -> Self:
        """Return the member that `snapshot` saved, as if they had just dropped.

        A guest with no ticket has no way back, and so returns as someone who has left.
        """
        member = cls(
            str(data["name"]),
            computer,
            player=Player(**data["player"]) if data["player"] else None,
            program=bool(data.get("program")),
            guest_id=data.get("guest_id"),
            points=int(data["points"]),
            idle_rounds=int(data["idle_rounds"]),
            last_identities=frozenset(data["identities"]),
        )
        member.id = data.get("id", member.id)  # Format 2 has none.
        sessions = hub.singleton(Sessions)
        if data["ticket"]:
            member.session = sessions.by_ticket.get(bytes.fromhex(data["ticket"]))
        elif data["session"] and member.player not in sessions.by_player:
            member.session = Session.restore(hub, PlayerState.unpack(data["session"]))
        if member.session and data["awaited"]:
            member.dropped_at = hub.clock.now()
        member.seated = bool(data["seated"] and (member.session or computer))
        return member


# A room's snapshot lists each member once, and its parts refer to a member by their index in that list.
MemberIndices: TypeAlias = Mapping[Member, int]
