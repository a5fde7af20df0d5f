"""Records, history and stats, as players meet them."""

import json
import re
from random import Random

import pytest

from server.engine.classic import Move
from server.play.language.notation import cell_names
from server.play.persistence.archive import GameArchive
from server.play.persistence.player_state import PlayerState
from server.play.players import tokens
from server.play.refusals import ErrorCode, RefusedError
from server.play.session import Session

from .test_players import scores, win

DAY = 24 * 3600


async def as_bot(world, person):
    bot = await world.bot()
    await bot.ask(f"login {person.key}")
    return bot


async def history(bot, page=""):
    return (await bot.ask(f"history {page}"))["history"]


async def find(world, terminal, typed=""):
    return await world.hub.singleton(GameArchive).find_typed_or_last(terminal.session, typed)


async def refusal(attempt):
    with pytest.raises(RefusedError) as raised:
        await attempt
    return raised.value.code


@pytest.mark.parametrize("name", ["Ann", None])
async def test_a_record_plays_back_as_the_game_went(world, name):
    random, bot, stranger = Random(name), await world.bot(name), world.connect()
    for opening in ["play", "play 7x5/6 random", "play 6x6-f6-400000213", "play intermediate"] * 2:
        await bot.ask(opening)
        seen, grid = {}, bot.game.level.grid
        while (game := (await bot.ask("look"))["game"])["state"] == "playing":
            anywhere = random.choice(cell_names(grid, grid.all_cells))
            known = [f"f {' '.join(bot.mines()[:9])}", *bot.safe_cells()[:3]] if bot.game.layout else []
            world.clock.advance(random.randrange(5000) / 1000)
            before = bot.game.moves
            await bot.ask(random.choice([anywhere, f"f {anywhere}", f"u {anywhere}", "sweep", *known]))
            if bot.game.moves > before:
                seen[bot.game.moves] = bot.game.opened, bot.game.flags, bot.run.seconds
        assert tokens.is_record_id(game["id"])
        await world.store.flush()
        record = (await find(world, stranger, game["id"].lower())).record
        replayed, again = record.game_at_start(), {}
        for seconds, verb, cell in record.log:
            assert replayed.play([Move(verb, cell)]).played
            again[replayed.moves] = replayed.opened, replayed.flags, seconds
        assert replayed == bot.game and seen.items() <= again.items()
        assert (record.name, record.won, record.seconds) == (
            name or "a guest",
            game["state"] == "won",
            game["seconds"],
        )


async def test_history_is_newest_first_in_pages(world):
    bot = await world.bot("Ann")
    ids = [(await bot.ask("play 5x5-e5-1"))["game"]["id"] for _ in range(20)]
    await bot.ask("play expert")
    await bot.ask("d4")
    world.clock.advance(7)
    await bot.ask("play")  # which loses that game, and is itself never begun
    await bot.ask("leave")
    first, second = await history(bot), await history(bot, 2)
    left = {"level": "30x16/99", "state": "lost", "seconds": 7, "ranked": False, "ended": world.clock.now()}
    assert left.items() <= first[0].items() and first[0]["id"] and len(first) == 20
    assert [game["id"] for game in first[1:] + second] == ids[::-1] and second[0]["state"] == "won"
    assert "history 2" in (await bot.ask("history"))["text"] and await history(bot, 3) == []
    for page in ("0", "-1", "two", "9" * 30):
        assert (await bot.ask(f"history {page}"))["error"] == "bad_argument"


async def test_a_guest_keeps_twenty_records_while_their_ticket_lasts(world):
    bot, stranger = await world.bot(), world.connect()
    ticket = (await bot.ask("ticket"))["ticket"]
    ids = [(await bot.ask("play 5x5-e5-1"))["game"]["id"] for _ in range(21)]
    bot.drop()
    bot = await world.bot()
    await bot.ask(f"login {ticket}")
    assert [game["id"] for game in await history(bot)] == ids[:0:-1]
    assert (await bot.ask("stats"))["stats"]["won"] == 21
    assert await refusal(find(world, stranger, ids[0])) is ErrorCode.NO_RECORD
    assert (await find(world, bot, ids[1])).own and not (await find(world, stranger, ids[1])).own
    bot.drop()
    world.clock.advance(601)
    assert await refusal(find(world, stranger, ids[1])) is ErrorCode.NO_RECORD


