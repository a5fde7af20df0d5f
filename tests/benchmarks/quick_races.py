"""Whether quick races are close, and what playing the computers out costs everyone else.

Closeness: simulated people race alone for 15 rounds on the fake clock, with no sockets. Each makes one dig
for each 3BV at a steady pace, which varies by 15% from round to round. In the rounds where one hits a mine,
it does so at a random point. Only rounds 4 to 15 that the person cleared are counted.

Playing out: people in line mode enter `quick expert` on a real server, and leave at "Go!". That has three
computers played out from their first move. A bystander plays `marks` with no pause from then until the round
is over, so that any stall is one of its waits. As many moves on the idle server are the yardstick. The
same work is also timed on the fake clock, as the CPU time of each pass of the loop.
"""

import asyncio
import time
from random import Random

from server.play.language.notation import PRESETS
from tests.support.process import ServerProcess
from tests.support.racer import play_round
from tests.support.world import World

from .clients import PROMPT, Bot, Client, Marker
from .figures import spread, verdict

PACES, MINE_CHANCES = (0.1, 0.3, 1, 3), (0, 0.2)
ROUNDS, FIRST_COUNTED = 15, 4
PEOPLE = {"beginner": 6, "intermediate": 2, "expert": 1}
SHARES, WIDEST_RATIO = (0.35, 0.65), 1.5
PLAY_OUTS, LONGEST_WAIT_SECONDS = 5, 0.005


async def race_alone(level, pace, mine_chance, random):
    """For each computer in a counted round: whether the person beat it, and its pace over theirs."""
    world, rivals = World(seed=random.getrandbits(32)), []
    person = world.connect()
    await person.send(f"quick {level}")
    for number in range(1, ROUNDS + 1):
        await play_round(world, person, pace, random, hits_a_mine=random.random() < mine_chance)
        places = {racer.name: racer.place for racer in person.room.match.results[-1].racers}
        if number >= FIRST_COUNTED and person.run.won:
            own = places[person.session.activity.member.name]
            for seat in person.room.roster.computers:
                rivals.append((own < places[seat.name], seat.computer.skill.pace / pace))
    await world.store.close()
    return rivals


async def closeness():
    print(
        f"The share of computers beaten (target: {SHARES[0]:.0%} to {SHARES[1]:.0%}, "
        f"against computers within {WIDEST_RATIO} times the person's pace)"
    )
    for pace in PACES:
        for mine_chance in MINE_CHANCES:
            random, by_level = Random(f"{pace} {mine_chance}"), {level: [] for level in PRESETS}
            for level, rivals in by_level.items():
                for _ in range(PEOPLE[level]):
                    rivals += await race_alone(level, pace, mine_chance, random)
            everyone = [rival for rivals in by_level.values() for rival in rivals]
            widest = max(max(ratio, 1 / ratio) for _, ratio in everyone)
            missed = verdict(widest, WIDEST_RATIO) or verdict(abs(share(everyone) - 0.5), SHARES[1] - 0.5)
            levels = ", ".join(f"{level} {share(rivals):.0%}" for level, rivals in by_level.items())
            print(
                f"  {pace:3} 3BV/s, {mine_chance:3.0%} mines: {share(everyone):.0%} of {len(everyone)} "
                f"({levels}), within {widest:.2f} times{missed}"
            )


def share(rivals):
    return sum(beaten for beaten, _ in rivals) / len(rivals)


def playing_out():
    print("A bystander's waits while three Expert computers are played out (target: all under 5 ms)")
    times = []
    with (
        ServerProcess() as server,
        Marker(server.ports["marks"]) as bystander,
        Client(server.ports["lobby"]) as racer,
        Bot(server.ports["lobby"]) as onlooker,
    ):
        racer.until(PROMPT)
        for _ in range(PLAY_OUTS):
            racer.ask("quick expert", ending=b"Go!")
            code = onlooker.must("rooms")["rooms"][0]["code"]
            onlooker.must(f"watch {code}")
            racer.send("leave")
            state = "playing"
            while state == "playing":
                for _ in range(20):
                    bystander.move()
                    times.append(bystander.await_reply())
                room = onlooker.must("look")["room"]
                state = room["state"]
            assert sum(result["seconds"] is not None for result in room["results"]) == 3
            onlooker.must("leave")
        idle = []
        for _ in times:
            bystander.move()
            idle.append(bystander.await_reply())
    print(f"  {spread(times)} ({len(times)} moves){verdict(max(times), LONGEST_WAIT_SECONDS)}")
    print(f"  on the idle server: {spread(idle)}")


async def passes():
    world, times = World(), []
    for _ in range(PLAY_OUTS):
        person = world.connect()
        await person.send("quick expert")
        world.clock.advance(3)
        await person.send("leave")
        while world.rooms:
            [timer] = [each for each in world.clock.pending() if each.due <= world.clock.now()]
            play_a_turn = timer.callback
            timer.cancel()
            start = time.thread_time()
            play_a_turn()
            times.append(time.thread_time() - start)
    await world.store.close()
    print(f"  one pass's CPU time: {spread(times)} ({sum(times) / PLAY_OUTS * 1000:.0f} ms for a round)")


def main():
    asyncio.run(closeness())
    playing_out()
    asyncio.run(passes())
