"""A seeded random walk of several players over every command and view, with drops, restarts and crashes.

For a long one, give the number of walks: `WALKS=500 tests/run tests/walk`. A seed fixes the walk's choices,
but not the boards, codes and keys, so a failure prints the steps that led to it.
"""

import logging
import os
from random import Random

import pytest

from server.games.solo import Solo
from server.play.persistence.archive import GameArchive
from server.play.session import Sessions
from tests.store.files import sql
from tests.support.restarts import Restarts, let_time_pass

from .inputs import Inputs
from .observer import Observer, account_of, boards_of, check_file_is_current

WALKS = int(os.environ.get("WALKS", 2))
STEPS, PLAYERS = 500, 5
VIEWS = {
    "lines": b"",
    "json": b"json\n",
    "screen": b"screen raw\n",
    "page": b'\xff\xfdM\xff\xfaM{"page": "screen"}\xff\xf0',
}


class Walk:
    def __init__(self, restarts, world, seed):
        self.restarts, self.world = restarts, world
        self.random = Random(seed)
        self.inputs, self.observer = Inputs(self.random), Observer()
        self.terminals = []
        self.keys = {}  # By the name's id.
        self.secrets_to_use = []  # Of players who have just lost their connection.

    async def step(self):
        random = self.random
        while len(self.terminals) < PLAYERS:
            await self.connect()
        terminal = random.choice(self.terminals)
        actions = {self.type_command: 44, self.play: 30, self.use_controls: 8, self.wait: 14}
        actions |= {self.drop: 2, self.crash: 1.4, self.stop: 0.6}
        [action] = random.choices(list(actions), actions.values())
        await action(terminal)
        await self.read_news()
        self.learn_words()

    async def connect(self):
        terminal = self.world.connect(address=f"192.0.2.{self.random.randrange(250)}")
        self.terminals.append(terminal)
        await self.feed(terminal, self.random.choice(list(VIEWS.values())))
        if self.secrets_to_use:
            await self.send(terminal, f"login {self.secrets_to_use.pop()}")

    async def feed(self, terminal, data):
        print(self.terminals.index(terminal), view_of(terminal), data)
        session = terminal.session
        was_guest, account = not session.player, account_of(session)
        output = await terminal.feed(data)
        is_new_name = session.player and session.player.id not in self.keys
        if was_guest and (is_new_name or session.ticket_hash):  # The guest's games go with them.
            self.observer.pass_on(account, account_of(session))
        if is_new_name:
            self.keys[session.player.id] = session.secret
            self.observer.unsaved -= self.observer.results[account_of(session)].keys()
        self.observer.read(self.world, terminal, output.decode(errors="replace"))

    async def send(self, terminal, line):
        if terminal.closed:
            return
        is_screen = view_of(terminal) == "TerminalScreenView"
        await self.feed(terminal, (f":{line}\r" if is_screen else f"{line}\n").encode())

    async def type_command(self, terminal):
        await self.send(terminal, self.inputs.command())

    async def play(self, terminal):
        if not (terminal.room or isinstance(terminal.session.activity, Solo)) or not terminal.run:
            return
        if not terminal.game.layout or terminal.run.is_over:
            await self.send(terminal, "c3")
            return
        choice = self.random.choice
        safe, mines = terminal.safe_cells(), terminal.mines() or ["a1"]
        lines = [choice(safe), choice(safe), f"f {choice(mines)}", choice(mines), " ".join(safe[:150])]
        await self.send(terminal, choice(lines))

    async def use_controls(self, terminal):
        if view_of(terminal) == "TerminalScreenView":
            await self.feed(terminal, self.inputs.key().encode())
        elif view_of(terminal) == "PageView":
            await self.send(terminal, self.inputs.page_request())

    async def wait(self, _):
        seconds = self.random.choice([1, 1, 3, 3, 4, 10, 70])
        print("wait", seconds)
        await let_time_pass(self.world, seconds)
        await let_time_pass(self.world)
        self.observer.unsaved.clear()
        await check_file_is_current(self.world)

    async def drop(self, terminal):
        print("drop", self.terminals.index(terminal))
        self.secrets_to_use += filter(None, [terminal.session.secret])
        terminal.drop()

    async def crash(self, _):
        print("crash")
        rounds = {code: room.round.id for code, room in self.world.rooms.items()}
        self.leave_world()
        self.world = await self.restarts.crash(self.world)
        self.observer.check_round_ends(self.world, rounds)
        kept = {row[0] for row in sql(self.world.store.path, "SELECT record_id FROM saved_guest_games")}
        for results in self.observer.results.values():  # A guest may lose the last moment.
            for record_id in self.observer.unsaved - kept:
                results.pop(record_id, None)

    async def stop(self, _):
        print("stop")
        boards, codes = boards_of(self.world), set(self.world.rooms)
        self.world = await self.restarts.stop(self.world, self.leave_world())
        assert set(self.world.rooms) <= codes
        for key, board in boards_of(self.world).items():
            assert board == boards[key]

    def leave_world(self):
        terminals, self.terminals = self.terminals, []
        self.secrets_to_use = [each.session.secret for each in terminals if each.session.secret]
        return terminals

    async def read_news(self):
        self.terminals = [terminal for terminal in self.terminals if not terminal.closed]
        assert self.world.hub.online == len(self.terminals)
        for terminal in self.terminals:
            self.observer.read(self.world, terminal, terminal.pushed())

    def learn_words(self):
        known, rooms = self.inputs.known, self.world.rooms.values()
        occupied = [room.code for room in rooms if not room.roster.has_nobody_connected]
        known["CODE"] = occupied or list(self.world.rooms)
        known["NAME"] = [member.name for room in rooms for member in room.roster.seats + room.roster.former]
        known["KEY"] = [*self.keys.values(), *filter(None, (each.session.secret for each in self.terminals))]
        known["ID"] = [record_id for results in self.observer.results.values() for record_id in results][-9:]
        known["ID"] += filter(None, (room.shared_view().match_id for room in rooms))

    async def finish(self):
        """Check every name's totals, and that nothing is left once everyone has gone."""
        world = self.world
        for terminal in self.leave_world():
            terminal.drop()
        for _ in range(3):
            await let_time_pass(world, 601)
        sessions = world.hub.singleton(Sessions)
        assert not (world.rooms or sessions.by_player or sessions.by_ticket or world.clock.pending())
        assert not world.hub.singleton(GameArchive)._concealed
        for table in "saved_rooms", "saved_guests", "saved_guest_games", "saved_moves":
            assert not sql(world.store.path, f"SELECT * FROM {table}")
        for key in self.keys.values():
            player = await world.bot()
            if (await player.ask(f"login {key}"))["ok"]:  # Some names have been forgotten.
                await self.observer.check_totals(world, player.session)


def view_of(terminal):
    return type(terminal.frontend.display.view).__name__


@pytest.mark.parametrize("seed", range(WALKS))
async def test_a_random_walk(make_world, tmp_path, caplog, seed):
    restarts = Restarts(make_world, tmp_path)
    walk = Walk(restarts, await restarts.start(), seed)
    for _ in range(STEPS):
        await walk.step()
    await walk.finish()
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING] == []
