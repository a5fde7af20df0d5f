"""The whole game with no sockets: real front ends and a real store, on a fake clock."""

import json

from server.frontends.session_frontend import SessionFrontend
from server.play.events.rooms import PublicAddress
from server.play.hub import Hub
from server.play.language.notation import cell_names
from server.rooms.directory import RoomDirectory
from server.rooms.seat import Seat
from server.store.store import SqliteStore

from .clock import FakeClock


class InlineJobs:
    async def run(self, job, owner):
        return job()


class World:
    def __init__(self, data=":memory:", seed=None, clock=None):
        self.clock = clock or FakeClock()
        self.store = SqliteStore(str(data))
        self.hub = Hub(self.clock, self.store, InlineJobs(), InlineJobs(), seed)

    @property
    def rooms(self):
        return self.hub.singleton(RoomDirectory).by_code

    def connect(self, start="lobby", address="192.0.2.1"):
        return Terminal(self.hub, start, address)

    async def bot(self, name=None, **where):
        """A connection in JSON mode."""
        terminal = self.connect(**where)
        await terminal.send("json")
        if name:
            terminal.key = (await terminal.ask(f"name {name}"))["key"]
        return terminal

    async def person(self, name):
        """A named player in line mode."""
        terminal = self.connect()
        terminal.key = (await terminal.send(f"name {name}")).splitlines()[1].strip()
        return terminal


class Terminal:
    """Stands in for a connection."""

    def __init__(self, hub, start, address):
        self.frontend = SessionFrontend(hub, self, address, start)
        self.woken = self.closed = False
        self.last_words = self.key = None
        self.greeting = self.frontend.greet().decode()

    @property
    def session(self):
        return self.frontend.session

    def wake(self):
        self.woken = True

    def hang_up(self, goodbye):
        self.last_words = self.frontend.farewell(goodbye).decode(errors="replace")
        self.drop()

    def public_address(self):
        return PublicAddress("mines.example", 4000)

    def drop(self):
        self.closed = True
        self.frontend.close()

    async def feed(self, data):
        output = b""
        self.frontend.receive_data(data)
        while self.frontend.has_input and not self.frontend.finished:
            answer = self.frontend.process_next_input()
            while not isinstance(answer, bytes):
                answer = self.frontend.finish_pending_reply(await _outcome_of(answer))
            output += answer
        if self.frontend.finished:
            self.drop()
        return output

    async def send(self, line):
        return (await self.feed(line.encode() + b"\n")).decode(errors="replace")

    async def ask(self, line):
        return json.loads(await self.send(line))

    def pushed(self):
        woken, self.woken = self.woken, False
        return self.frontend.push().decode(errors="replace") if woken else ""

    def events(self):
        return [json.loads(line) for line in self.pushed().splitlines()]

    # Looking behind the board, as only a test can

    @property
    def room(self):
        activity = self.session.activity
        return activity.room if isinstance(activity, Seat) else None

    @property
    def run(self):
        if not self.room:
            return self.session.activity.run
        return self.room.round.run_of(self.session.activity.member)

    @property
    def game(self):
        return self.run.game

    def mines(self):
        return cell_names(self.game.level.grid, self.game.field.mines & ~self.game.exploded)

    def safe_cells(self):
        return cell_names(self.game.level.grid, self.game.field.safe & ~self.game.opened)

    async def clear(self):
        """Win the current game, and return the last reply."""
        reply = None
        while cells := self.safe_cells():
            reply = await self.send(cells[0])
        return reply


async def _outcome_of(coroutine):
    """A function that returns or raises as the coroutine did, like a task's `result`."""
    try:
        reply = await coroutine
    except Exception as error:
        return lambda error=error: _raise(error)
    return lambda: reply


def _raise(error):
    raise error
