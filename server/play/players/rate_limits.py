"""Limits on how often one address, or one player, may do something."""

from collections.abc import Collection
from itertools import count

from ..hub import Hub
from ..refusals import ErrorCode, RefusedError

CLASSROOM_TRIES = 128  # This allows two each for a full room behind one address.
MESSAGES_IN_A_BURST = 5
BURST_SECONDS = 5


class AddressRateLimit:
    """A token bucket for each IP address, which limits how often it may try one kind of thing.

    An address starts with CLASSROOM_TRIES tries, and gets one back every `refill_seconds`.
    """

    def __init__(self, hub: Hub, refill_seconds: float, what: str) -> None:
        self._clock = hub.clock
        self._refill_seconds = refill_seconds
        self._what = what
        self._full_at: dict[str, float] = {}  # When each address will have all its tries back.
        hub.housekeeping_tasks.append(self._forget_full_buckets)

    def consume_or_refuse(self, address: str) -> None:
        """Use up one of an address's tries, or refuse if it has none left."""
        if not self.try_consume(address):
            raise self.refusal()

    def try_consume(self, address: str) -> bool:
        """Use up one of an address's tries, and return whether it had one.

        Call this before the attempt, so that many attempts at once cannot slip past the limit.
        """
        now = self._clock.now()
        full_at = max(self._full_at.get(address, now), now) + self._refill_seconds
        if full_at - now > (CLASSROOM_TRIES + 0.001) * self._refill_seconds:  # The margin absorbs rounding.
            return False
        self._full_at[address] = full_at
        return True

    def refusal(self) -> RefusedError:
        """Return the error for an address that has no tries left."""
        return RefusedError(
            ErrorCode.TOO_FAST, f"Too many {self._what} from your address. Try again in a minute."
        )

    def refund(self, address: str) -> None:
        """Give an address back a try that should not count against it."""
        if address in self._full_at:
            self._full_at[address] -= self._refill_seconds

    async def _forget_full_buckets(self) -> None:
        now = self._clock.now()
        self._full_at = {address: at for address, at in self._full_at.items() if at > now}


class ChatLimit:
    """A limit on how many chat messages a player may send in a few seconds.

    Messages count against each of the player's identities, so reconnecting does not reset the limit.
    """

    def __init__(self, hub: Hub) -> None:
        self._clock = hub.clock
        # A message is its time and a serial number, so one that several identities share counts once.
        self._said_at: dict[str, set[tuple[float, int]]] = {}
        self._messages = count()
        hub.housekeeping_tasks.append(self._forget_old_messages)

    def consume_or_refuse(self, identities: Collection[str]) -> None:
        """Count one chat message against a player, or refuse it if they have sent too many."""
        recent = set[tuple[float, int]]().union(*map(self._recent, identities))
        if len(recent) >= MESSAGES_IN_A_BURST:
            text = f"Slow down: at most {MESSAGES_IN_A_BURST} messages in {BURST_SECONDS} seconds."
            raise RefusedError(ErrorCode.TOO_FAST, text)
        recent.add((self._clock.now(), next(self._messages)))
        self._said_at |= dict.fromkeys(identities, recent)

    def _recent(self, identity: str) -> set[tuple[float, int]]:
        since = self._clock.now() - BURST_SECONDS
        return {message for message in self._said_at.get(identity, ()) if message[0] > since}

    async def _forget_old_messages(self) -> None:
        self._said_at = {identity: said for identity, said in self._said_at.items() if self._recent(identity)}


class RateLimits:
    """The server's rate limits: on wrong keys, wrong room codes, new names and chat."""

    def __init__(self, hub: Hub) -> None:
        self.wrong_keys = AddressRateLimit(hub, 5, "wrong keys")
        self.wrong_codes = AddressRateLimit(hub, 5, "wrong room codes")
        self.new_names = AddressRateLimit(hub, 30, "new names")
        self.chat = ChatLimit(hub)
