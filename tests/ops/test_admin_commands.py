"""What an operator can tell a running server."""

import pytest

from server.ops.admin_socket import AdminError
from server.store import maintenance, schema

from ..rooms.helpers import players


async def test_who_lists_names_addresses_activities_and_rooms(server):
    assert await server.admin("who") == "nobody is connected"
    ada, guest = await server.player("192.0.2.1", "Ada"), await server.player("2001:db8::1")
    await (await server.connect_from("192.0.2.3", "marks")).until("? ")
    await (await server.connect_from("192.0.2.4", "dig")).until("*")
    code = (await ada.ask("race"))["room"]["code"]
    await guest.ask(f"watch {code}")
    assert [line.split() for line in (await server.admin("who")).splitlines()[1:]] == [
        ["Ada", "192.0.2.1", "race", code],
        ["guest1", "2001:db8::/64", "watching", code],
        ["guest", "192.0.2.3", "marks", "-"],
        ["guest", "192.0.2.4", "dig", "-"],
    ]


async def test_who_uses_the_manuals_words_for_activities(server):
    bot, shown = await server.player(), []
    for line in ("look", "play 5x5-e5-22", "a2", "replay", "learn", "puzzle", "coop"):
        await bot.ask(line)
        shown.append((await server.admin("who")).splitlines()[1].split()[2])
    assert shown == ["lobby", "solo", "solo", "replay", "lesson", "puzzle", "coop"]


async def test_an_announcement_reaches_all_but_the_exact_games(server):
    bot, reader, marker = (
        await server.player(),
        await server.connect_from(),
        await server.connect_from(start="marks"),
    )
    await reader.until("> ")
    await marker.until("? ")
    assert await server.admin("announce", "Back at\nnine \x1b[2J") == "announced to 2 players"
    event = await bot.next_object()
    assert event["event"] == "notice" and "Back at nine" in event["text"] and "\x1b" not in event["text"]
    await reader.until("Back at nine")
    marker.send("quit")
    assert b"nine" not in await marker.rest()


async def test_a_new_key_ends_the_old_one_and_keeps_the_game(server, caplog):
    caplog.set_level("INFO")
    ada = await server.player(name="Ada")
    await ada.ask("play")
    rows = (await ada.ask("e5"))["game"]["rows"]
    key = await server.admin("reset-key", "ADA")
    assert b"new key" in await ada.rest()
    again = await server.player()
    assert (await again.ask(f"login {ada.key}"))["error"] == "wrong_key"
    assert (await again.ask(f"login {key}"))["game"]["rows"] == rows
    assert "Ada" in caplog.text and key not in caplog.text


async def test_a_banned_name_takes_its_address_with_it_across_a_restart(server, restart):
    ada = await server.player("127.0.0.1", "Ada")
    assert "127.0.0.1 is banned too" in await server.admin("ban", "ada")
    assert b"banned" in await ada.rest()
    server = await restart()
    assert await server.admin("bans") == "Ada (with 127.0.0.1) for ever"
    assert not await server.admits("127.0.0.1")
    elsewhere = await server.player()
    assert (await elsewhere.ask(f"login {ada.key}"))["error"] == "banned"
    await server.admin("unban", "ADA")
    assert await server.admits("127.0.0.1") and (await elsewhere.ask(f"login {ada.key}"))["ok"]
    assert await (await restart()).admin("bans") == "no bans"


async def test_a_restore_brings_back_the_backups_bans(server, tmp_path):
    data, backup = server.world.store.path, str(tmp_path / "backup.db")
    await server.admin("ban", "192.0.2.1")
    maintenance.back_up(data, backup)
    await server.admin("unban", "192.0.2.1")
    player = await server.player("192.0.2.1")
    maintenance.restore(data, backup, server_format=schema.CURRENT_FORMAT)
    await server.admin("reread")
    assert b"banned" in await player.rest() and not await server.admits("192.0.2.1")


async def test_a_restore_gives_open_rooms_the_backups_names(server, clock, tmp_path):
    data, backup = server.world.store.path, str(tmp_path / "backup.db")
    ada, bo = await server.player(name="Ada"), await server.player(name="Bo")
    maintenance.back_up(data, backup)
    code = (await ada.ask("race rounds 2"))["room"]["code"]
    await bo.ask(f"join {code}")
    await ada.ask("start")
    clock.advance(3)
    await bo.ask("leave")
    await ada.ask("end")
    assert (await ada.ask("rename Adele"))["ok"] and (await bo.ask("rename Boris"))["ok"]
    maintenance.restore(data, backup, server_format=schema.CURRENT_FORMAT)
    await server.admin("reread")
    assert [racer["name"] for racer in (await ada.ask("look"))["room"]["results"]] == ["Ada", "Bo"]


