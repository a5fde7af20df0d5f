"""The private channel: what the bundled client and the page must know to bring a player back.

Neither reads sentences. Each asks for a telnet option, sends its wishes once, and is then told facts. Both
are JSON objects, and docs/client.md lists their fields.
"""

import json
from dataclasses import replace
from typing import Any

from ..play.events.base import Goodbye, Parting
from ..play.events.players import LoggedIn, LoggedOut
from ..play.replies import Reply
from ..play.session import Link
from ..protocols.telnet import PRIVATE, subnegotiation


class PrivateChannel:
    """Keeps a client up to date with who its player is. Whatever returns bytes returns what to send."""

    __slots__ = ("_link", "_named", "_told", "wishes")

    def __init__(self, link: Link, message: bytes) -> None:
        self.wishes = _read_object(message)
        self._link = link
        self._told: str | None = None  # the key or ticket that the client has
        self._named = False

    def take_login(self) -> str | None:
        secret = self.wishes.pop("login", None)
        return f"login {secret}" if isinstance(secret, str) and secret.isprintable() else None

    def update(self, reply: Reply) -> bytes:
        """Call before each reply is drawn. A guest is given a ticket unasked."""
        link, session = self._link, self._link.session
        if self.wishes.get("color") is False and link.preferences.color is None:
            link.preferences = replace(link.preferences, color=False)
        if reply.closes:
            return self.farewell(Goodbye(Parting.QUIT))
        secret = session.secret if session.player else session.ticket()
        if secret == self._told:
            return b""
        kinds = set(map(type, reply.events))
        facts: dict[str, object] = {"key" if session.player else "ticket": secret}
        if LoggedOut in kinds or (self._named and not session.player and LoggedIn not in kinds):
            facts["logout"] = True  # which is also how a name that is erased ends
        self._told, self._named = secret, session.player is not None
        return _message(facts)

    def farewell(self, goodbye: Goodbye) -> bytes:
        """Send this before leaving full screen, so that the client knows to ask for it again."""
        return _message({"bye": "restart" if goodbye.why is Parting.SHUTDOWN else goodbye.why})


def _read_object(message: bytes) -> dict[str, Any]:
    try:
        wishes = json.loads(message)
    except ValueError:
        return {}
    return wishes if isinstance(wishes, dict) else {}


def _message(facts: dict[str, object]) -> bytes:
    return subnegotiation(PRIVATE, json.dumps(facts).encode())
