"""Limits on how often one address may do something."""

from .ports import Clock
from .replies import RefusedError


class Ration:
    """Each address may spend `burst` tries at once, and gets one back every `refill_seconds`."""

    def __init__(self, clock: Clock, burst: int, refill_seconds: float, what: str) -> None:
        self._clock, self._burst, self._refill_seconds, self._what = clock, burst, refill_seconds, what
        self._full_at: dict[str, float] = {}  # when each address will have all its tries back

    def spend(self, address: str) -> None:
        """Pay before the attempt, so that many at once cannot slip past the limit."""
        now = self._clock.now()
        full_at = max(self._full_at.get(address, now), now) + self._refill_seconds
        if full_at - now > (self._burst + 0.001) * self._refill_seconds:  # the margin absorbs rounding
            raise RefusedError(f"Too many {self._what} from your address. Try again in a minute.")
        self._full_at[address] = full_at

    def refund(self, address: str) -> None:
        if address in self._full_at:
            self._full_at[address] -= self._refill_seconds

    def forget_rested(self) -> None:
        now = self._clock.now()
        self._full_at = {address: at for address, at in self._full_at.items() if at > now}
