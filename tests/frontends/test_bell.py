"""The one bell that tells a player in another window that a race is starting."""

import pytest

from .screens import full_screen
from .test_private_channel import dial


async def player_in(world, view):
    if view == "full screen":
        return (await full_screen(world)).terminal
    player = await dial(world) if "client" in view else world.connect()
    await player.send("json" if "json" in view else "quiet on" if "quiet" in view else "")
    return player


@pytest.mark.parametrize("is_host", [False, True])
@pytest.mark.parametrize(
    ("view", "bells"),
    [("full screen", 1), ("client", 1), ("quiet client", 1), ("lines", 0), ("json", 0), ("json client", 0)],
)
async def test_each_countdown_rings_once_where_a_person_is_known_to_be(world, view, bells, is_host):
    player, other = await player_in(world, view), world.connect()
    host, guest = (player, other) if is_host else (other, player)

    async def enter(terminal, line):
        is_screen = terminal is player and view == "full screen"
        output = await terminal.feed(f":{line}\r".encode() if is_screen else f"{line}\n".encode())
        return output.decode(errors="replace") if terminal is player else ""

    await enter(host, "race expert")
    assert "\a" not in await enter(guest, f"join {host.room.code}") + player.pushed()
    for _ in range(2):
        output = await enter(host, "start")
        for _ in range(5):
            output += player.pushed()
            world.clock.advance(1)
        output += await enter(host, "end") + player.pushed()
        assert output.count("\a") == bells
