"""Makes the fixture of data format 3 again, with the code of this checkout.

    python3 tests/data/make_version_3.py

`version-3.db` holds a little of everything that the format stores. Each function in `SAMPLES` plays one
kind of data into it, and returns the facts that `tests/store/test_version_3.py` checks. Those go into
`version-3.json` under the function's name. Keys, ids and the daily board are random, so the bytes differ
from one run to the next.
"""

import asyncio
import json
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
sys.path.insert(0, str(FOLDER.parents[1]))

from server.ops.restarts import restore_and_start_journal, stop_journal_and_rooms  # noqa: E402
from server.solver.hint import compute_hint  # noqa: E402
from tests.data.make_version_2 import fill_one_name, make  # noqa: E402
from tests.play.test_resuming import in_a_lesson, in_a_puzzle, in_a_replay  # noqa: E402
from tests.rooms.helpers import open_one, racing, room_of, with_ticket  # noqa: E402
from tests.rooms.test_matches import play_round  # noqa: E402


async def one_name(world):
    return await fill_one_name(world, lambda game: compute_hint(game.visible_position(), 0))


async def rated_name(world):
    """A name with one quick round behind it, and a numbered board in play."""
    racer = await world.person("Rated")
    await racer.send("quick expert")
    world.clock.advance(13)
    await racer.clear()
    state = racer.session.state
    await racer.send("play intermediate number 7")
    racer.drop()
    return {"key": racer.key, "rating": round(state.rating.value), "paces": state.paces}


async def league(world):
    _, host, absent, _ = await room_of(world, "race rounds 1", "Teacher", "Absent", None)
    first = await play_round(world, host, absent)
    await absent.ask("leave")
    second = await play_round(world, host, host, line=f"start after {first}")
    host.room.close()
    return {"key": host.key, "first": first, "second": second}


async def learners(world):
    """Three names, left in a lesson, a puzzle and a replay."""
    left = []
    for name, enter in ("Pupil", in_a_lesson), ("Puzzler", in_a_puzzle), ("Viewer", in_a_replay):
        bot = await world.bot(name)
        await enter(bot)
        left.append({"key": bot.key, "rows": (await bot.ask("look"))["game"]["rows"]})
        bot.drop()
    return left


async def rooms_and_tickets(world):
    """A race and a guest's solo game, each with a logged move. This stops the rooms, so it must come last."""
    await restore_and_start_journal(world.hub, world.store)
    _, racer = await racing(world, "Racer")
    guest = await with_ticket(await world.bot())
    await guest.send("play 7x5-e4-22\na1 a7\nplay expert\nh15")
    world.clock.advance(1)
    await world.store.flush()
    left = []
    for player in racer, guest:
        await open_one(player)
        left.append({"key": player.key, "rows": (await player.ask("look"))["game"]["rows"]})
    stop_journal_and_rooms(world.hub)
    return left


SAMPLES = [
    one_name,
    league,
    rated_name,
    learners,
    rooms_and_tickets,
]


async def play_samples(world):
    facts = {sample.__name__: await sample(world) for sample in SAMPLES}
    return {**facts, "stopped": world.clock.now()}


async def main():
    facts = await make(FOLDER / "version-3.db", play_samples)
    (FOLDER / "version-3.json").write_text(json.dumps(facts, indent=2) + "\n")
    for leftover in FOLDER.glob("version-3.db-*"):
        leftover.unlink()


if __name__ == "__main__":
    asyncio.run(main())
