"""One player's connection: feeds their console, in order and in turn, and writes what it answers."""

import asyncio
from time import perf_counter

from ..play.replies import Pending, Reply
from ..play.session import Session
from ..protocols.events import Negotiation, Resize
from ..views.commands import ENDED
from ..views.console import Console
from .wire import INBOX, Venue, Wire

TURN_SECONDS = 0.0005  # of work for one client, before the rest of its input goes to the back of the queue
TURN_BYTES = 16 * 1024
_UNTYPED = frozenset({Negotiation, Resize})  # a terminal sends these by itself, so they do not end idleness


class Connection(Wire):
    __slots__ = (
        "_address",
        "_busy",
        "_console",
        "_dialled",
        "_heard_at",
        "_opened_at",
        "_resting",
        "_task",
        "_woken",
    )

    def __init__(self, venue: Venue, address: str, dialled: tuple[str, int] | None) -> None:
        super().__init__(venue)
        self._address, self._dialled = address, dialled
        self._console = Console(Session(venue.hub, self, address))
        self._opened_at = venue.hub.clock.now()
        self._heard_at: float | None = self._opened_at  # None is "just now": the next sweep fills in the time
        self._task: asyncio.Task[Reply] | None = None  # a command that later lines must wait for
        self._busy = False  # waiting for that task, for a turn, or for the client to read
        self._woken = False  # there may be something to push
        self._resting = False  # a push is queued, or was sent a moment ago

    def greet(self, start: str, early_input: bytes) -> None:
        try:
            self._transport.write(self._console.greet(start))
        except Exception as error:
            self._fail(error)
            return
        self._console.decoder.unread = early_input
        self._serve()

    # What asyncio calls

    def buffer_updated(self, nbytes: int) -> None:
        if self._closing_at:
            self._discard_input()
            return
        self._console.decoder.unread += INBOX[:nbytes]
        if self._busy:
            self._transport.pause_reading()
        else:
            self._serve()

    def eof_received(self) -> bool:
        stay_open = super().eof_received()
        if stay_open and not self._busy:
            self._serve()
        return stay_open

    def pause_writing(self) -> None:
        super().pause_writing()
        self._busy = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self._carry_on()

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._closing_at:
            self._end_session()
        super().connection_lost(exc)
        self._venue.door.leave(self._address)
        if self._heard_at != self._opened_at:  # a health check sends no line
            seconds = self._venue.hub.clock.now() - self._opened_at
            self._venue.log.event("left", f"{self._address} after {seconds:.0f} s")

    # What the session and the server call

    def wake(self) -> None:
        self._woken = True
        if not self._resting:
            self._resting = True
            self._venue.pushes.add(self._push)

    def hang_up(self, farewell: str) -> None:
        if self._closing_at:
            return
        try:
            last_words = self._console.farewell(f"{farewell} {ENDED}")
        except Exception:  # the view that failed may fail again
            last_words = f"\r\n{farewell} {ENDED}\r\n".encode()
        self._finish(last_words)

    def dialled(self) -> tuple[str, int]:
        host, port = self._dialled or self._transport.get_extra_info("sockname")[:2]
        return self._venue.public_host or host, port

    def describe(self) -> str:
        return self._address

    def check(self, now: float) -> None:
        idle_seconds = self._venue.limits.idle_seconds
        if self._heard_at is None or self._console.session.is_entertained():
            self._heard_at = now
        elif idle_seconds and now - self._heard_at >= idle_seconds:
            self.hang_up(f"Goodbye: you were idle for {idle_seconds:g} seconds.")
        super().check(now)

    # Input

    def _serve(self) -> None:
        """Answer what has arrived, for one turn, with one write."""
        console, decoder = self._console, self._console.decoder
        output, started = b"", perf_counter()
        self._busy = True
        try:
            while True:
                if not decoder.unread:
                    answer = self._after_all_input()
                elif (event := decoder.step()) is None:
                    answer = b"" if decoder.unread else console.settle()
                else:
                    if type(event) not in _UNTYPED:
                        self._heard_at = None
                    answer = console.receive(event)
                if not isinstance(answer, bytes):
                    self._start(answer)
                    break
                output += answer
                if console.finished:
                    self._finish(output)
                    return
                if not (decoder.unread or self._input_ended):
                    self._busy = False
                    break
                if perf_counter() - started > TURN_SECONDS or len(output) > TURN_BYTES:
                    self._venue.backlogs.add(self._resume)
                    break
        except Exception as error:
            self._fail(error, output)
            return
        self._transport.write(output)

    def _after_all_input(self) -> bytes | Pending:
        console = self._console
        if not self._input_ended:
            return console.settle()
        if (last_line := console.decoder.finish()) is None:
            return console.end_of_input()
        self._heard_at = None
        return console.receive(last_line)

    def _start(self, command: Pending) -> None:
        self._task = asyncio.create_task(command)
        self._task.add_done_callback(self._conclude)
        self._venue.backlogs.end_slice()

    def _must_wait(self) -> bool:
        return bool(self._task or self._stalled_at or self._closing_at or self._transport.is_closing())

    def _carry_on(self) -> None:
        """Pick up whatever had to wait."""
        if self._busy:
            self._venue.backlogs.add(self._resume)
        if self._woken:
            self.wake()

    def _resume(self) -> None:
        if self._must_wait():
            return
        self._serve()
        if not self._console.decoder.unread:
            self._transport.resume_reading()

    def _conclude(self, task: asyncio.Task[Reply]) -> None:
        self._task = None
        if self._closing_at:
            if not task.cancelled():
                task.exception()  # nobody is left to tell
            return
        try:
            output = self._console.conclude(task.result)
        except Exception as error:
            self._fail(error)
            return
        self._transport.write(output)
        self._carry_on()

    # Pushes

    def _push(self) -> None:
        """Draw the latest state, if the client can take it. A slow one skips frames and queues nothing."""
        if not self._woken or self._must_wait():
            self._resting = False
            return
        self._woken = False
        try:
            self._transport.write(self._console.push())
        except Exception as error:
            self._fail(error)
            return
        self._venue.hub.clock.call_later(self._console.view.push_seconds, self._rested)

    def _rested(self) -> None:
        self._resting = False
        if self._woken:
            self.wake()

    # The end

    def _fail(self, error: Exception, earlier_replies: bytes = b"") -> None:
        if earlier_replies and not self._closing_at:
            self._transport.write(earlier_replies)
        self._venue.log.fault(self._address, error)
        self.hang_up("Sorry, something went wrong on the server.")

    def _finish(self, output: bytes) -> None:
        self._close_after(output)
        self._end_session()

    def _end_session(self) -> None:
        if self._task:
            self._task.cancel()
        self._console.decoder.unread = b""
        try:
            self._console.close()
        except Exception as error:  # the caller still has a seat to free, or others to say goodbye to
            self._venue.log.fault(self._address, error)
