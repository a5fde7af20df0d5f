"""Makes the fixtures of data format 2 again, with the code of the release that wrote that format.

    git worktree add ../release-1.1 1c9a4f7
    PYTHONPATH=../release-1.1 python3 tests/data/make_version_2.py tests/data

`version-2.db` holds one name with a little of everything that a name keeps. `version-2-rooms.db` is a server
that was stopped with a room of each kind open. Beside each goes a JSON file of the secrets and of what the
players saw. Keys, ids and the daily board are random, so the bytes differ from one run to the next.
"""

import asyncio
import json
import sys
from importlib import import_module
from pathlib import Path

from server.play.language.notation import cell_name
from tests.support.world import World


async def play_to_the_end(player, clock, seconds):
    """Win the player's game with its last move `seconds` after its first."""
    clock.advance(seconds)  # This comes first, since any dig may flood the rest of the board.
    await player.clear()


async def race(world, winner, loser):
    await winner.send("race")
    await loser.send(f"join {winner.room.code}")
    await winner.send("start")
    world.clock.advance(3)
    await winner.clear()
    await loser.send(loser.mines()[0])


async def fill_one_name(world, find_hint):
    """Give one name a little of everything.

    Later formats' fixtures use this too, with their own solver, so it may use only what every release has.
    """
    ann, rival = await world.person("Ann"), world.connect()
    await ann.send("play expert")
    await ann.send("h15")
    await play_to_the_end(ann, world.clock, 30)
    board = ann.session.activity.scene().board
    best = {"id": board.record_id, "code": board.code, "steps": len(ann.run.log)}
    await race(world, ann, rival)
    await race(world, rival, ann)
    await ann.send("learn 3")
    for _ in range(4):
        await ann.send("puzzle")
        await ann.send(cell_name(ann.game.level.grid, find_hint(ann.game).cell))
    await ann.send("ascii on")
    await ann.send("daily")
    await ann.send(f"f {ann.mines()[0]}")
    daily = ann.session.activity.scene().board.rows
    await ann.send("play 5x5-e5-2")
    await ann.send("f a2")
    await world.store.change_bans(add=[("192.0.2.0/24", None, None)])
    return {"key": ann.key, "best": best, "daily": daily}


async def one_name(world):
    hint = import_module("server.solver.hint").hint
    return await fill_one_name(world, lambda game: hint(game.position(), 0))


async def open_rooms(world):
    names = [await world.bot(name) for name in ("Ann", "Bob", "Cat")]
    guests = [await world.bot() for _ in range(5)]
    secrets = [name.key for name in names] + [(await guest.ask("ticket"))["ticket"] for guest in guests]
    (ann, bob, cat), (racer, watcher, teammate, quick, solo) = names, guests

    await solo.send("play")
    await solo.send("e5")
    await play_to_the_end(solo, world.clock, 8)
    await cat.send(f"ghost {solo.run.record_id}")
    await solo.send("play intermediate")
    await solo.send("h8")
    await solo.send("hint")

    await ann.send("race intermediate rounds 3 lives 2 show")
    await racer.send(f"join {ann.room.code}")
    await watcher.send(f"watch {ann.room.code}")
    await ann.send("bot easy")
    await ann.send("start")
    world.clock.advance(3)
    await ann.clear()
    for line in ("end", "lock", "mute guest1", "start"):
        await ann.send(line)
    await quick.send("quick expert")
    world.clock.advance(4)
    await racer.clear()
    await ann.send(ann.mines()[0])

    await bob.send("coop expert")
    await teammate.send(f"join {bob.room.code}")
    await teammate.send(f"{teammate.safe_cells()[0]} f {teammate.mines()[0]}")

    import_module("server.ops.evening").keep_evening(world.hub, world.store)
    return {"stopped": world.clock.now(), "secrets": secrets}


async def after_a_restart(file, facts):
    """Return what the release itself answers to each player who comes back to a copy of the file."""
    copy = file.with_suffix(".copy")
    copy.write_bytes(file.read_bytes())
    world, replies = World(data=copy), {}
    world.clock.time = facts["stopped"] + 5
    await import_module("server.ops.evening").resume_evening(world.hub, world.store)
    for secret in facts["secrets"]:
        player = await world.bot()
        lines = f"login {secret}", "history", "stats", "say hello"
        replies[secret] = [[line, without_text(await player.ask(line))] for line in lines]
    await world.store.close()
    for leftover in copy.parent.glob(f"{copy.name}*"):
        leftover.unlink()
    return {"stopped": facts["stopped"], "replies": replies}


def without_text(reply):
    return {field: value for field, value in reply.items() if field != "text"}


async def make(file, fill):
    file.unlink(missing_ok=True)
    world = World(data=file)
    facts = await fill(world)
    await world.store.close()
    return facts


async def main(folder):
    facts = await make(folder / "version-2.db", one_name)
    (folder / "version-2.json").write_text(json.dumps(facts, indent=2) + "\n")
    file = folder / "version-2-rooms.db"
    facts = await after_a_restart(file, await make(file, open_rooms))
    file.with_suffix(".json").write_text(json.dumps(facts) + "\n")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
