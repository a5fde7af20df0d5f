"""A machine that sleeps stops the steady clock, and not the wall clock."""

import time

import pytest

from server.net.clock import SystemClock
from tests.rooms.helpers import back, lose, racing
from tests.support.clock import FakeClock

from .test_players import scores, win

HOUR = 3600


async def test_games_are_dated_by_the_wall_clock_and_rank_after_a_sleep(world):
    ann = await world.person("Ann")
    await ann.send("play expert")  # Its clock has not started.
    world.clock.suspend(HOUR)
    assert "personal best" in await win(world, ann, "look")
    _, racer = await racing(world, "Bo")
    await lose(racer)
    dates = [(await bot.ask("history"))["history"][0]["ended"] for bot in (await back(world, ann), racer)]
    assert dates == [world.clock.wall_time() - 3, world.clock.wall_time()]


@pytest.mark.parametrize("drops", [False, True])
async def test_a_game_that_spans_a_sleep_does_not_rank(world, drops):
    ann = await world.person("Ann")
    await ann.send("play expert\nh15")
    world.clock.suspend(HOUR)
    if drops:
        ann.drop()
    player = world.connect() if drops else ann
    assert "the server slept" in await win(world, player, f"login {ann.key}") and await scores(world) == []


async def test_a_game_begun_after_a_sleep_keeps_its_time_and_rank_across_a_restart(make_world, tmp_path):
    first = make_world(data=tmp_path / "data")
    first.clock.suspend(HOUR)
    ann = await first.person("Ann")
    await ann.send("play expert\nh15")
    await first.store.close()
    clock = FakeClock()  # A new process anchors its clock to the wall clock again.
    clock.time, clock.epoch = first.clock.wall_time() + 5, first.clock.epoch + HOUR
    second = make_world(data=tmp_path / "data", clock=clock)
    await win(second, second.connect(), f"login {ann.key}")
    assert await scores(second) == [("Ann", 35)]


def test_the_system_clock_notices_a_sleep_and_nothing_less(monkeypatch):
    clock, wall_time = SystemClock(), time.time
    assert clock.wall_time_offset() == 0
    monkeypatch.setattr(time, "time", lambda: wall_time() + HOUR)
    assert clock.wall_time_offset() == clock.wall_time_offset() == pytest.approx(HOUR, abs=1)
    assert clock.wall_time() - clock.now() == pytest.approx(HOUR, abs=1)
