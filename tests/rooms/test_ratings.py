"""Ratings: their arithmetic, who is rated, and that no loss is dodged or counted twice."""

import sqlite3
from contextlib import closing
from math import log, log2, pi, sqrt
from random import Random

import pytest

from server.ops.restarts import restore_and_start_journal
from server.play.persistence.journal import RoomAndTicketJournal
from server.play.persistence.rating import Rating, change_for_round, computer_rating, glicko_change
from tests.support.clock import FakeClock

from .helpers import back, lose, open_one, players


def naive_rating(value, deviation, place, others):
    """Glickman's formulas as he prints them, with each sum divided by the number of others."""
    q = log(10) / 400

    def g(rd):
        return 1 / sqrt(1 + 3 * q**2 * rd**2 / pi**2)

    def e(r, rd):
        return 1 / (1 + 10 ** (-g(rd) * (value - r) / 400))

    def s(theirs):
        return (1 + (place < theirs) - (place > theirs)) / 2

    d2 = 1 / (q**2 * sum(g(rd) ** 2 * e(r, rd) * (1 - e(r, rd)) for r, rd, _ in others) / len(others))
    total = sum(g(rd) * (s(theirs) - e(r, rd)) for r, rd, theirs in others) / len(others)
    return value + q / (1 / deviation**2 + 1 / d2) * total, max(sqrt(1 / (1 / deviation**2 + 1 / d2)), 60)


NEWCOMERS_RIVALS = [(1500 + 400 * log2(pace / 0.8), 60, 1) for pace in (0.3, 0.33, 0.3 / 1.1)]
LAST_VALUE, LAST_DEVIATION = naive_rating(1000, 350, 4, NEWCOMERS_RIVALS)
ONE_LOSS = {"value": round(LAST_VALUE), "deviation": round(LAST_DEVIATION), "rounds": 1}
UNRATED = {"value": 1000, "deviation": 350, "rounds": 0}


async def person(world, name=None):
    """A player in line mode, with a name's key or a guest's ticket."""
    if name:
        return await world.person(name)
    guest = world.connect()
    guest.key = guest.session.ticket()
    return guest


async def at_go(world, *racers, level="expert"):
    for racer in racers:
        await racer.send(f"quick {level}")
    world.clock.advance(3)


async def rating(world, player):
    return (await (await back(world, player)).ask("stats"))["stats"]["rating"]


async def crash(make_world, world, path):
    """Return a server that starts on what this one's last transaction left on the disk."""
    with closing(sqlite3.connect(world.store.path)) as source, closing(sqlite3.connect(path)) as copy:
        source.backup(copy)
    clock = FakeClock()
    clock.time = world.clock.time + 20
    successor = make_world(data=path, clock=clock)
    await restore_and_start_journal(successor.hub, successor.store)
    return successor


def test_glickmans_worked_example():
    player = Rating(1500, 200)
    games = (Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)
    value, deviation, _ = player.with_change(glicko_change(player, games))
    assert (round(value), round(deviation, 1)) == (1464, 151.4)


def test_a_round_is_one_game_against_the_field():
    random = Random(1)
    for _ in range(300):
        field = [(random.uniform(0, 2600), random.uniform(60, 350), random.randint(1, 4)) for _ in range(9)]
        (value, deviation, place), *others = field[: random.randint(2, 9)]
        before = Rating(value, deviation)
        after = before.with_change(
            change_for_round(before, place, [(Rating(r, rd), p) for r, rd, p in others])
        )
        assert after[:2] == pytest.approx(naive_rating(value, deviation, place, others))


def test_the_deviation_has_a_floor_and_a_computer_is_rated_by_its_pace():
    player = Rating()
    for _ in range(100):
        player = player.with_change(change_for_round(player, 1, [(Rating(player.value, 60), 1)]))
    assert player == (1000, 60, 100)
    assert [computer_rating(pace)[:2] for pace in (0.05, 0.8, 1.6)] == [(-100, 60), (1500, 60), (1900, 60)]


