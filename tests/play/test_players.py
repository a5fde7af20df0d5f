import json
import re
import sqlite3
from contextlib import closing

import pytest

from server.play.players import tokens
from server.play.players.rate_limits import CLASSROOM_TRIES


async def win(world, terminal, opening="play expert", seconds=30, meanwhile=None):
    await terminal.send(opening)
    if not terminal.game.opened:
        await terminal.send("h15")
    world.clock.advance(seconds)
    if meanwhile:
        await terminal.send(meanwhile)
    return await terminal.clear()


async def scores(world, which="expert"):
    return [
        (row["name"], row["seconds"]) for row in (await (await world.bot()).ask(f"scores {which}"))["scores"]
    ]


@pytest.mark.parametrize("name", ["Al", "x" * 16, "Zoë-9_", "日本", "हिन्दी", "محمد", "guesthouse"])
async def test_names_of_any_script(world, name):
    assert f"You are now {name}." in (await (await world.bot()).ask(f"name {name}"))["text"]


@pytest.mark.parametrize(
    "name",
    [
        "A",
        "x" * 17,
        "a b",
        "a\x07b",
        "a\u202eb",
        "a\u200db",
        "ab\ufe0f",
        "\u3164\u3164",
        "\u0301ab",
        "a'b",
        "😀😀",
        "ab" + "\u0316" * 9,
        "guest1",
        "GUEST-7",
        "ｇｕｅｓｔ１",
    ],
    ids=ascii,
)
async def test_what_is_no_name(world, name):
    reply = await (await world.bot()).ask(f"name {name}")
    assert not reply["ok"] and "key" not in reply


@pytest.mark.parametrize(
    ("first", "second"), [("Ann", "aNN"), ("Zoë", "Zoe\u0308"), ("Straße", "ＳＴＲＡＳＳＥ")]
)
async def test_case_and_normalisation_make_no_new_name(world, first, second):
    await world.bot(first)
    assert "taken" in (await (await world.bot()).ask(f"name {second}"))["text"]


async def test_keys_are_long_ignore_the_seed_and_are_stored_only_as_hashes(make_world, tmp_path):
    keys = [(await make_world(data=tmp_path / name, seed=1).bot("Ann")).key for name in "ab"]
    assert keys[0] != keys[1]
    assert len(tokens.ALPHABET) ** len(tokens.normalise_token(keys[0])) >= 2**80
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert tokens.hash_key_or_ticket(keys[0]) in stored
    assert keys[0].encode() not in stored and tokens.normalise_token(keys[0]).encode() not in stored


@pytest.mark.parametrize("line", ["login KEY{}", "join ROOM{}", "name player{}"])
async def test_tries_are_rationed_by_address(world, line):
    async def limited(number, address="192.0.2.1"):
        return "Too many" in (await (await world.bot(address=address)).ask(line.format(number)))["text"]

    assert CLASSROOM_TRIES >= 2 * 64
    assert [await limited(n) for n in range(CLASSROOM_TRIES + 1)] == [False] * CLASSROOM_TRIES + [True]
    assert not await limited(500, address="192.0.2.2")
    world.clock.advance(60)
    await world.hub.run_housekeeping()
    assert not await limited(501)


async def test_right_keys_and_codes_cost_no_tries(world):
    ann = await world.bot("Ann")
    code = (await ann.ask("coop"))["room"]["code"]
    for line in [f"login {ann.key}", f"join {code}"] * (CLASSROOM_TRIES + 1):
        assert (await ann.ask(line))["ok"]


async def test_login_takes_back_the_game_and_closes_the_older_connection(world):
    ann = await world.bot()
    await ann.ask("play expert")
    await ann.ask("d4")
    named = await ann.ask("name Ann")
    world.clock.advance(7)
    again = await world.bot()
    await again.ask("play")
    game = (await again.ask(f"login {named['key'].lower()}"))["game"]
    assert game["rows"] == named["game"]["rows"] and game["seconds"] == 7
    assert ann.closed and json.loads(ann.last_words)["event"] == "bye"


async def test_login_never_adopts_the_guests_game(world):
    ann, guest = await world.bot("Ann"), await world.bot()
    await guest.ask("play")
    assert (await guest.ask(f"login {ann.key}"))["game"] is None


async def test_scores_list_each_names_best(world):
    ann, bo = await world.person("Ann"), await world.person("Bo")
    for player, seconds in ((ann, 50), (bo, 40), (ann, 30), (ann, 60)):
        assert "It ranks" in await win(world, player, seconds=seconds)
    await win(world, bo, "play 30x16/99 random", seconds=9)
    assert await scores(world) == [("Ann", 30), ("Bo", 40)]
    assert await scores(world, "expert random") == [("Bo", 9)] and await scores(world, "") == []


@pytest.mark.parametrize(
    "how",
    [
        {"meanwhile": "hint"},
        {"meanwhile": "odds"},
        {"meanwhile": "json"},
        {"seconds": 0.9},
        {"opening": "play 30x16/98"},
    ],
    ids=str,
)
async def test_what_does_not_rank(world, how):
    assert "Unranked" in await win(world, await world.person("Ann"), **how)
    assert await scores(world) == []


async def test_guests_codes_rooms_and_seeds_do_not_rank(world, make_world):
    ending = await win(world, world.connect())
    ann, seeded = await world.person("Ann"), make_world(seed=1)
    assert "Unranked" in ending and "Unranked" in await win(
        world, ann, re.search(r"play 30x16-\S+", ending)[0]
    )
    assert "Cleared" in await win(world, ann, "coop expert")
    assert "Unranked" in await win(seeded, await seeded.person("Ann"))
    assert await scores(world) == await scores(seeded) == []


