"""The game, in the shape that the network layer asks for."""

from .frontends.frontend import Frontend, Peer
from .frontends.session_frontend import LOBBY, SessionFrontend
from .frontends.words import event_as_text
from .frontends.words.base import ENDED
from .net.addresses import WEB
from .net.limits import RejectReason
from .play.events.base import Goodbye
from .play.hub import Hub
from .play.language.text import ban_sentence
from .play.players.bans import Bans


class GameApplication:
    """Implements `net.context.Application` with Minesweeper's front ends, bans and wording."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def create_frontend(self, peer: Peer, address: str, start: str) -> Frontend:
        return SessionFrontend(self._hub, peer, address, LOBBY if start == WEB else start)

    def is_banned(self, address: str) -> bool:
        return self._hub.singleton(Bans).find_for_address(address) is not None

    def format_rejection(self, reason: RejectReason, address: str) -> bytes:
        if reason is not RejectReason.BANNED:
            return f"{reason.value} Try later. {ENDED}\n".encode()
        ban = self._hub.singleton(Bans).find_for_address(address)
        sentence = ban_sentence("Your address is banned", ban.until) if ban else reason.value
        return f"{sentence} {ENDED}\n".encode()

    def format_goodbye(self, goodbye: Goodbye) -> bytes:
        return f"\r\n{event_as_text(goodbye)}\r\n".encode()

    async def run_housekeeping(self) -> None:
        await self._hub.run_housekeeping()
