"""`rename`, and what `logout` forgets."""

import pytest

from server.play.players.rate_limits import CLASSROOM_TRIES
from tests.frontends.screens import full_screen
from tests.rooms.helpers import back, error, lose, players, racing, results, room_of

from .test_players import scores, win


async def test_a_new_name_keeps_the_key_and_the_games_and_frees_the_old_one(world):
    ann = await world.person("Ann")
    await win(world, ann)
    record_id = ann.run.record_id
    assert "You are now Anna" in await ann.send("rename Anna")
    assert await scores(world) == [("Anna", 30)]
    ann.drop()
    anna, newcomer = await back(world, ann), await world.bot("Ann")
    assert (await anna.ask("stats"))["stats"]["won"] == 1 and (await newcomer.ask("history"))["history"] == []
    assert (await newcomer.ask(f"replay {record_id}"))["replay"]["name"] == "Anna"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ANN", None), ("Ann", "name_taken"), ("bo", "name_taken"), ("guest7", "bad_name"), ("a b", "bad_name")],
)
async def test_the_rules_for_a_new_name_apply(world, name, cause):
    ann, _ = await world.bot("Ann"), await world.bot("Bo")
    assert await error(ann, f"rename {name}") == cause
    assert (await ann.ask("coop"))["room"]["you"] == ("Ann" if cause else name)


async def test_a_guest_is_refused_and_renames_count_as_new_names(world):
    bot = await world.bot()
    assert await error(bot, "rename Ann") == "no_name"
    await bot.ask("name Ann")
    causes = [await error(bot, f"rename Ann{number}") for number in range(CLASSROOM_TRIES)]
    assert causes == [None] * (CLASSROOM_TRIES - 1) + ["too_fast"]


async def test_a_seat_and_its_sanctions_follow_the_new_name(world):
    code, host, ann = await room_of(world, "race", "Host", "Ann")
    await host.ask("mute Ann")
    await ann.ask("rename Anna")
    assert "Anna" in host.pushed() and await error(ann, "say hello") == "muted"
    await host.ask("kick Anna")
    await ann.ask("rename Annie")
    ann.drop()
    assert not (await (await back(world, ann)).ask(f"join {code}"))["ok"]


async def test_a_room_that_was_left_and_a_ghost_take_the_new_name(world):
    _, ann, bo = await racing(world, "Ann", "Bo", opening="race expert rounds 1")
    await ann.clear()
    await lose(bo)
    cy = await world.bot("Cy")
    await cy.ask(f"ghost {ann.run.record_id}")
    await ann.send("leave\nrename Anna")
    assert await results(bo) == {"Anna": 1, "Bo": 2} and "Anna[ghost]" in await players(cy, "points")
    assert [row["name"] for row in (await cy.ask(f"results {bo.room.match.id}"))["match"]["table"]] == [
        "Anna",
        "Bo",
    ]


async def test_login_catches_up_with_a_rename_that_only_the_disk_saw(world):
    _, ann, bo = await room_of(world, "race", "Ann", "Bo")
    await world.store.rename_player(ann.session.player, "Anna", "anna")
    ann.drop()
    await back(world, ann)
    assert set(await players(bo, "points")) == {"Anna", "Bo"}


@pytest.mark.parametrize(("answer", "name"), [(b"n", "Ann"), (b"y", "Bo")])
async def test_full_screen_asks_before_it_makes_a_separate_player(world, answer, name):
    screen = await full_screen(world)
    await screen.press(b":name Ann\r :name Bo\r")
    assert "use rename" in screen.text and screen.terminal.session.player.name == "Ann"
    await screen.press(answer)
    assert screen.terminal.session.player.name == name


@pytest.mark.parametrize("place", ["leave", "play", "race"])
async def test_a_names_menu_offers_rename(world, place):
    ann = await world.person("Ann")
    await ann.send(place)
    assert "rename " in [action.command for action in ann.session.activity.scene().more]


async def test_after_logout_the_next_person_has_a_first_try_at_the_daily(world):
    bo, shared = await world.person("Bo"), await world.person("Ann")
    bo.drop()
    await shared.send(f"daily\nlogout\nlogin {bo.key}")
    assert "It ranks" in await win(world, shared, "daily")


async def test_a_guests_daily_win_ranks_on_its_own_day(world):
    guest, day = world.connect(), world.clock.today()
    await win(world, guest, "daily")
    world.clock.advance(24 * 3600)
    await guest.send("leave\nname Ann")
    assert await scores(world, f"daily {day}") == [("Ann", 30)] and await scores(world, "daily") == []