async def test_a_win_with_the_first_line_does_not_rank(world):
    ann = await world.person("Ann")
    await ann.send("daily")
    world.clock.advance(30)
    assert "only one line" in await ann.send(" ".join(ann.safe_cells()))
    assert await scores(world, "daily") == []


@pytest.mark.parametrize(("spoiler", "ranks"), [("look", True), ("hint", False), ("json", False)])
async def test_being_unranked_survives_a_restart(make_world, tmp_path, spoiler, ranks):
    first = make_world(data=tmp_path / "data")
    ann = await first.person("Ann")
    for line in ("play expert", "h15", spoiler):
        await ann.send(line)
    await first.store.flush()
    second = make_world(data=tmp_path / "data", clock=first.clock)
    await win(second, second.connect(), f"login {ann.key}")
    assert await scores(second) == ([("Ann", 30)] if ranks else [])


@pytest.mark.parametrize("name", ["Ann", None])
async def test_stats_count_every_solo_game_that_was_begun(world, name):
    bot = await world.bot(name)
    await win(world, bot)
    for line in ("play", "play 5x5-e5-22", "a2", "play expert", "h15", "coop", "leave"):
        await bot.ask(line)
    stats = (await bot.ask("stats"))["stats"]
    assert (stats["played"], stats["won"], stats["levels"]["expert"]["played"]) == (3, 1, 2)


async def daily_rows(world):
    return (await (await world.bot()).ask("daily"))["game"]["rows"]


async def test_the_daily_board_belongs_to_a_file_and_a_utc_day(make_world, tmp_path):
    world = make_world(data=tmp_path / "a", seed=1)
    today = await daily_rows(world)
    assert await daily_rows(make_world(data=tmp_path / "a")) == today
    assert await daily_rows(make_world(data=tmp_path / "b", seed=1)) != today
    world.clock.advance(12 * 3600 - 1)
    assert await daily_rows(world) == today
    world.clock.advance(1)
    assert await daily_rows(world) != today


async def test_only_the_first_try_at_the_daily_board_ranks(world):
    ann, bo, guest = await world.person("Ann"), await world.person("Bo"), world.connect()
    for player, lines in ((ann, ["daily"]), (bo, ["daily", "play"]), (guest, ["daily", "leave", "name Cy"])):
        for line in lines:
            await player.send(line)
            if line == "daily" and player is not ann:
                await player.send(player.mines()[0])
    bo.drop()
    again = world.connect()
    await again.send(f"login {bo.key}")
    for player in (ann, again, guest, ann):
        await win(world, player, "daily")
    assert await scores(world, "daily") == [("Ann", 30)] and await scores(world, "intermediate") == []


async def test_the_daily_board_stays_secret_that_day(world):
    bot = await world.bot()
    await bot.ask("daily")
    lost = await bot.send(bot.mines()[0])
    assert "16x16-" not in lost and "".join(json.loads(lost)["game"]["rows"]).count("*") == 1
    world.clock.advance(12 * 3600)
    assert (await bot.ask("look"))["game"]["code"].startswith("16x16-")


async def test_a_bot_ranks_neither_a_new_game_nor_one_that_it_logs_in_to(world):
    assert "you used json" in await win(world, await world.bot("Bot"))
    ann = await world.person("Ann")
    await ann.send("play expert\nh15")
    assert "you used json" in await win(world, await world.bot(), f"login {ann.key}")
    assert await scores(world) == []


async def test_a_guest_who_has_seen_the_daily_board_spends_the_first_try_of_the_name(world):
    ann, guest = await world.person("Ann"), world.connect()
    assert "name NAME, now or when you win" in await guest.send(f"daily\nlogin {ann.key}")
    assert "not your first try" in await win(world, guest, "daily")


@pytest.mark.parametrize(("line", "column"), [("daily", "daily_seen"), ("json", "saved_game")])
async def test_what_spoils_a_ranking_is_on_the_disk_before_the_reply(make_world, tmp_path, line, column):
    ann = await make_world(data=tmp_path / "data").person("Ann")
    await ann.send(f"play expert\nh15\n{line}")
    with closing(sqlite3.connect(tmp_path / "data")) as database:
        [(stored,)] = database.execute(f"SELECT {column} FROM players")
    assert ("2030-12-31" if line == "daily" else "you used json") in stored


async def test_a_new_name_takes_the_game_from_the_old_one(world):
    ann = await world.bot("Ann")
    await ann.send("play expert\nh15")
    assert "already Ann" in (await ann.ask("name ann"))["text"]
    renamed = await ann.ask("name Bo")
    assert (await (await world.bot()).ask(f"login {ann.key}"))["game"] is None and not ann.closed
    ann.drop()
    assert (await (await world.bot()).ask(f"login {renamed['key']}"))["game"] == renamed["game"]


async def test_scores_end_with_the_asker_when_they_are_further_down(world, monkeypatch):
    monkeypatch.setattr("server.commands.scores.SCORES_SHOWN", 1)
    for name, seconds in (("Ann", 10), ("Bo", 20), ("Cy", 30)):
        await win(world, last := await world.person(name), seconds=seconds)
    assert re.findall(r"(\d)\. .* (\w+)\n", await last.send("scores expert")) == [("1", "Ann"), ("3", "Cy")]
