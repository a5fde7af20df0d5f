"""Agreeing on full screen with a telnet client."""

from collections.abc import Callable

from ..play.alarm import Alarm
from ..play.interfaces import Clock
from ..protocols.events import TelnetNegotiation
from ..protocols.telnet import DO, ECHO, NAWS, PRIVATE, SGA, WILL, OptionNegotiator, OptionState

OFFER_SECONDS = 2

_KEY_AT_A_TIME = ((WILL, ECHO), (WILL, SGA))


class ScreenNegotiator:
    """Offers full screen to a telnet client, and tracks the connection's telnet options.

    A method that returns bytes returns what to send to the client.
    """

    __slots__ = ("_options", "offer_alarm")

    def __init__(self) -> None:
        self._options = OptionNegotiator()
        self.offer_alarm: Alarm | None = None  # The alarm exists only while an offer is open.

    @property
    def is_private_channel_agreed(self) -> bool:
        """Whether the client has asked for the telnet option that carries the private channel."""
        return self._options.status(WILL, PRIVATE) is OptionState.ON

    def offer_full_screen(self, clock: Clock, on_silence: Callable[[], None]) -> bytes:
        """Ask the client for a key at a time and for its window's size, and begin to wait."""
        self.start_answer_timeout(clock, on_silence)
        return b"".join(self._options.ask(*option) for option in (*_KEY_AT_A_TIME, (DO, NAWS)))

    def start_answer_timeout(self, clock: Clock, on_silence: Callable[[], None]) -> None:
        """Give the client OFFER_SECONDS to answer the offer, and then call `on_silence`."""
        self.offer_alarm = self.offer_alarm or Alarm(clock)
        self.offer_alarm.set(OFFER_SECONDS, on_silence)

    def answer_telnet_option(self, heard: TelnetNegotiation) -> bytes:
        """Answer one of the client's telnet requests or replies."""
        return self._options.answer(heard)

    def poll_offer_answer(self) -> bool | None:
        """Return whether the client accepted the offer, or None if not yet known. Acceptance closes it."""
        answers = {self._options.status(*option) for option in _KEY_AT_A_TIME}
        if self.offer_alarm and answers == {OptionState.ON}:
            self.close_offer()
            return True
        return False if self.offer_alarm and OptionState.OFF in answers else None

    def return_to_line_mode(self) -> bytes:
        """Close any offer, and ask the client to go back to a line at a time."""
        self.close_offer()
        return b"".join(self._options.withdraw(*option) for option in _KEY_AT_A_TIME)

    def close_offer(self) -> None:
        """Close any offer, without telling the client."""
        if self.offer_alarm:
            self.offer_alarm.cancel()
            self.offer_alarm = None