async def test_a_guests_belongings_can_be_packed_for_the_next_server(world, make_world):
    bot = await world.bot()
    record_id = (await bot.ask("play 5x5-e5-1"))["game"]["id"]
    for line in ("ascii on", "daily", "leave"):
        await bot.ask(line)
    packed = json.dumps(bot.session.snapshot().pack())
    session = Session.restore(make_world().hub, PlayerState.unpack(json.loads(packed)))
    session.hub.singleton(GameArchive).index_guest_records(session)
    assert json.dumps(session.snapshot().pack()) == packed
    assert session.state.preferences == {"ascii": True}
    assert session.state.daily_set_aside.run.game == bot.session.state.daily_set_aside.run.game
    assert (await session.hub.singleton(GameArchive).find_typed_or_last(session, record_id)).own


@pytest.mark.parametrize(("flags", "has_record"), [(49, True), (50, False)])
async def test_a_game_of_too_many_moves_is_counted_with_no_record(world, flags, has_record):
    bot = await world.bot("Ann")
    await bot.ask("play 5x5-e5-2")
    await bot.ask("f a2 u a2 " * flags + "f a2")
    game = (await bot.ask("a1"))["game"]
    assert game["state"] == "won" and bool(game["id"]) == has_record
    assert [entry["id"] for entry in await history(bot)] == [game["id"]]


async def test_a_games_log_survives_a_restart(make_world, tmp_path):
    first = make_world(data=tmp_path / "data")
    ann = await first.person("Ann")
    await ann.send("play expert\nh15")
    first.clock.advance(2)
    await ann.send(f"f {ann.mines()[0]}")
    await first.store.close()
    world = make_world(data=tmp_path / "data", clock=first.clock)
    again = world.connect()
    assert "It ranks" in await win(world, again, f"login {ann.key}", seconds=3)
    record = (await find(world, again)).record
    assert [step.seconds for step in record.log][:3] == [0, 2, 5] and not record.game_at_start().opened


@pytest.mark.parametrize(("shift", "ranks"), [(0.001, True), (-6, False), (-60, False), (6, False)])
async def test_a_game_timed_across_a_change_of_clock_does_not_rank(world, shift, ranks):
    ann = await world.person("Ann")
    await ann.send("play expert\nh15")
    world.clock.advance(8)
    ann.drop()
    world.clock.time += shift
    world.clock.epoch += shift
    again = world.connect()
    text = await win(world, again, f"login {ann.key}", seconds=0)
    assert ("clock changed" not in text, bool(await scores(world))) == (
        ranks,
        ranks,
    ) and again.run.seconds >= 8


# Secrets


@pytest.mark.parametrize("name", ["Ann", None])
async def test_a_record_of_the_daily_is_its_players_alone_until_midnight(world, name):
    bot, stranger, archive = await world.bot(name), await world.bot("Bo"), world.hub.singleton(GameArchive)
    await bot.ask("daily")
    record_id = (await bot.ask(bot.mines()[0]))["game"]["id"]
    await world.store.flush()
    own = await find(world, bot)
    assert own.own and own.secret and not await archive.find_public(record_id)
    with pytest.raises(RefusedError):
        own.require_not_secret()
    for other in (stranger, world.connect()):
        assert await refusal(find(world, other, record_id)) is ErrorCode.SECRET
    world.clock.advance(DAY / 2)
    found = await find(world, stranger, record_id)
    assert found.require_not_secret().id == (await archive.find_public(record_id)).id


async def test_opening_a_record_of_the_board_in_play_unranks_it(world):
    ann, bo = await world.person("Ann"), await world.person("Bo")
    await win(world, ann, "daily")
    await bo.send("daily")
    world.clock.advance(DAY / 2)
    await find(world, bo, ann.run.record_id)
    assert "Unranked: you opened a record" in await win(world, bo, "look")


@pytest.mark.parametrize("name", ["Ann", None])
async def test_a_racers_game_is_counted_and_is_secret_until_the_round_is_over(world, name):
    ann, bo = await world.bot(name), await world.bot("Bo")
    await bo.ask(f"join {(await ann.ask('race'))['room']['code']}")
    await ann.ask("start")
    world.clock.advance(3)
    record_id = json.loads(await ann.clear())["game"]["id"]
    assert (await find(world, ann)).secret and await refusal(find(world, bo, record_id)) is ErrorCode.SECRET
    await ann.ask("end")
    assert (await find(world, bo, record_id)).require_not_secret().won
    for racer, won in ((ann, 1), (bo, 0)):
        stats = (await racer.ask("stats"))["stats"]
        assert (stats["played"], stats["races"]) == (0, {"played": 1, "won": won})
        assert [game["state"] for game in await history(racer)] == ["won" if won else "lost"]
    await ann.ask("name Cy")
    assert (await ann.ask("stats"))["stats"]["races"]["won"] == (name is None)


# The daily


