"""Whatever people do, in whatever order, a room stays whole and leaves nothing behind."""

from random import Random

import pytest

from server.ops.restarts import restore_and_start_journal, stop_journal_and_rooms
from server.play.events.base import DisconnectReason, Goodbye
from server.play.persistence.archive import GameArchive
from server.play.session import Sessions
from tests.support.clock import FakeClock

from .helpers import lose, open_one

LINES = [
    *(
        "quick",
        "race public rounds 2 limit 20 show",
        "race 5x5/16",
        "coop",
        "leave",
        "play",
        "logout",
        "quit",
    ),
    *("join {code}", "watch {code}", "join", "watch", "start") * 3,
    *("end", "bot easy", "bot hard", "lock", "unlock", "say hello", "ticket", "name player{number}", "rooms"),
    *(
        "kick {name}",
        "mute {name}",
        "host {name}",
        "ignore {name}",
        "look {name}",
        "login {key}",
        "login {key}",
    ),
]
STEPS = 250


def check(world, terminals):
    assert world.hub.online == len(terminals)
    for room in world.rooms.values():
        members = room.roster.seats + room.roster.watchers
        names = [standing.name for standing in room.shared_view().standings]
        assert len(set(names)) == len(names) and not room.closed
        assert all(each.computer or each.session.activity.member is each for each in members)
        assert room.hosting.acting is None or (
            room.hosting.acting in members and room.hosting.acting.connected
        )
    for terminal in terminals:
        terminal.pushed()
        assert not terminal.room or world.rooms[terminal.room.code] is terminal.room


async def act(world, terminal, random, keys):
    seat, room = terminal.session.activity, terminal.room
    if room and room.round.is_playing(seat.member) and random.random() < 0.4:
        await random.choice([open_one, lose, type(terminal).clear])(terminal)
    elif random.random() < 0.06:
        terminal.drop()
    else:
        names = [each.name for each in room.roster.seats + room.roster.former] if room else []
        choices = {"code": list(world.rooms), "name": names, "key": keys, "number": range(99)}
        line = random.choice(LINES).format(
            **{key: random.choice(some or "x") for key, some in choices.items()}
        )
        await terminal.send(line)
        keys += filter(None, [terminal.session.secret])


@pytest.mark.parametrize("seed", range(4))
async def test_random_play(make_world, tmp_path, caplog, seed):
    world, random, terminals, keys = make_world(data=tmp_path / "data"), Random(seed), [], []
    await restore_and_start_journal(world.hub, world.store)
    for step in range(STEPS):
        while len(terminals) < 5:
            terminals.append(await world.bot() if random.random() < 0.5 else world.connect())
        await act(world, random.choice(terminals), random, keys)
        world.clock.advance(random.choice([0, 0, 0, 1, 3, 10, 70]))
        terminals = [terminal for terminal in terminals if not terminal.closed]
        check(world, terminals)
        if step % 100 == 99:
            stop_journal_and_rooms(world.hub)
            while terminals:
                terminals.pop().hang_up(Goodbye(DisconnectReason.SHUTDOWN))
            await world.store.close()
            clock, codes = FakeClock(), set(world.rooms)
            clock.time = world.clock.time
            world = make_world(data=tmp_path / "data", clock=clock)
            await restore_and_start_journal(world.hub, world.store)
            assert set(world.rooms) <= codes and "skipped" not in caplog.text
    for terminal in terminals:
        terminal.drop()
    world.clock.advance(1201)
    assert not (world.rooms or world.clock.pending() or world.hub.singleton(Sessions).by_player)
    await world.store.flush()
    assert not world.hub.singleton(GameArchive)._concealed
