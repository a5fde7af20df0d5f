"""Agreeing on full screen with a telnet client."""

from collections.abc import Callable

from ..play.interfaces import Clock, Timer
from ..protocols.events import TelnetNegotiation
from ..protocols.telnet import DO, ECHO, NAWS, PRIVATE, SGA, WILL, OptionNegotiator, OptionState

OFFER_SECONDS = 2

_KEY_AT_A_TIME = ((WILL, ECHO), (WILL, SGA))


class Negotiator:
    """A connection's telnet options, and the offer of full screen while it awaits an answer.

    Whatever returns bytes returns what to send.
    """

    __slots__ = ("_options", "deadline")

    def __init__(self) -> None:
        self._options = OptionNegotiator()
        self.deadline: Timer | None = None  # set while an offer is open

    @property
    def allows_private_channel(self) -> bool:
        return self._options.status(WILL, PRIVATE) is OptionState.ON

    def offer(self, clock: Clock, on_silence: Callable[[], None]) -> bytes:
        self.wait(clock, on_silence)
        return b"".join(self._options.ask(*option) for option in (*_KEY_AT_A_TIME, (DO, NAWS)))

    def wait(self, clock: Clock, on_silence: Callable[[], None]) -> None:
        self.deadline = clock.call_later(OFFER_SECONDS, on_silence)

    def answer(self, heard: TelnetNegotiation) -> bytes:
        return self._options.answer(heard)

    def verdict(self) -> bool | None:
        """Whether the offer was taken, once that is known. Taking it ends it."""
        answers = {self._options.status(*option) for option in _KEY_AT_A_TIME}
        if self.deadline and answers == {OptionState.ON}:
            self.stop_waiting()
            return True
        return False if self.deadline and OptionState.OFF in answers else None

    def withdraw(self) -> bytes:
        self.stop_waiting()
        return b"".join(self._options.withdraw(*option) for option in _KEY_AT_A_TIME)

    def stop_waiting(self) -> None:
        if self.deadline:
            self.deadline.cancel()
            self.deadline = None
