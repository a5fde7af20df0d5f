"""One player's connection: it feeds their front end, in order and in turn, and writes what that answers.

The front end does no I/O and never decides when it runs. The connection does, so that one event loop serves
thousands of clients fairly. Input is answered as it arrives, for one turn of half a millisecond. A client
with more to say goes to the back of a shared queue. A command that needs a worker or the disk runs as a task,
and later input waits for it.

Output is of two kinds. A reply answers input, and is never dropped. News, such as another player's move, is
never queued: `wake` only notes that there is some, and a push later draws the latest state. A slow client
therefore skips frames, and costs no memory for them.

Invariants:

- Every change of state is in `NEXT_STATES`, and CLOSING is final.
- Replies leave in the order of their input. At most one command's task exists, and while it runs nothing else
  is answered or pushed. Every write goes after `_unsent`, so nothing overtakes a batched reply.
- Memory is bounded. Input that cannot be answered at once pauses reading, and a client that does not read
  gets no turns and no pushes. TCP then slows the client down.
- The front end is closed exactly once, on entering CLOSING. An exception from it ends only this connection.

Races and cancellation:

- The connection can close at any point between two callbacks: the client vanishes, the player logs in
  elsewhere, or the server stops. Queued turns, pushes and timers are not withdrawn. Each checks the state
  when it runs, and does nothing if it is too late.
- Closing cancels the command's task, but the task may have finished already, with its done callback still to
  come. So `_on_command_done` trusts the state, not `task.cancelled()`.
- A cancelled command sees CancelledError at its `await`, after the front end has been closed. Work that it
  gave to a worker or to the disk may still complete: see `WorkerPool.run` and `SqliteStore.claim_name`.

Why callbacks, and not a coroutine over streams? Most moves take microseconds and wait for nothing. Streams
would add a task and a buffer to every connection, and a future and another pass of the loop to every move. A
callback also cannot be interrupted, so games need no locks. Only a command that waits pays for a task.
"""

import asyncio
from enum import Enum, auto
from functools import partial
from time import perf_counter

from ..frontends.frontend import Frontend
from ..play.events.base import DisconnectReason, Goodbye
from ..play.events.rooms import PublicAddress
from ..play.replies import PendingReply, Reply
from .addresses import DialledAddress
from .context import ServerContext
from .log import ConnectionLog
from .socket_protocol import READ_BUFFER, BaseSocketProtocol

TURN_SECONDS = 0.0005  # After this much work, the rest of a client's input goes to the back of the queue.
TURN_BYTES = 16 * 1024
HEARTBEAT_SECONDS = 0.5
IDLE_WARNING_SECONDS = 60  # The warning comes this long before the timeout, or halfway if that is later.


class ConnectionState(Enum):
    """What a connection does with its input at the moment: answer it, queue it or discard it."""

    READY = auto()  # Input is answered as it arrives.
    THROTTLED = auto()  # The last turn was a long one, so the next input must queue.
    QUEUED = auto()  # Input waits for a turn, or for the client to read.
    WAITING = auto()  # Input waits for a command that needs a worker or the disk.
    CLOSING = auto()  # The front end is closed, and input is discarded.


# The states are read on a measured hot path, where a global is faster than an enum's attribute.
_READY, _THROTTLED, _QUEUED, _WAITING, _CLOSING = ConnectionState
NEXT_STATES = {
    _READY: {_THROTTLED, _QUEUED, _WAITING, _CLOSING},
    _THROTTLED: {_QUEUED, _CLOSING},
    _QUEUED: {_READY, _THROTTLED, _WAITING, _CLOSING},
    _WAITING: {_QUEUED, _CLOSING},
    _CLOSING: set(),
}


