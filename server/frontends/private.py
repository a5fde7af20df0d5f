"""The private channel: what the bundled client and the page must know to bring a player back.

Neither reads sentences. Each sends telnet's DO 77, an unassigned option, and both sides then send JSON
objects as subnegotiations of it. If a server refuses the option, the bundled client only edits lines.

A client sends its options once:

- `login` is a key or ticket to log in with, and a false `color` starts it without colour.
- `page` is "screen" or "lines" for the page, which is turned away unless its `version` is the server's.
- `stream` is a random name for the client's inputs, and `dial` grows with each of its connections.

Before each input, it sends the input's number as `input`, and the `game` that it belongs to (see
play/inputs.py). After a redial, it sends the cursor's place as `cell`, also with its `game`.

The server sends:

- `key` or `ticket`, which will bring the player back, or `logout` to forget both. Only a key is stored.
- `receipt`, with whichever have changed of `ack` (the last input handled), `refused` and `game`. In full
  screen it also has the `cursor`, its `cell` and `bounds`, each key's `steps`, the keys that open `prompts`,
  the command `line`, and the output to `clear` and redraw the bottom `row`.
- An object with no field, while a slow command is still running.
- `bye`, which says why the connection is closing. Only "restart" is worth a redial.
"""

import json
from dataclasses import replace
from typing import Any

from ..play.events.base import DisconnectReason, Goodbye
from ..play.events.players import LoggedIn, LoggedOut
from ..play.players.preferences import Preferences
from ..play.replies import Reply
from ..protocols.telnet import PRIVATE, encode_subnegotiation

HEARTBEAT = encode_subnegotiation(PRIVATE, b"{}")  # This tells a client that a slow command is no dead link.

# Each input has a header, so this is a measured hot path. `json.loads` would add two calls and two searches.
_decode_json = json.JSONDecoder().raw_decode


class PrivateChannel:
    """Sends the bundled client or the page its player's key or ticket, out of band, so that it can redial.

    A method that returns bytes returns what to send to the client.
    """

    __slots__ = ("_named", "_told", "_told_hints", "client_options")

    def __init__(self, message: bytes) -> None:
        self.client_options = parse_client_message(message)
        self._told: str | None = None  # The key or ticket that the client has.
        self._named = False
        self._told_hints: dict[str, object] = {}

    def take_login_command(self) -> str | None:
        """Return the `login` command for the secret that the client sent, if any, and forget the secret."""
        secret = self.client_options.pop("login", None)
        return f"login {secret}" if isinstance(secret, str) and secret.isprintable() else None

    def with_client_defaults(self, preferences: Preferences) -> Preferences:
        """Return the preferences, with the client's options filling in what the player has not chosen."""
        is_plain = self.client_options.get("color") is False and preferences.color is None
        return replace(preferences, color=False) if is_plain else preferences

    def encode_secret_update(self, reply: Reply, secret: str | None, *, named: bool) -> bytes:
        """Tell the client of a change to its player's key or ticket. `secret` is as it is after the reply."""
        if reply.closes:
            return self.farewell(Goodbye(DisconnectReason.QUIT))
        if secret == self._told:
            return b""
        kinds = set(map(type, reply.events))
        updates: dict[str, object] = {"key" if named else "ticket": secret}
        if LoggedOut in kinds or (self._named and not named and LoggedIn not in kinds):
            updates["logout"] = True  # Erasing a name is reported in the same way.
        self._told = secret
        self._named = named
        return encode_private_message(updates)

    def take_changed_echo_hints(self, hints: dict[str, object]) -> dict[str, object]:
        """Return those of full screen's hints for echoing keys that the client has not been told."""
        changed = {name: value for name, value in hints.items() if self._told_hints.get(name, ...) != value}
        self._told_hints |= changed
        return changed

    def farewell(self, goodbye: Goodbye) -> bytes:
        """Tell the client why the connection is ending.

        Send this before leaving full screen, so that the client knows to ask for that again.
        """
        return encode_private_message(
            {"bye": "restart" if goodbye.why is DisconnectReason.SHUTDOWN else goodbye.why}
        )


def parse_client_message(message: bytes) -> dict[str, Any]:
    """Return the fields of a message from the client, which are none if it is malformed."""
    try:
        fields, _ = _decode_json(message.decode())
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}


def encode_private_message(updates: dict[str, object]) -> bytes:
    """Return the bytes that send one message to the client."""
    return encode_subnegotiation(PRIVATE, json.dumps(updates).encode())
