"""One player's connection: feeds their front end, in order and in turn, and writes what it answers."""

import asyncio
from enum import Enum, auto
from time import perf_counter

from ..frontends.frontend import Frontend
from ..play.events.base import DisconnectReason, Goodbye
from ..play.events.rooms import PublicAddress
from ..play.replies import PendingReply, Reply
from .addresses import LocalAddress
from .context import ServerContext
from .log import ConnectionLog
from .socket_protocol import READ_BUFFER, SocketProtocol

TURN_SECONDS = 0.0005  # of work for one client, before the rest of its input goes to the back of the queue
TURN_BYTES = 16 * 1024
IDLE_WARNING_SECONDS = 60  # before the goodbye, or half the timeout if that is less


class ConnectionState(Enum):
    READY = auto()  # input is answered as it arrives
    THROTTLED = auto()  # its last turn was a long one, so its next input must queue
    QUEUED = auto()  # input waits for a turn, or for the client to read
    WAITING = auto()  # input waits for a command that needs a worker or the disk
    CLOSING = auto()  # the session has let go, and input is discarded


_READY, _THROTTLED, _QUEUED, _WAITING, _CLOSING = ConnectionState
NEXT_STATES = {
    _READY: {_THROTTLED, _QUEUED, _WAITING, _CLOSING},
    _THROTTLED: {_QUEUED, _CLOSING},
    _QUEUED: {_READY, _THROTTLED, _WAITING, _CLOSING},
    _WAITING: {_QUEUED, _CLOSING},
    _CLOSING: set(),
}