class Connection(BaseSocketProtocol):
    """The asyncio protocol for one admitted client, which passes bytes to and from its front end.

    To the front end it is a `Peer`.
    """

    __slots__ = (
        "_address",
        "_connection_log",
        "_dialled_address",
        "_frontend",
        "_has_news",
        "_heard_at",
        "_push_pending",
        "_state",
        "_task",
        "_unsent",
        "_warned_of_idleness",
    )

    def __init__(self, context: ServerContext, address: str, dialled_address: DialledAddress) -> None:
        super().__init__(context)
        self._address = address
        self._dialled_address = dialled_address
        self._state = _READY
        self._heard_at = context.clock.now()
        self._connection_log = ConnectionLog(context.log, address, self._heard_at)
        self._task: asyncio.Task[Reply] | None = None
        self._unsent = b""  # These replies wait for the write batcher.
        self._warned_of_idleness = False
        self._has_news = False  # There may be something to push.
        self._push_pending = False  # A push is queued, or the interval after one is still running.

    def attach_frontend(self, frontend: Frontend, early_input: bytes) -> None:
        """Attach the front end, send its greeting, and answer any input that came during admission."""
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
        # This is a measured hot path: the shared buffer is passed uncopied, and READY skips `_on_input`.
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
        self._context.limiter.remove(self._address)
        self._connection_log.log_departure(self._context.clock.now())

    # What the front end and the server call

    @property
    def frontend(self) -> Frontend | None:
        """The connection's front end, or None once the connection is closing."""
        return None if self._state is _CLOSING else self._frontend

    def wake(self) -> None:
        """Schedule a push of the latest state, unless one is already pending."""
        self._has_news = True
        if not self._push_pending:
            self._push_pending = True
            group, only_watching = self._frontend.push_audience()
            self._context.push_scheduler.add(self._push, group, background=only_watching)

    def hang_up(self, goodbye: Goodbye) -> None:
        """Send the goodbye and close the connection, unless it is closing already."""
        if self._state is _CLOSING:
            return
        try:
            final_output = self._frontend.farewell(goodbye)
        except Exception:  # After a fault, the view that failed may fail again.
            final_output = self._context.application.format_goodbye(goodbye)
        self._finish(final_output)

    def public_address(self) -> PublicAddress:
        """Return the address at which this player's friends can reach the server."""
        return self._context.addresses.for_invitation(self._dialled_address)

    def log_label(self) -> str:
        return self._address

    def check_timeouts(self, now: float) -> None:
        """Warn an idle player or disconnect them, then apply the socket's own time limits."""
        frontend = self._frontend
        idle_seconds = self._context.limits.idle_seconds
        if frontend.heard or frontend.suppresses_idle_timeout():
            self._update_log()
            frontend.heard = False
            self._warned_of_idleness = False
            self._heard_at = now
        elif idle_seconds and now - self._heard_at >= idle_seconds:
            self.hang_up(Goodbye(DisconnectReason.IDLE, idle_seconds))
        elif idle_seconds and not self._warned_of_idleness:
            notice = min(IDLE_WARNING_SECONDS, idle_seconds / 2)
            if now - self._heard_at >= idle_seconds - notice:
                self._warned_of_idleness = True
                frontend.warn_of_idleness(notice)
        super().check_timeouts(now)

    def _update_log(self) -> None:
        self._connection_log.log_arrival_or_rename(self._frontend.player_name, heard=self._frontend.heard)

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
        """Answer waiting input for one turn, and batch the replies into one write.

        This is a measured hot path. Replies gather in a local, and the time is read once for each step.
        """
        frontend = self._frontend
        output = b""
        deadline = perf_counter() + TURN_SECONDS
        try:
            while frontend.has_input:
                answer = frontend.process_next_input()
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
                if self._state is not _READY:  # `_enter` checks this too, but a call costs more.
                    self._enter(_READY)
        except Exception as error:
            self._fail(error, output)
            return
        self._unsent += output
        self._context.write_batcher.add(self._send)

    def _send(self, more: bytes = b"") -> None:
        """Write the batched replies, and then `more`."""
        data, self._unsent = self._unsent + more, b""
        if data:
            self._transport.write(data)

    def _yield_turn(self) -> None:
        """End a turn that has used up its time or its bytes."""
        if self._frontend.has_input:
            self._queue()
        else:
            self._enter(_THROTTLED)

    def _queue(self) -> None:
        self._enter(_QUEUED)
        self._context.input_scheduler.add(self._take_turn)

    def _take_turn(self) -> None:
        """Serve a turn from the scheduler. If the client is not reading, `resume_writing` queues it again."""
        if self._state is _QUEUED and self._can_write():
            self._serve()
            self._send()  # Unbatched, so that a client which does not read is noticed before its next turn.
            if not self._frontend.has_input:
                self._transport.resume_reading()

    def _start_command(self, command: PendingReply) -> None:
        """Run a command that must wait, as a task. Input is held until it is done."""
        self._enter(_WAITING)
        self._task = asyncio.create_task(command)
        self._task.add_done_callback(self._on_command_done)
        self._context.input_scheduler.end_slice()
        if self._frontend.heartbeat:
            self._send_heartbeat(self._task, b"")

    def _send_heartbeat(self, task: asyncio.Task[Reply], heartbeat: bytes) -> None:
        """Send a sign of life, and another soon, for as long as this command keeps the client waiting."""
        if task is not self._task or self._state is _CLOSING:
            return
        if heartbeat and self._can_write():
            self._send(heartbeat)
        again = partial(self._send_heartbeat, task, self._frontend.heartbeat)
        self._context.clock.call_later(HEARTBEAT_SECONDS, again)

    def _on_command_done(self, task: asyncio.Task[Reply]) -> None:
        """Send a finished command's reply, and go on with the input that waited for it."""
        self._task = None
        if self._state is _CLOSING:
            # The task may have finished just before it was cancelled, or have failed while unwinding.
            if not task.cancelled():
                task.exception()  # Retrieving it keeps asyncio from logging it.
            return
        self._enter(_QUEUED)
        # A new name is logged at once, since the next line may change it again.
        self._connection_log.log_arrival_or_rename(self._frontend.player_name, heard=False)
        try:
            output = self._frontend.finish_pending_reply(task.result)
        except Exception as error:
            self._fail(error)
            return
        if not isinstance(output, bytes):
            self._start_command(output)
        elif self._frontend.finished:
            self._finish(output)
        else:
            self._send(output)
            self._resume_deferred_work()

    def _resume_deferred_work(self) -> None:
        """Queue the turn and the push that had to wait for a command, or for the client to read."""
        if self._state is _QUEUED:
            self._queue()
        if self._has_news:
            self.wake()

    def _can_write(self) -> bool:
        return not (self._stalled_at or self._transport.is_closing())

    # Pushes

    def _push(self) -> None:
        """Draw the latest state, if the client can take it. Otherwise the news stays noted for later."""
        if not self._has_news or self._state in (_WAITING, _CLOSING) or not self._can_write():
            self._push_pending = False
            return
        self._has_news = False
        try:
            self._send(self._frontend.push())
        except Exception as error:
            self._fail(error)
            return
        # The timer is never cancelled, so it needs no Alarm: a push after the close does nothing.
        self._context.clock.call_later(self._frontend.min_seconds_between_pushes, self._end_push_interval)

    def _end_push_interval(self) -> None:
        self._push_pending = False
        if self._has_news:
            self.wake()

    # Closing

    def _fail(self, error: Exception, earlier_replies: bytes = b"") -> None:
        """Log an exception from the front end, and close this connection with an apology."""
        if earlier_replies and self._state is not _CLOSING:
            self._send(earlier_replies)
        self._context.log.log_exception(self._address, error)
        self.hang_up(Goodbye(DisconnectReason.FAULT))

    def _finish(self, output: bytes) -> None:
        """Write the last output, and begin to close."""
        self._close_after(self._unsent + output)
        self._release_frontend()

    def _release_frontend(self) -> None:
        """Enter CLOSING, cancel any command, and close the front end."""
        self._enter(_CLOSING)
        self._unsent = b""
        self._update_log()
        if self._task:
            # This only asks. The task unwinds on a later pass of the loop, after the front end has closed.
            self._task.cancel()
        try:
            self._frontend.close()
        except Exception as error:  # The caller still has a count to lower, or others to say goodbye to.
            self._context.log.log_exception(self._address, error)
