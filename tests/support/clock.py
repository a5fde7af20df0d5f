"""A clock that moves only when a test says so."""

import time

NOON = 1_924_948_800.0  # 2030-12-31 12:00 UTC


class FakeTimer:
    def __init__(self, due, callback):
        self.due, self.callback = due, callback

    def cancel(self):
        self.callback = None


class FakeClock:
    def __init__(self):
        self.time = self.epoch = NOON
        self._timers = []
        self._slept = 0.0

    def now(self):
        return self.time

    def wall_time(self):
        return self.time + self._slept

    def wall_time_offset(self):
        return self._slept

    def today(self):
        return time.strftime("%Y-%m-%d", time.gmtime(self.wall_time()))

    def suspend(self, seconds):
        """Put the machine to sleep: the wall clock moves on, while `now` and the timers stand still."""
        self._slept += seconds

    def call_later(self, seconds, callback):
        self._timers.append(FakeTimer(self.time + seconds, callback))
        return self._timers[-1]

    async def sleep(self, seconds):
        self.advance(seconds)

    def pending(self):
        return [timer for timer in self._timers if timer.callback]

    def advance(self, seconds):
        end = self.time + seconds
        while due := [timer for timer in self.pending() if timer.due <= end]:
            timer = min(due, key=lambda timer: timer.due)
            self._timers.remove(timer)
            self.time = max(self.time, timer.due)
            timer.callback()
        self._timers, self.time = self.pending(), end