class Connection(SocketProtocol):
    """Knows bytes, turns and back-pressure, and nothing of games.

    Replies are written as input is answered. News is never queued: `wake` asks for a push, which draws the
    latest state once the client can take it.
    """

    __slots__ = (
        "_address",
        "_connection_log",
        "_frontend",
        "_has_news",
        "_heard_at",
        "_local_address",
        "_push_pending",
        "_state",
        "_task",
        "_unsent",
        "_warned_of_idleness",
    )

    def __init__(self, context: ServerContext, address: str, local_address: LocalAddress) -> None:
        super().__init__(context)
        self._address = address
        self._local_address = local_address
        self._state = _READY
        self._heard_at = context.clock.now()
        self._connection_log = ConnectionLog(context.log, address, self._heard_at)
        self._task: asyncio.Task[Reply] | None = None
        self._unsent = b""  # replies in the postbag
        self._warned_of_idleness = False  # of idleness
        self._has_news = False  # there may be something to push
        self._push_pending = False  # a push is queued, or was sent a moment ago

    def begin(self, frontend: Frontend, early_input: bytes) -> None:
        self._frontend = frontend
        try:
            self._transport.write(frontend.greet())
        except Exception as error:
            self._fail(error)
            return
        if early_input:
            frontend.receive_data(early_input)
            self._on_input()

    # What asyncio calls

    def buffer_updated(self, nbytes: int) -> None:
        if self._state is _CLOSING:
            self._discard_input()
            return
        self._frontend.receive_data(READ_BUFFER[:nbytes])
        if self._state is _READY:
            self._serve()
        else:
            self._transport.pause_reading()
            self._on_input()

    def eof_received(self) -> bool:
        if stay_open := super().eof_received():
            self._frontend.receive_eof()
            self._on_input()
        return stay_open

    def pause_writing(self) -> None:
        super().pause_writing()
        if self._state in (_READY, _THROTTLED):
            self._enter(_QUEUED)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._resume_deferred_work()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._state is not _CLOSING:
            self._release_frontend()
        super().connection_lost(exc)
        self._context.counter.remove(self._address)
        self._connection_log.log_departure(self._context.clock.now())

    # What the front end and the server call

    @property
    def frontend(self) -> Frontend | None:
        """None once the goodbye has been said."""
        return None if self._state is _CLOSING else self._frontend

    def wake(self) -> None:
        self._has_news = True
        if not self._push_pending:
            self._push_pending = True
            self._context.push_scheduler.add(self._push, *self._frontend.audience())

    def hang_up(self, goodbye: Goodbye) -> None:
        if self._state is _CLOSING:
            return
        try:
            final_output = self._frontend.farewell(goodbye)
        except Exception:  # the view that failed may fail again
            final_output = self._context.application.format_goodbye(goodbye)
        self._finish(final_output)

    def public_address(self) -> PublicAddress:
        return self._context.addresses.for_invitation(self._local_address)

    def log_label(self) -> str:
        return self._address

    def check_timeouts(self, now: float) -> None:
        frontend, idle_seconds = self._frontend, self._context.limits.idle_seconds
        if frontend.heard or frontend.suppresses_idle_timeout():
            self._update_log()
            frontend.heard, self._warned_of_idleness, self._heard_at = False, False, now
        elif idle_seconds and now - self._heard_at >= idle_seconds:
            self.hang_up(Goodbye(DisconnectReason.IDLE, idle_seconds))
        elif idle_seconds and not self._warned_of_idleness:
            notice = min(IDLE_WARNING_SECONDS, idle_seconds / 2)
            if now - self._heard_at >= idle_seconds - notice:
                self._warned_of_idleness = True
                frontend.warn_of_idleness(notice)
        super().check_timeouts(now)

    def _update_log(self) -> None:
        self._connection_log.update(self._frontend.heard, self._frontend.player_name)

    # Input

    def _enter(self, state: ConnectionState) -> None:
        if state is not self._state:
            assert state in NEXT_STATES[self._state], f"from {self._state} to {state}"
            self._state = state

    def _on_input(self) -> None:
        if self._state is _READY:
            self._serve()
        elif self._state is _THROTTLED:
            self._queue()

    def _serve(self) -> None:
        """Answer what has arrived, for one turn, with one write."""
        frontend, output, deadline = self._frontend, b"", perf_counter() + TURN_SECONDS
        try:
            while frontend.has_input:
                answer = frontend.step()
                if not isinstance(answer, bytes):
                    self._start_command(answer)
                    break
                output += answer
                if frontend.finished:
                    self._finish(output)
                    return
                if perf_counter() > deadline or len(output) > TURN_BYTES:
                    self._yield_turn()
                    break
            else:
                if self._state is not _READY:
                    self._enter(_READY)
        except Exception as error:
            self._fail(error, output)
            return
        self._unsent += output
        self._context.write_batcher.add(self._send)

    def _send(self, more: bytes = b"") -> None:
        data, self._unsent = self._unsent + more, b""
        if data:
            self._transport.write(data)

    def _yield_turn(self) -> None:
        if self._frontend.has_input:
            self._queue()
        else:
            self._enter(_THROTTLED)

    def _queue(self) -> None:
        self._enter(_QUEUED)
        self._context.input_scheduler.add(self._take_turn)

    def _take_turn(self) -> None:
        if self._state is _QUEUED and self._can_write():
            self._serve()
            self._send()  # now, so that a client which does not read is noticed before its next turn
            if not self._frontend.has_input:
                self._transport.resume_reading()

    def _start_command(self, command: PendingReply) -> None:
        self._enter(_WAITING)
        self._task = asyncio.create_task(command)
        self._task.add_done_callback(self._on_command_done)
        self._context.input_scheduler.end_slice()

    def _on_command_done(self, task: asyncio.Task[Reply]) -> None:
        self._task = None
        if self._state is _CLOSING:
            if not task.cancelled():
                task.exception()  # nobody is left to tell
            return
        self._enter(_QUEUED)
        self._connection_log.update(
            False, self._frontend.player_name
        )  # at once, since the next line may change it
        try:
            output = self._frontend.conclude(task.result)
        except Exception as error:
            self._fail(error)
            return
        if self._frontend.finished:
            self._finish(output)
        else:
            self._send(output)
            self._resume_deferred_work()

    def _resume_deferred_work(self) -> None:
        """Pick up whatever had to wait."""
        if self._state is _QUEUED:
            self._queue()
        if self._has_news:
            self.wake()

    def _can_write(self) -> bool:
        return not (self._stalled_at or self._transport.is_closing())

    # Pushes

    def _push(self) -> None:
        """Draw the latest state, if the client can take it. A slow one skips frames and queues nothing."""
        if not self._has_news or self._state in (_WAITING, _CLOSING) or not self._can_write():
            self._push_pending = False
            return
        self._has_news = False
        try:
            self._send(self._frontend.push())
        except Exception as error:
            self._fail(error)
            return
        self._context.clock.call_later(self._frontend.push_seconds, self._end_push_interval)

    def _end_push_interval(self) -> None:
        self._push_pending = False
        if self._has_news:
            self.wake()

    # The end

    def _fail(self, error: Exception, earlier_replies: bytes = b"") -> None:
        if earlier_replies and self._state is not _CLOSING:
            self._send(earlier_replies)
        self._context.log.record_exception(self._address, error)
        self.hang_up(Goodbye(DisconnectReason.FAULT))

    def _finish(self, output: bytes) -> None:
        self._close_after(self._unsent + output)
        self._release_frontend()

    def _release_frontend(self) -> None:
        self._enter(_CLOSING)
        self._unsent = b""
        self._update_log()
        if self._task:
            self._task.cancel()
        try:
            self._frontend.close()
        except Exception as error:  # the caller still has a seat to free, or others to say goodbye to
            self._context.log.record_exception(self._address, error)
