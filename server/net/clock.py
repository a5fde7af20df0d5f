"""The real clock."""

import asyncio
import time
from collections.abc import Callable

_SMALLEST_JUMP_SECONDS = 1.0  # Two clocks cannot be read at once, so a smaller difference means nothing.


class SystemClock:
    """The real `Clock`: the system's time, and the event loop's timers."""

    def __init__(self) -> None:
        # Anchored once, so that setting the system's time never changes a game's.
        self.epoch = time.time() - time.monotonic()
        self._offset = 0.0

    def now(self) -> float:
        return self.epoch + time.monotonic()

    def wall_time(self) -> float:
        return time.time()

    def wall_time_offset(self) -> float:
        offset = time.time() - self.now()
        if abs(offset - self._offset) > _SMALLEST_JUMP_SECONDS:
            self._offset = offset
        return self._offset

    def today(self) -> str:
        return time.strftime("%Y-%m-%d", time.gmtime(time.time()))

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