@pytest.mark.parametrize("elsewhere", ["play", "leave", "play marks", "coop"])
async def test_the_daily_is_set_aside_even_across_a_restart(make_world, tmp_path, elsewhere):
    first = make_world(data=tmp_path / "data")
    ann = await first.person("Ann")
    await ann.send("daily")
    await ann.send(ann.safe_cells()[0])
    game = ann.game
    await ann.send(elsewhere)
    first.clock.advance(100)
    await first.store.close()
    world = make_world(data=tmp_path / "data", clock=first.clock)
    again = world.connect()
    await again.send(f"login {ann.key}")
    assert "Back to today's" in await again.send("daily") and again.game == game
    await win(world, again, "look")
    assert await scores(world, "daily") == [("Ann", 130)]
    assert [game["state"] for game in await history(await as_bot(world, ann))] == ["won"]


@pytest.mark.parametrize("meanwhile", ["look", "leave"])
async def test_a_daily_is_lost_when_a_later_one_is_opened(world, meanwhile):
    bot = await world.bot("Ann")
    await bot.ask("daily")
    assert ("set aside" in (await bot.ask(meanwhile))["text"]) == (meanwhile == "leave")
    world.clock.advance(DAY)
    assert await history(bot) == []
    for line in ("daily", "leave", "daily"):
        assert (await bot.ask(line))["ok"]
    assert [(game["state"], game["seconds"]) for game in await history(bot)] == [("lost", DAY)]


async def test_a_daily_won_after_midnight_is_on_a_list_that_can_be_opened(world):
    ann, bot = await world.person("Ann"), await world.bot()
    assert "comes in 12 h 0 min" in (await bot.ask("scores daily"))["text"]
    assert "1st in scores daily 2030-12-31" in await win(world, ann, "daily", seconds=DAY / 2 + 60)
    for day in ("daily yesterday", "daily 2030-12-31", "DAILY 2030/12/31."):
        assert await scores(world, day) == [("Ann", DAY / 2 + 60)]
    assert await scores(world, "daily") == await scores(world, "daily 2001-02-03") == []
    for day in ("2031-01-02", "2030-02-30", "0000-01-01", "tomorrow", "random"):
        assert (await bot.ask(f"scores daily {day}"))["error"] == "bad_argument"


async def test_the_streak_lives_until_a_whole_day_is_missed(world):
    ann, streaks = await world.person("Ann"), []
    for plays in (True, True, True, False, False, True):
        if plays:
            await win(world, ann, "daily")
        streaks.append(re.search(r"streak: (\d+) days? \(longest (\d+)", await ann.send("stats")).groups())
        world.clock.advance(DAY)
    assert ["".join(streak) for streak in streaks] == ["11", "22", "33", "33", "03", "13"]


# Scores and stats


async def test_a_ranked_win_names_its_list_its_place_and_whether_it_is_a_best(world):
    ann, bo = await world.person("Ann"), await world.person("Bo")
    assert "1st in scores expert, and is a personal best" in await win(world, ann, seconds=30)
    assert "2nd in scores expert, and is a personal best" in await win(world, bo, seconds=30)
    assert "still 30.00 s, 2nd in scores expert." in await win(world, bo, seconds=30)
    assert "1st in scores expert, and is a personal best" in await win(world, bo, seconds=20)
    listed = (await (await world.bot()).ask("scores expert"))["scores"]
    assert [score["id"] for score in listed] == [bo.run.record_id, ann.run.record_id]


async def test_the_best_to_race_is_the_next_above_your_own(world):
    people = [await world.person(name) for name in ("Ann", "Bo", "Cy")]
    archive = world.hub.singleton(GameArchive)
    assert await archive.find_rival_record(people[0].session, "expert") is None
    for seconds, person in enumerate(people, 10):
        await win(world, person, seconds=seconds)
    rivals = [
        (await archive.find_rival_record(each.session, "expert")).name for each in (*people, world.connect())
    ]
    assert rivals == ["Ann", "Ann", "Bo", "Cy"]


@pytest.mark.parametrize(("seconds", "shown"), [(0.004, "under 0.01 s"), (0.5, "0.50 s"), (2, "2.00 s")])
async def test_a_very_quick_win_shows_no_absurd_figure(world, seconds, shown):
    text = await win(world, world.connect(), "play 5x5-e5-2", seconds)
    assert f"Time {shown}," in text and ("3BV/s -" in text) == (seconds < 1)


