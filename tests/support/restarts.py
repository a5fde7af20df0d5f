"""Stopping, crashing and starting a `World` that has a data file."""

import sqlite3
from contextlib import closing
from itertools import count

from server.ops.restarts import restore_and_start_journal, stop_journal_and_rooms
from server.play.events.base import DisconnectReason, Goodbye

from .clock import FakeClock


class Restarts:
    """Starts one world after another. Each has a copy of the last one's file, as it was when that ended."""

    def __init__(self, make_world, folder):
        self._make_world = make_world
        self._paths = (folder / f"data-{number}" for number in count(1))

    async def start(self, path=None, clock=None):
        world = self._make_world(data=path or next(self._paths), clock=clock)
        await restore_and_start_journal(world.hub, world.store)
        return world

    async def crash(self, world, seconds=5):
        """Return a world that starts from only what `world` has committed."""
        path, clock = next(self._paths), FakeClock()
        with closing(sqlite3.connect(world.store.path)) as old, closing(sqlite3.connect(path)) as new:
            old.backup(new)
        clock.time = world.clock.wall_time() + seconds
        stop_journal_and_rooms(world.hub)
        await world.store.close()
        return await self.start(path, clock)

    async def stop(self, world, terminals, seconds=5):
        """Return a world that starts after `world` has stopped cleanly."""
        stop_journal_and_rooms(world.hub)
        for terminal in terminals:
            terminal.hang_up(Goodbye(DisconnectReason.SHUTDOWN))
        await world.store.close()
        return await self.crash(world, seconds)


async def let_time_pass(world, seconds=1):
    """Advance the clock, and let the disk finish whatever that began. Nothing else asks for a save."""
    world.clock.advance(seconds)
    await world.store.flush()
