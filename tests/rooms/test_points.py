"""Places, points and matches."""

from collections import Counter
from random import Random

import pytest

from .helpers import error, lose, open_one, players, racing, results, room, room_of

FATES = "clears", "mine", "idles", "leaves", "watches", "late"


def naive_scores(finishers, opened):
    """Each racer's place and points, by comparing every pair."""

    def beats(one, other):
        if one in finishers:
            return other not in finishers[: finishers.index(one) + 1]
        return other not in finishers and opened[one] > opened[other]

    places = {name: 1 + sum(beats(other, name) for other in opened) for name in opened}
    return places, {
        name: sum(beats(name, other) for other in opened) + (name in finishers) for name in opened
    }


@pytest.mark.parametrize("seed", range(12))
async def test_any_mix_of_fates_scores_as_a_naive_count_does(make_world, seed):
    world, random, totals = make_world(seed=seed), Random(seed), Counter()
    code, host, *bots = await room_of(world, "race 9x9/20 rounds 3 limit 30", *[None] * 7)
    await host.ask("watch")
    racers = {(await room(bot))["you"]: bot for bot in bots}
    for number in 1, 2, 3:
        fates = {name: random.choice(FATES) for name in racers} | {"guest2": "idles"}
        for name, racer in racers.items():
            await racer.ask("leave" if fates[name] == "late" else "look")
        assert (await host.ask("start"))["room"]["round"] == number
        world.clock.advance(3)
        finishers, opened = [], {}
        for name in random.sample(list(racers), len(racers)):
            racer, fate = racers[name], fates[name]
            if fate != "late":
                for _ in range(random.randrange(3)):
                    await open_one(racer)
                if fate == "clears":
                    await racer.clear()
                    finishers.append(name)
                opened[name] = racer.game.opened.bit_count()
                await (
                    lose(racer)
                    if fate == "mine"
                    else racer.ask({"leaves": "leave", "watches": "watch"}.get(fate, "look"))
                )
            await racer.ask(f"join {code}")
        if random.random() < 0.5:
            await host.ask("end")
        else:
            world.clock.advance(30)
        places, points = naive_scores(finishers, opened)
        totals.update(points)
        assert await results(host) == places
        assert await players(host, "points") == {name: totals[name] for name in racers}
        best = sorted(name for name in totals if totals[name] == max(totals.values()))
        winners = (await room(host))["winners"]
        assert sorted(winners) == best if number == 3 else winners is None


async def test_a_match_ends_with_a_podium_and_the_next_start_begins_another(world):
    _, ann, bo = await racing(world, "Ann", "Bo", opening="race rounds 2 expert")
    await ann.clear()
    assert {each["name"]: each["points"] for each in (await ann.ask("start"))["room"]["players"]}["Ann"] == 2
    world.clock.advance(3)
    await ann.ask("end")
    assert (
        "The match is over: Ann wins!\n  1st  Ann, 2 points\n  2nd  Bo, 0 points" in bo.events()[-1]["text"]
    )
    fresh = (await ann.ask("start"))["room"]
    assert (fresh["round"], fresh["rounds"], fresh["winners"]) == (1, 2, None)
    assert await players(ann, "points") == {"Ann": 0, "Bo": 0}


@pytest.mark.parametrize(("going", "winner"), [("leave", "Bo"), ("kick Bo", "Ann")])
async def test_a_leaver_can_win_a_match_unless_kicked(world, going, winner):
    _, ann, bo = await racing(world, "Ann", "Bo", opening="race rounds 1 expert")
    await bo.clear()
    await (bo if going == "leave" else ann).ask(going)
    assert (await ann.ask("end"))["room"]["winners"] == [winner]


async def test_what_start_is_given_holds_from_then_on(world):
    _, ann = await room_of(world, "race", "Ann")
    for line, limit, show in (
        ("start show limit 9 lives 2 expert", 9, True),
        ("start", 9, True),
        ("start limit off show off", None, False),
    ):
        await ann.ask(line)
        world.clock.advance(4)
        reply = await ann.ask("look")
        state = reply["room"]
        assert (state["level"], state["limit"], state["show"], reply["game"]["lives"]) == (
            "30x16/99",
            limit,
            show,
            2,
        )
        assert state["seconds_left"] == (limit and 8)


@pytest.mark.parametrize(
    "line",
    [
        *(
            "race rounds 0",
            "race rounds 51",
            "race limit 4",
            "race limit 3601",
            "race limit",
            "race show show",
        ),
        *(
            "coop rounds 2",
            "coop show",
            "start public",
            "start rounds 51",
            "start expert beginner",
            "race random",
        ),
    ],
)
async def test_a_bad_option_changes_nothing(world, line):
    _, ann = await racing(world, "Ann")
    before = await room(ann)
    assert await error(ann, line) == "bad_argument" and await room(ann) == before


async def test_stats_count_rounds_with_another_racer(world):
    code, ann = await racing(world, "Ann")
    await ann.clear()
    bo = await world.bot()
    await bo.ask(f"join {code}")
    await ann.ask("start")
    world.clock.advance(3)
    await bo.clear()
    await ann.clear()
    stats = [(await bot.ask("stats"))["stats"] for bot in (ann, bo)]
    assert [each["races"] for each in stats] == [{"played": 1, "won": 0}, {"played": 1, "won": 1}]
    assert [each["played"] for each in stats] == [0, 0]