@pytest.mark.parametrize("name", ["Ann", None])
async def test_stats_chart_times_and_mistakes_and_review_each_game_once(world, name, monkeypatch):
    bot = await world.bot(name)
    await bot.ask("play expert")
    await bot.ask("h15")
    await bot.ask(bot.mines()[0])  # a board without guesses had a safe cell
    for seconds in (80, 60, 10, 20):
        await win(world, bot, seconds=seconds)
    reply = await bot.ask("stats")
    assert reply["stats"]["times"] == {"expert": [80, 60, 10, 20]} and reply["stats"]["mistakes"][0] == 1
    assert len(reply["stats"]["mistakes"]) == 5
    assert re.search(r"expert +█▆▁▂ +from 70.0 s to 15.0 s", reply["text"])
    monkeypatch.setattr(world.hub, "slow_jobs", None)
    assert (await bot.ask("stats"))["stats"] == reply["stats"]


async def test_a_chart_can_be_drawn_in_ascii(world):
    player = world.connect()
    for seconds in range(10, 18):
        await win(world, player, "play intermediate", seconds)
    assert "_.-:=+*#" in await player.send("ascii on\nstats")


# Names


async def test_a_guest_who_takes_a_name_keeps_their_games_and_their_wins_rank(world):
    guest = world.connect()
    await guest.send("play 5x5-e5-1\n" * 21)
    await win(world, guest, seconds=10)
    assert "Type name NAME now" in await win(world, guest, seconds=30)
    claimed = await guest.send("name Ann")
    assert (
        "Your best is still 10.00 s, 1st in scores expert" in claimed and "earlier win now ranks" in claimed
    )
    assert await scores(world) == [("Ann", 10)] and "ranks" not in await guest.send("name Bo")
    guest.key = re.search(r"^  (\S+)$", claimed, re.MULTILINE)[1]
    bot = await as_bot(world, guest)
    assert (await bot.ask("stats"))["stats"]["levels"] == {
        "code": {"played": 21, "won": 21, "best": None},
        "expert": {"played": 2, "won": 2, "best": 10},
    }
    games = await history(bot)
    assert [game["ranked"] for game in games] == [True] * 2 + [False] * 18
    found = await find(world, bot, games[1]["id"])
    assert found.own and found.record.name == "Ann"


@pytest.mark.parametrize("afterwards", ["look", "play", "leave", "replay", "coop"])
@pytest.mark.parametrize(("meanwhile", "ranked"), [("hint", []), (None, [("Ann", 30)])])
async def test_a_win_that_lacked_only_a_name_ranks_wherever_the_guest_is(
    world, meanwhile, ranked, afterwards
):
    guest = world.connect()
    await win(world, guest, meanwhile=meanwhile)
    claimed = await guest.send(f"{afterwards}\nname Ann")
    assert await scores(world) == ranked and "played 1, won 1" in await guest.send("stats")
    assert ("scores expert" in claimed) == bool(ranked)


async def test_a_login_takes_none_of_the_guests_games(world):
    ann, guest = await world.person("Ann"), world.connect()
    await guest.send(f"play 5x5-e5-1\ncoop\nlogin {ann.key}")
    assert "played 0" in await guest.send("stats") and "played 0" in await guest.send("name Bo\nstats")


@pytest.mark.parametrize("where", ["look", "coop"])
async def test_preferences_are_kept_with_a_name(world, where):
    first, second = world.connect(), world.connect()
    key = re.search(r"^  (\S+)$", await first.send("ascii on\nname Ann"), re.MULTILINE)[1]
    await first.send("color on\nquiet on\nquiet off")
    first.drop()
    await world.store.flush()
    await second.send(f"{where}\nquiet on\nlogin {key}")
    preferences = second.frontend.preferences
    assert (preferences.ascii, preferences.color, preferences.quiet) == (True, True, False)


async def test_only_a_names_own_player_can_forget_it(world):
    ann, guest = await world.bot("Ann"), await world.bot()
    await world.bot("Bo")
    assert (await guest.ask("forget Ann"))["error"] == "no_name"
    for line in ("forget", "forget Bo"):
        assert (await ann.ask(line))["error"] == "bad_argument"
    assert not (await guest.ask("name Ann"))["ok"] and not (await guest.ask("name Bo"))["ok"]


@pytest.mark.parametrize("doing", ["play expert\nh15", "daily", "coop"])
async def test_forgetting_a_name_frees_it_and_leaves_a_new_guest(world, doing):
    ann, other = await world.person("Ann"), await world.bot()
    await win(world, ann)
    record_id = ann.run.record_id
    held = await find(world, other, record_id)
    await ann.send(doing)
    assert "Ann is erased" in await ann.send("forget ANN")
    await world.hub.run_housekeeping()
    assert not ann.closed and ann.session.in_lobby and "As a guest: played 0" in await ann.send("stats")
    assert await scores(world) == [] and not (await other.ask(f"login {ann.key}"))["ok"] and not world.rooms
    assert await refusal(find(world, other, held.record.id)) is ErrorCode.NO_RECORD
    assert (await other.ask("name Ann"))["ok"] and await history(other) == []