async def test_the_end_of_a_round_shows_the_rating_and_its_change(world):
    ann = await person(world, "Ann")
    await at_go(world, ann)
    assert f"Your rating is {ONE_LOSS['value']} ({ONE_LOSS['value'] - 1000})." in await lose(ann)
    watcher = await world.bot()
    await watcher.ask(f"watch {ann.room.code}")
    expected = [ONE_LOSS["value"], *(round(value) for value, _, _ in NEWCOMERS_RIVALS)]
    assert sorted((await players(watcher, "rating")).values()) == sorted(expected)
    assert f"Your rating is {ONE_LOSS['value']}, give or take" in await ann.send("stats")


async def test_the_field_is_those_who_were_dealt_in_at_go_and_moved(world):
    ann, bo, idler, late = [await person(world, name) for name in ("Ann", "Bo", "Idler", "Late")]
    program = await world.bot("Program")
    await at_go(world, ann, bo, idler, program)
    await late.send("quick expert")
    for racer in program, late:
        await racer.clear()
    await ann.clear()
    await bo.send(f"f {bo.mines()[0]}")
    await idler.send(f"u {idler.mines()[0]}")  # This changes nothing, so it is no move.
    for racer in bo, idler:
        await racer.send("leave")
    won, deviation = naive_rating(1000, 350, 1, [(1000, 350, 2)])
    assert await rating(world, ann) == {"value": round(won), "deviation": round(deviation), "rounds": 1}
    assert (await rating(world, bo))["value"] == 2000 - round(won)
    assert [await rating(world, racer) for racer in (idler, late, program)] == [UNRATED] * 3


async def test_other_rooms_seeded_servers_and_a_field_of_one_rate_nobody(make_world, world):
    seeded = make_world(seed=1)
    ann, bo, cy = await person(seeded, "Ann"), await person(world, "Bo"), await person(world, "Cy")
    await at_go(seeded, ann)
    await bo.send("race expert\nbot\nstart")
    programs = [await world.bot() for _ in range(3)]
    await at_go(world, cy, *programs)
    for racer in ann, bo, cy, *programs:
        await lose(racer)
    await bo.send("end")
    assert set((await players(await back(world, bo), "rating")).values()) == {None}
    assert [await rating(*each) for each in ((seeded, ann), (world, bo), (world, cy))] == [UNRATED] * 3
    for server, says_so in (seeded, True), (world, False):
        assert ("No race is rated here" in await server.connect().send("scores rating")) is says_so


@pytest.mark.parametrize("name", ["Ann", None])
@pytest.mark.parametrize(
    "escape", ["leave", "watch", "quit", "play", "json\nleave", "leave\nquick expert\nleave", "drop", "login"]
)
async def test_no_way_out_dodges_a_loss_or_counts_it_twice(world, name, escape):
    ann = await person(world, name)
    await at_go(world, ann)
    await ann.send(f"f {ann.mines()[1]}")
    if escape == "drop":
        ann.drop()
    elif escape == "login":
        await lose(await back(world, ann))
    else:
        await ann.send(escape)
    world.clock.advance(61)
    assert await rating(world, ann) == ONE_LOSS


@pytest.mark.parametrize("escape", ["logout", "name Other", "name Other\nleave"])
async def test_a_loss_stays_with_the_name_that_made_the_first_move(world, escape):
    ann = await person(world, "Ann")
    await at_go(world, ann)
    await open_one(ann)
    await ann.send(f"{escape}\nleave")
    world.clock.advance(0)
    assert ann.session.state.rating == Rating()
    assert await rating(world, ann) == ONE_LOSS


async def test_a_guest_cannot_log_in_to_give_a_name_a_round_that_is_going_well(world):
    ann, guest = await person(world, "Ann"), await person(world)
    await at_go(world, guest)
    await open_one(guest)
    await guest.send(f"login {ann.key}")
    await guest.clear()
    assert await rating(world, ann) == UNRATED


@pytest.mark.parametrize("lines", ["MINE\nname Ann", "name Ann\nMINE", "leave\nname Ann"])
async def test_a_guests_rating_and_their_running_round_go_with_them_to_a_name(world, lines):
    guest = await person(world)
    await at_go(world, guest)
    await open_one(guest)
    for line in lines.replace("MINE", guest.mines()[0]).splitlines():
        await guest.send(line)
        guest.key = guest.session.secret or guest.key
    await guest.send("quit")
    world.clock.advance(0)
    assert await rating(world, guest) == ONE_LOSS
    assert [game["place"] for game in (await (await back(world, guest)).ask("history"))["history"]] == [4]


