"""What makes a quick race fair: computers that are played out and paced, extra time, and programs."""

import json
from random import Random

import pytest

from server.engine.position import Position
from server.rooms.bot import BotStrategy
from server.rooms.quick import LIMITS, REVIEW_SECONDS
from server.rooms.quick_round import OVERTIME_SECONDS
from tests.benchmarks.quick_races import race_alone, share
from tests.frontends.screens import full_screen
from tests.support.racer import play_round

from .helpers import lose, open_one, players, racing
from .test_ratings import ONE_LOSS, at_go, person


def paces(player):
    return [seat.computer.skill.pace for seat in player.room.roster.computers]


def outcome(player):
    return [
        (each.name, each.place, each.cleared, each.seconds, each.moves)
        for each in player.room.match.results[-1].racers
    ]


async def keep_moving(world, player, seconds):
    for number in range(seconds // 20):
        world.clock.advance(20)
        await player.send(f"{'fu'[number % 2]} {player.mines()[0]}")


async def test_a_mine_is_below_every_computer_that_would_have_cleared_the_board(world):
    ann = await person(world, "Ann")
    await at_go(world, ann)
    for _ in range(3):
        await open_one(ann)
    reply = await lose(ann)
    assert "4th Ann" in reply and "Round over" in reply and "finished" not in reply
    assert ann.session.activity.member.points == 0
    assert [cleared for _, _, cleared, _, _ in outcome(ann)] == [True, True, True, False]


@pytest.mark.parametrize("seed", range(3))
async def test_a_computer_that_is_played_out_finishes_as_in_real_time(make_world, monkeypatch, seed):
    handed, choose, outcomes = set(), BotStrategy.next_turn, []
    monkeypatch.setattr(
        BotStrategy, "next_turn", lambda self, *seen: handed.add(*map(type, seen)) or choose(self, *seen)
    )
    for seconds in 0, 17.3, 1000:
        world = make_world(seed=seed)
        ann = await person(world, "Ann")
        await at_go(world, ann, level="intermediate")
        await keep_moving(world, ann, int(seconds))
        world.clock.advance(seconds % 20)
        was_waited_for = all(each.seconds for each in ann.room.shared_view().standings if each.computer)
        assert was_waited_for == (seconds == 1000)
        await lose(ann)
        outcomes.append(outcome(ann)[:3])
    assert outcomes[0] == outcomes[1] == outcomes[2] and handed == {Position}


async def test_playing_out_takes_many_short_passes_and_deals_nobody_in(world):
    ann, bo = await person(world, "Ann"), await person(world, "Bo")
    await at_go(world, ann)
    await ann.send("watch")
    runs = [ann.room.round.run_of(seat) for seat in ann.room.roster.computers]
    assert 0 < sum(run.turns for run in runs) <= 3
    await bo.send("quick expert")
    await bo.send(f"join {ann.room.code}")
    assert bo.run is None
    world.clock.advance(0)
    assert all(run.won for run in runs) and ann.room.round.phase == "over"


async def test_a_lone_person_who_keeps_moving_gets_extra_time(world):
    ann = await person(world, "Ann")
    await at_go(world, ann, level="beginner")
    await keep_moving(world, ann, 140)
    world.clock.advance(LIMITS[ann.game.level] - 140)
    assert "Extra time" in ann.pushed()
    await open_one(ann)
    world.clock.advance(OVERTIME_SECONDS - 1)
    assert (ann.room.round.phase, ann.room.seconds_left) == ("playing", 1)
    world.clock.advance(1)
    assert "Time is up" in ann.pushed()


@pytest.mark.parametrize("arrives", ["before the limit", "in extra time"])
async def test_a_second_person_never_waits_for_extra_time(world, arrives):
    ann, bo = await person(world, "Ann"), await person(world, "Bo")
    await at_go(world, ann, level="beginner")
    await keep_moving(world, ann, 140)
    if arrives == "in extra time":
        world.clock.advance(10)
    await bo.send("quick")
    if arrives == "before the limit":
        world.clock.advance(10)
    assert ann.room.round.phase == "over"
    assert (bo.run is None) == (arrives == "in extra time")


async def test_computers_follow_the_median_of_each_persons_last_five_paces(world):
    ann, bo, program = await person(world, "Ann"), await person(world, "Bo"), await world.bot()
    await at_go(world, ann)
    assert paces(ann) == pytest.approx([0.3, 0.33, 0.3 / 1.1])
    await ann.send("quick intermediate")
    own = []
    for pace in 4, 4, 1, 2, 0.5, 5:
        await play_round(world, ann, pace, Random(pace))
        own.append(ann.run.bbbv / ann.run.seconds)
    usual = sorted(own[1:])[2]
    await ann.send("leave\nquit")
    ann, key = world.connect(), ann.key
    await ann.send(f"login {key}\nquick")
    await bo.send("quick")
    assert paces(ann) == pytest.approx([usual, 0.33], rel=0.001)
    await program.send("quick")
    await bo.send("leave")
    assert paces(ann) == pytest.approx([usual, usual * 1.1], rel=0.001)


@pytest.mark.parametrize(("own", "expected"), [(0.01, [0.05, 0.055, 0.05]), (50, [6, 6, 6 / 1.1])])
async def test_a_computers_pace_has_bounds(world, own, expected):
    ann = await person(world)
    ann.session.state = ann.session.state._replace(paces=(own,))
    await ann.send("quick")
    assert paces(ann) == pytest.approx(expected)


@pytest.mark.parametrize("pace", [0.1, 3])
async def test_a_slow_and_a_fast_person_both_find_the_races_close(pace):
    rivals = await race_alone("beginner", pace, 0.2, Random(1))
    assert 0.3 < share(rivals) < 0.7 and all(1 / 1.5 < ratio < 1.5 for _, ratio in rivals)


async def test_a_program_is_shown_as_one_scores_points_and_sets_no_pace(world):
    ann, program = await person(world, "Ann"), await world.bot()
    await at_go(world, ann, program)
    world.clock.advance(1)
    await program.clear()
    assert "guest1 (a program) finished 1st" in ann.pushed()
    assert sum((await players(program, "program")).values()) == 1
    assert (await players(program, "rating"))["guest1"] is None
    await lose(ann)
    assert (await players(program, "points"))["guest1"] == 4
    world.clock.advance(9)
    assert paces(ann) == pytest.approx([0.3, 0.33])


@pytest.mark.parametrize("opening", ["race", "coop"])
async def test_a_connection_is_a_program_in_any_room_for_as_long_as_it_is_in_json(world, opening):
    ann, watcher = await person(world, "Ann"), await world.bot()
    await ann.send(opening)
    await watcher.ask(f"watch {ann.room.code}")
    assert await players(watcher, "program") == {"Ann": False}
    await ann.send("json")
    assert await players(watcher, "program") == {"Ann": True}
    await world.connect().send(f"login {ann.key}")
    assert await players(watcher, "program") == {"Ann": False}


@pytest.mark.parametrize("name", ["Ann", None])
async def test_history_has_a_place_once_the_round_is_over_even_for_a_leaver(world, name):
    async def placings(bot):
        return [(game["place"], game["racers"]) for game in (await bot.ask("history"))["history"]]

    _, host, ann, bo = await racing(world, "Host", name, "Bo")
    await ann.ask("play 5x5-e5-22")
    await lose(ann)
    await bo.clear()
    assert await placings(ann) == [(None, None)] * 2 and await placings(bo) == [(None, None)]
    await open_one(host)
    await lose(host)
    assert await placings(ann) == [(None, None), (3, 3)] and await placings(bo) == [(1, 3)]
    assert "2nd of 3" in (await host.ask("history"))["text"]


async def test_a_loss_is_explained_without_giving_the_board_away(world):
    _, ann, bo = await racing(world, "Ann", "Bo")
    reply = json.loads(await lose(ann))
    assert "provably" in reply["text"] and "Type review" in reply["text"]
    assert "".join(reply["game"]["rows"]).count("*") == 1 and "code" not in reply["game"]
    assert "provably" not in bo.pushed()


async def lost_in_full_screen(world, *others):
    screen = await full_screen(world)
    await screen.press(b":quick\r")
    await at_go(world, *others, level="beginner")
    screen.catch_up()
    await screen.press(f":{screen.terminal.mines()[0]}\r".encode())
    return screen


async def test_alone_the_reason_and_the_rating_show_and_the_next_round_waits_for_a_review(world):
    screen = await lost_in_full_screen(world)
    assert "provably" in screen.text and f"Your rating is {ONE_LOSS['value']} (-" in screen.text
    await screen.press(b"e")
    world.clock.advance(REVIEW_SECONDS - 1)
    screen.catch_up()
    assert screen.terminal.room.round.phase == "over"
    assert "Review of" in screen.text
    await screen.press(b" n")
    assert screen.terminal.room.round.phase == "countdown"


async def test_among_others_a_review_delays_nobody_and_outlasts_the_next_start(world):
    bo = await person(world, "Bo")
    screen = await lost_in_full_screen(world, bo)
    await bo.clear()
    screen.catch_up()
    assert "provably" in screen.text and "Your rating is" in screen.text
    await screen.press(b"e")
    shown = screen.text.splitlines()[1:-1]
    for seconds in 6, 3:
        world.clock.advance(seconds)
        screen.catch_up()
        assert screen.text.splitlines()[1:-1] == shown
    assert bo.room.round.phase == "playing" and "Review of" in screen.text


async def test_a_newcomer_does_not_wait_for_someone_elses_review(world):
    ann, bo = await person(world, "Ann"), await person(world, "Bo")
    await at_go(world, ann)
    await lose(ann)
    assert "Type quick expert when you are ready" in await ann.send("review")
    await at_go(world, bo)
    assert bo.run and not bo.run.is_over