async def test_a_restore_gives_a_connected_name_the_backups_rating(server, clock, tmp_path):
    data, backup = server.world.store.path, str(tmp_path / "backup.db")
    ada, watcher = await server.world.person("Ada"), await server.world.bot()
    maintenance.back_up(data, backup)
    await ada.send("quick")
    await watcher.ask(f"watch {ada.room.code}")
    clock.advance(3)
    await ada.send(ada.mines()[0])
    lowered = (await players(watcher, "rating"))["Ada"]
    await server.admin("reread")
    assert (await players(watcher, "rating"))["Ada"] == lowered < 1000
    maintenance.restore(data, backup, server_format=schema.CURRENT_FORMAT)
    await server.admin("reread")
    assert (await players(watcher, "rating"))["Ada"] == 1000


async def test_an_open_rooms_match_is_stored_again_after_a_restore(server, clock, tmp_path):
    data, backup = server.world.store.path, str(tmp_path / "backup.db")
    ada = await server.player(name="Ada")
    maintenance.back_up(data, backup)
    await ada.ask("race rounds 1")
    await ada.ask("start")
    clock.advance(3)
    match_id = (await ada.ask("end"))["room"]["match"]
    maintenance.restore(data, backup, server_format=schema.CURRENT_FORMAT)
    await server.admin("reread")
    assert [each["id"] for each in (await ada.ask("results all"))["matches"]] == [match_id]


async def test_a_shared_address_is_spared(server):
    classmate, _ = await server.player("192.0.2.1"), await server.player("192.0.2.1", "Ada")
    assert "192.0.2.1 is not banned" in await server.admin("ban", "Ada")
    assert (await classmate.ask("play"))["ok"] and await server.admits("192.0.2.1")


async def test_an_address_can_be_let_back_in_without_its_name(server):
    await server.player("192.0.2.1", "Ada")
    await server.admin("ban", "Ada", "1h")
    assert "192.0.2.1 stays banned" in await server.admin("ban", "Ada")
    await server.admin("unban", "192.0.2.1")
    assert await server.admits("192.0.2.1") and await server.admin("bans") == "Ada for ever"


@pytest.mark.parametrize(
    ("target", "inside", "outside"),
    [
        ("192.0.2.1", "192.0.2.1", "192.0.2.10"),
        ("192.0.2.77/24", "192.0.2.200", "192.0.3.1"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::1"),
        ("::ffff:127.0.0.2", "127.0.0.2", "::1"),
        ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1"),
        ("2001:db8::/32", "2001:db8:5::1", "192.0.2.1"),
    ],
)
async def test_a_ban_on_a_network_runs_out(server, clock, target, inside, outside):
    player = await server.player(inside)
    assert "until 2030-12-31 12:30 UTC; 1 connection closed" in await server.admin("ban", target, "30m")
    assert b"banned" in await player.rest()
    clock.advance(30 * 60 - 1)
    assert await server.admits(outside) and not await server.admits(inside)
    clock.advance(1)
    assert await server.admits(inside) and await server.admin("bans") == "no bans"


async def test_a_timed_ban_says_when_it_ends_wherever_it_is_met(server, clock):
    ada, guest = await server.player("192.0.2.1", "Ada"), await server.player("192.0.2.2")
    clock.advance(1)
    for target, player in ("Ada", ada), ("192.0.2.2", guest):
        await server.admin("ban", target, "2h")
        assert b"until 2030-12-31 14:01 UTC" in await player.rest()
    assert "until 2030-12-31 14:01 UTC" in (await (await server.player()).ask(f"login {ada.key}"))["text"]
    for duration, told in ("1m", b"until 2030-12-31 14:01 UTC"), ("1d", b"until 2031-01-01 12:01 UTC"):
        await server.admin("ban", "192.0.2.0/24", duration)
        assert told in await (await server.connect_from("192.0.2.1")).rest()
    await server.admin("ban", "192.0.2.0/24")
    assert b"until" not in await (await server.connect_from("192.0.2.1")).rest()


async def test_a_banned_player_keeps_no_seat(server):
    host, guest = await server.player(), await server.player("192.0.2.1")
    code = (await host.ask("race"))["room"]["code"]
    await guest.ask(f"join {code}")
    ticket = (await guest.ask("ticket"))["ticket"]
    await server.admin("ban", "192.0.2.1")
    assert len((await host.ask("look"))["room"]["players"]) == 1
    assert not (await (await server.player()).ask(f"login {ticket}"))["ok"]


async def test_each_mistake_is_named_and_changes_nothing(server):
    await server.admin("ban", "192.0.2.0/24")
    for words, cause in (
        (("ban", "Nobody"), "nobody is called"),
        (("ban", "192.0.2.300"), "not a name, an address"),
        (("ban", "192.0.3.1", "soon"), "30m"),
        (("unban", "192.0.2.1"), "192.0.2.0/24 covers it"),
        (("reset-key", "Nobody"), "nobody is called"),
        (("announce", " "), "from 1 to"),
        (("who", "else"), "no such command"),
    ):
        with pytest.raises(AdminError, match=cause):
            await server.admin(*words)
    assert await server.admin("bans") == "192.0.2.0/24 for ever"
