"""What all the sessions of one server share."""

import secrets
from itertools import count
from random import Random
from typing import TYPE_CHECKING

from .lobby import Lobby
from .ports import Clock, Jobs, Store, StoreError
from .rations import Ration
from .records import Player

if TYPE_CHECKING:
    from .session import Session

CLASSROOM_TRIES = 128  # two each for a full room behind one address
_REMOVED = "The operator has removed this name, or restored a backup from before it."


class Hub:
    def __init__(
        self, clock: Clock, store: Store, quick_jobs: Jobs, slow_jobs: Jobs, seed: int | None
    ) -> None:
        self.clock, self.store, self.seed = clock, store, seed
        # Two queues, so that requests which take seconds never hold up those that take milliseconds.
        self.quick_jobs, self.slow_jobs = quick_jobs, slow_jobs
        self.lobby = Lobby(clock)
        self.online: dict[Player, Session] = {}
        self.session_numbers = count(1)
        self.daily: dict[str, str] = {}  # the latest day, and the code to offer the store for it
        self.wrong_keys = Ration(clock, CLASSROOM_TRIES, 5, "wrong keys")
        self.wrong_codes = Ration(clock, CLASSROOM_TRIES, 5, "wrong room codes")
        self.new_names = Ration(clock, CLASSROOM_TRIES, 30, "new names")

    def board_random(self, session_number: int, board_number: int) -> Random:
        """Each board gets its own generator, so none says anything about the next."""
        if self.seed is None:
            return unpredictable_random()
        return Random(f"{self.seed}/{session_number}/{board_number}")

    async def tidy(self) -> None:
        """Call every few seconds."""
        for ration in (self.wrong_keys, self.wrong_codes, self.new_names):
            ration.forget_rested()
        players = [*self.online, *self.lobby.kept_seats]
        try:
            removed = await self.store.removed(players) if players else set()
        except StoreError:
            return
        for player in removed:
            if session := self.online.get(player):
                session.link.hang_up(_REMOVED)
            if seat := self.lobby.kept_seats.get(player):
                self.lobby.leave(seat)


def unpredictable_random() -> Random:
    return Random(secrets.randbits(256))