async def test_a_second_name_starts_afresh(world):
    ann = await person(world, "Ann")
    await at_go(world, ann)
    await lose(ann)
    await ann.send("name Other\njson")
    assert (await ann.ask("stats"))["stats"]["rating"] == UNRATED
    assert await rating(world, ann) == ONE_LOSS


@pytest.mark.parametrize("stays_online", [True, False])
async def test_a_leaver_who_is_in_two_rounds_at_once_gets_both_changes(world, stays_online):
    ann, bo = await person(world, "Ann"), await person(world, "Bo")
    await at_go(world, ann, bo)
    await ann.send(f"f {ann.mines()[0]}")
    await at_go(world, ann, level="intermediate")
    await lose(ann)
    if not stays_online:
        await ann.send("leave\nquit")
    await bo.clear()
    value, _ = naive_rating(1000, 350, 4, [(1000, 350, 1), *NEWCOMERS_RIVALS[:2]])
    after = await rating(world, ann)
    assert (after["value"], after["rounds"]) == (round(LAST_VALUE + value - 1000), 2)


@pytest.mark.parametrize("name", ["Ann", None])
@pytest.mark.parametrize("moment", ["playing", "playing out", "over"])
async def test_a_crash_neither_dodges_a_loss_nor_counts_it_twice(make_world, tmp_path, name, moment):
    world = make_world(data=tmp_path / "data")
    await restore_and_start_journal(world.hub, world.store)
    ann = await person(world, name)
    await at_go(world, ann)
    await world.hub.singleton(RoomAndTicketJournal).flush()
    await ann.send(f"f {ann.mines()[0]}")
    if moment != "playing":
        await ann.send("leave")
    if moment == "over":
        world.clock.advance(0)
    for number in range(2):
        await world.hub.singleton(RoomAndTicketJournal).flush()
        world = await crash(make_world, world, tmp_path / f"copy {number}")
        world.clock.advance(61)
    assert await rating(world, ann) == ONE_LOSS


@pytest.mark.parametrize("name", ["Ann", None])
@pytest.mark.parametrize("leaves", [False, True])
@pytest.mark.parametrize("has_record", [True, False])
async def test_a_round_that_ends_after_a_crash_places_a_racer_who_is_not_back(
    make_world, tmp_path, name, leaves, has_record
):
    world = make_world(data=tmp_path / "data")
    await restore_and_start_journal(world.hub, world.store)
    ann, bo = await person(world, name), await person(world, "Bo")
    await at_go(world, ann, bo)
    if not has_record:
        ann.run.log = None  # Endless flagging does this.
    world.clock.advance(1.234)
    await ann.clear()
    if leaves:
        await ann.send("leave")
    for number in range(2):
        await world.hub.singleton(RoomAndTicketJournal).flush()
        world = await crash(make_world, world, tmp_path / f"copy {number}")
        world.clock.advance(61)
    [game] = (await (await back(world, ann)).ask("history"))["history"]
    assert (game["place"], game["racers"], game["id"] is not None) == (1, 4, has_record)


async def test_the_best_twenty_names_with_ten_rounds_are_listed_until_they_are_forgotten(world):
    bots = [await world.bot(f"P{number}", address=f"192.0.2.{number}") for number in range(23)]
    assert (await bots[0].ask("scores rating"))["ratings"] == []
    for number, bot in enumerate(bots):
        world.store.save_rating(bot.session.player, Rating(2000.4 - number, 60, 9 + number))
    await world.store.flush()
    await bots[1].ask("forget P1")
    reply = await bots[0].ask("scores rating")
    assert reply["ratings"] == [{"name": f"P{n}", "rating": 2000 - n, "rounds": 9 + n} for n in range(2, 22)]
    assert "scores" not in reply and "  1    1998      11  P2" in reply["text"]
