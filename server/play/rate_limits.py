"""Limits on how often one address may do something."""

from .hub import Hub
from .refusals import Cause, RefusedError

CLASSROOM_TRIES = 128  # two each for a full room behind one address


class RateLimit:
    """Each address may spend CLASSROOM_TRIES at once, and gets one back every `refill_seconds`."""

    def __init__(self, hub: Hub, refill_seconds: float, what: str) -> None:
        self._clock, self._refill_seconds, self._what = hub.clock, refill_seconds, what
        self._full_at: dict[str, float] = {}  # when each address will have all its tries back
        hub.chores.append(self._forget_rested)

    def spend(self, address: str) -> None:
        """Pay before the attempt, so that many at once cannot slip past the limit."""
        now = self._clock.now()
        full_at = max(self._full_at.get(address, now), now) + self._refill_seconds
        if full_at - now > (CLASSROOM_TRIES + 0.001) * self._refill_seconds:  # the margin absorbs rounding
            text = f"Too many {self._what} from your address. Try again in a minute."
            raise RefusedError(Cause.TOO_FAST, text)
        self._full_at[address] = full_at

    def refund(self, address: str) -> None:
        if address in self._full_at:
            self._full_at[address] -= self._refill_seconds

    async def _forget_rested(self) -> None:
        now = self._clock.now()
        self._full_at = {address: at for address, at in self._full_at.items() if at > now}


class RateLimits:
    def __init__(self, hub: Hub) -> None:
        self.wrong_keys = RateLimit(hub, 5, "wrong keys")
        self.wrong_codes = RateLimit(hub, 5, "wrong room codes")
        self.new_names = RateLimit(hub, 30, "new names")
