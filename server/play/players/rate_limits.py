"""Limits on how often one address, or one player, may do something."""

from collections.abc import Collection
from itertools import count

from ..hub import Hub
from ..refusals import ErrorCode, RefusedError

CLASSROOM_TRIES = 128  # two each for a full room behind one address
MESSAGES_IN_A_BURST, BURST_SECONDS = 5, 5


class RateLimit:
    """Each address may spend CLASSROOM_TRIES at once, and gets one back every `refill_seconds`."""

    def __init__(self, hub: Hub, refill_seconds: float, what: str) -> None:
        self._clock, self._refill_seconds, self._what = hub.clock, refill_seconds, what
        self._full_at: dict[str, float] = {}  # when each address will have all its tries back
        hub.chores.append(self._forget_rested)

    def consume(self, address: str) -> None:
        if not self.try_consume(address):
            raise self.refusal()

    spend = consume  # old name

    def try_consume(self, address: str) -> bool:
        """Pay before the attempt, so that many at once cannot slip past the limit."""
        now = self._clock.now()
        full_at = max(self._full_at.get(address, now), now) + self._refill_seconds
        if full_at - now > (CLASSROOM_TRIES + 0.001) * self._refill_seconds:  # the margin absorbs rounding
            return False
        self._full_at[address] = full_at
        return True

    try_to_spend = try_consume  # old name

    def refusal(self) -> RefusedError:
        return RefusedError(
            ErrorCode.TOO_FAST, f"Too many {self._what} from your address. Try again in a minute."
        )

    def refund(self, address: str) -> None:
        if address in self._full_at:
            self._full_at[address] -= self._refill_seconds

    async def _forget_rested(self) -> None:
        now = self._clock.now()
        self._full_at = {address: at for address, at in self._full_at.items() if at > now}


class ChatLimit:
    """It counts for each of a player's identities, so reconnecting does not reset it."""

    def __init__(self, hub: Hub) -> None:
        self._clock = hub.clock
        self._said_at: dict[str, set[tuple[float, int]]] = {}
        self._messages = count()
        hub.chores.append(self._forget_quiet)

    def consume(self, identities: Collection[str]) -> None:
        recent = set[tuple[float, int]]().union(*map(self._recent, identities))
        if len(recent) >= MESSAGES_IN_A_BURST:
            text = f"Slow down: at most {MESSAGES_IN_A_BURST} messages in {BURST_SECONDS} seconds."
            raise RefusedError(ErrorCode.TOO_FAST, text)
        recent.add((self._clock.now(), next(self._messages)))
        self._said_at |= dict.fromkeys(identities, recent)

    spend = consume  # old name

    def _recent(self, identity: str) -> set[tuple[float, int]]:
        since = self._clock.now() - BURST_SECONDS
        return {message for message in self._said_at.get(identity, ()) if message[0] > since}

    async def _forget_quiet(self) -> None:
        self._said_at = {identity: said for identity, said in self._said_at.items() if self._recent(identity)}


class RateLimits:
    def __init__(self, hub: Hub) -> None:
        self.wrong_keys = RateLimit(hub, 5, "wrong keys")
        self.wrong_codes = RateLimit(hub, 5, "wrong room codes")
        self.new_names = RateLimit(hub, 30, "new names")
        self.chat = ChatLimit(hub)
